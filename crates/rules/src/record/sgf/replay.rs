//! Playing the moves of a tree, to make a record of it.

use super::header::describe;
use crate::record::reader::Reader;
use crate::record::tree::{point, points, unescaped};
use crate::record::{Ending, NodeId, Note, Record, RecordError, Tree};
use crate::text::excerpt;
use crate::{Cell, CellError, Game, Mark, MoveError, MoveListError};

/// Of a larger tree only the main line is played. No SGF file of 1 MB is larger.
pub(in crate::record) const MOST_NODES: usize = 250_000;

/// The node of the tree for each place in the game. One in the middle of a set-up has none.
#[derive(Debug, Default)]
pub(in crate::record) struct Anchors(Vec<Option<NodeId>>);

impl Anchors {
    pub(super) fn get(&self, index: usize) -> Option<NodeId> {
        self.0.get(index).copied().flatten()
    }

    fn set(&mut self, game: &Game, node: Option<NodeId>) {
        self.0.resize(self.0.len().max(game.index() + 1), None);
        self.0[game.index()] = node;
    }
}

/// Plays every variation, and leaves the cursor at the end of the main line. An illegal move there
/// is an error, except in a library; elsewhere it only ends its variation.
pub(in crate::record) fn replay(
    tree: &Tree,
    is_library: bool,
    reader: &mut Reader,
) -> Result<(Record, Anchors), RecordError> {
    let is_pass = |node| tree.turn(node).is_some() && tree.played(node).is_none();
    let starts_anew = |&node: &NodeId| tree.sets_up(node) || (is_library && is_pass(node));
    let set_up = tree.main_line(tree.root()).filter(starts_anew).last();
    let mut replay = Replay::new(tree, tree.variant.into(), is_library);
    let mut played = replay.run(tree.root(), false);
    if let Some(node) = set_up.filter(|_| reader.options.any_position) {
        let position = tree.position(node);
        let is_same = replay.record.game.mover_at(position.ply()) == position.mover();
        if played.is_err() || !is_same || is_pass(node) {
            replay = Replay::new(tree, position.into(), is_library);
            played = replay.run(node, true);
            let follows_moves = tree.path(node).iter().any(|&node| tree.played(node).is_some());
            reader.notes.extend(follows_moves.then_some(Note::LateSetUp));
        }
    }
    played?;
    reader.notes.extend((replay.cut > 0).then_some(Note::CutVariations(replay.cut)));
    reader.notes.extend(replay.is_partial.then_some(Note::MainLineOnly));
    describe(tree, &mut replay.record);
    Ok((replay.record, replay.anchors))
}

struct Replay<'a> {
    tree: &'a Tree,
    record: Record,
    anchors: Anchors,
    is_library: bool,
    /// How many variations ended at an illegal move.
    cut: usize,
    /// Whether variations were left out for their number.
    is_partial: bool,
    /// Set-up stones of X and of O that are still to be played, and the node of the last.
    stones: ([Vec<Cell>; 2], NodeId),
    /// Whether this is the main line.
    is_main: bool,
    /// Whether someone has passed since the last stone.
    passed: bool,
}

impl<'a> Replay<'a> {
    fn new(tree: &'a Tree, game: Game, is_library: bool) -> Replay<'a> {
        Replay {
            tree,
            record: Record::new(game),
            anchors: Anchors::default(),
            is_library,
            cut: 0,
            is_partial: false,
            stones: (Default::default(), tree.root()),
            is_main: true,
            passed: false,
        }
    }

    /// Plays from `start` on. If it `is_placed`, its own marks are on the board already.
    fn run(&mut self, start: NodeId, is_placed: bool) -> Result<(), RecordError> {
        let tree = self.tree;
        self.anchors.set(&self.record.game, Some(start));
        // The line played last becomes a game's main line, so first variations wait until last.
        let mut waiting = vec![(start, 0, true)];
        while let Some((mut node, ply, is_main)) = waiting.pop() {
            self.record.game.go_to(ply);
            (self.is_main, self.passed, self.stones.0) = (is_main, false, Default::default());
            let followed = loop {
                let entered = if is_placed && node == start { Ok(()) } else { self.enter(node) };
                match tree.only_child(node) {
                    Some(child) if entered.is_ok() => node = child,
                    _ => break entered.and_then(|()| self.set_up()),
                }
            };
            let is_last = || tree.main_line(node).skip(1).all(|it| tree.played(it).is_none());
            match followed {
                Ok(()) => {
                    let most = if tree.size() > MOST_NODES { 1 } else { usize::MAX };
                    self.is_partial |= tree.children(node).nth(most).is_some();
                    let (children, ply) = (tree.children(node).take(most), self.record.game.ply());
                    waiting
                        .extend(children.zip(0..).map(|(it, nth)| (it, ply, is_main && nth == 0)));
                }
                Err(_) if !is_main || self.is_library => self.cut += 1,
                Err(RecordError::Move(error)) if tree.turn(node).is_some() && is_last() => {
                    self.record.game.cut();
                    self.record.ending = Some(Ending::by_last_move(error)?);
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    fn enter(&mut self, node: NodeId) -> Result<(), RecordError> {
        let (tree, shape) = (self.tree, self.record.game.shape());
        for (name, value) in tree.properties(node).filter(|it| !it.1.trim_ascii().is_empty()) {
            match name {
                // A move stays among the properties only if it names no cell.
                "B" | "W" => self.check(value)?,
                "AB" => self.add(Mark::X, value, node)?,
                "AW" => self.add(Mark::O, value, node)?,
                "AE" => {
                    self.set_up()?;
                    value.splitn(2, ':').try_for_each(|corner| self.check(corner))?;
                    let position = self.record.game.position();
                    if points(value, shape).any(|cell| position.get(cell).is_some()) {
                        return Err(RecordError::Removal);
                    }
                }
                _ => {}
            }
        }
        let Some((mark, cell)) = tree.turn(node) else { return Ok(()) };
        self.set_up()?;
        let is_small = shape.width().max(shape.height()) <= 19;
        let Some(cell) = cell.filter(|&cell| !(is_small && Some(cell) == point("tt"))) else {
            self.passed = true;
            return Ok(());
        };
        let number = self.record.game.ply() + 1;
        match self.record.game.position().to_move() {
            Some(due) if due != mark && self.passed => Err(RecordError::Pass { number }),
            Some(due) if due != mark => Err(RecordError::OutOfTurn { number, mark }),
            _ => {
                self.check_on_board(cell)?;
                self.play(cell)?;
                self.anchors.set(&self.record.game, Some(node));
                Ok(())
            }
        }
    }

    fn play(&mut self, cell: Cell) -> Result<(), RecordError> {
        let number = self.record.game.ply() + 1;
        self.record.game.play(cell).map_err(|reason| MoveListError::Illegal { number, reason })?;
        self.passed = false;
        Ok(())
    }

    /// Refuses a value that names no cell of the board.
    fn check(&self, value: &str) -> Result<(), RecordError> {
        let number = self.record.game.ply() + 1;
        let unnamed = || RecordError::Point { number, text: excerpt(unescaped(value).trim()) };
        self.check_on_board(point(value).ok_or_else(unnamed)?)
    }

    fn check_on_board(&self, cell: Cell) -> Result<(), RecordError> {
        let (shape, number) = (self.record.game.shape(), self.record.game.ply() + 1);
        if shape.contains(cell) {
            return Ok(());
        }
        let reason = CellError::OffBoard { text: cell.to_string(), shape };
        Err(MoveListError::Cell { number, reason }.into())
    }

    fn add(&mut self, mark: Mark, value: &str, node: NodeId) -> Result<(), RecordError> {
        let shape = self.record.game.shape();
        value.splitn(2, ':').try_for_each(|corner| self.check(corner))?;
        self.stones.0[mark.index()].extend(points(value, shape));
        self.stones.1 = node;
        if node == self.tree.root() {
            self.anchors.set(&self.record.game, None);
        }
        let [x, o] = self.stones.0.each_ref().map(Vec::len);
        if x + o > shape.area() { Err(RecordError::Setup { x, o }) } else { Ok(()) }
    }

    /// Plays the waiting set-up stones in turns.
    fn set_up(&mut self) -> Result<(), RecordError> {
        let stones = std::mem::take(&mut self.stones.0);
        let [x, o] = stones.each_ref().map(Vec::len);
        let (from, first) = (self.record.game.ply(), self.record.game.position().mover());
        if x + o == 0 {
            return Ok(());
        }
        if stones[first.index()].len() != (x + o).div_ceil(2) {
            return Err(RecordError::Setup { x, o });
        }
        let is_blank = self.record.game.main_line().is_empty() && !self.record.game.is_set_up();
        let mut listed = (0..x + o).map(|nth| stones[(first.index() + nth) % 2][nth / 2]);
        match listed.try_for_each(|cell| self.play(cell)) {
            // The line need not be the last thing listed in a finished position.
            Err(RecordError::Move(MoveListError::Illegal {
                reason: MoveError::GameOver, ..
            })) if from == 0 && is_blank => self.reorder(&stones)?,
            played => played?,
        }
        self.anchors.set(&self.record.game, Some(self.stones.1));
        if self.is_main {
            self.record.setup = self.record.game.ply();
        }
        Ok(())
    }

    fn reorder(&mut self, stones: &[Vec<Cell>; 2]) -> Result<(), RecordError> {
        let (shape, rule) = (self.record.game.shape(), self.record.game.rule());
        let mut board = vec!['.'; shape.area()];
        for (cells, letter) in stones.iter().zip(['x', 'o']) {
            cells.iter().for_each(|&cell| board[shape.index(cell)] = letter);
        }
        self.record.game = Game::from_board(Some(shape), rule, &String::from_iter(board))?;
        Ok(())
    }
}
