//! Playing the moves of a game tree.

use super::syntax::{Collection, Sequence};
use crate::record::{Ending, Note, Record, RecordError};
use crate::text::excerpt;
use crate::{Cell, CellError, Game, Mark, MoveError, MoveListError};

/// Plays every variation of the game at `root`, and leaves the cursor at the end of the main line.
/// An illegal move is an error there, and elsewhere only ends its variation.
pub(super) fn replay(
    collection: &Collection<'_>,
    root: usize,
    empty: Game,
    notes: &mut Vec<Note>,
) -> Result<Record, RecordError> {
    let mut record = Record::new(empty);
    let mut cut = 0;
    // The line played last becomes a game's main line, so first variations wait until last.
    let mut waiting = vec![(root, 0, true)];
    while let Some((index, ply, is_main)) = waiting.pop() {
        record.game.go_to(ply);
        let sequence = &collection.sequences[index];
        let mut line = Line::new(&mut record.game, index == root);
        match line.follow(sequence) {
            Ok(()) => {
                if is_main {
                    record.setup = record.setup.max(line.setup);
                }
                let (variations, ply) = (sequence.variations.iter().enumerate(), record.game.ply());
                waiting.extend(variations.map(|(nth, &next)| (next, ply, is_main && nth == 0)));
            }
            Err(RecordError::Move(error)) if is_main && is_last(sequence, ply, &error) => {
                record.setup = record.setup.max(line.setup);
                record.game.cut();
                record.ending = Some(Ending::by_last_move(error)?);
            }
            Err(error) if is_main => return Err(error),
            Err(_) => cut += 1,
        }
    }
    notes.extend((cut > 0).then_some(Note::CutVariations(cut)));
    Ok(record)
}

/// Whether `error` is about the very last move of a line, whose last `sequence` starts at `ply`.
fn is_last(sequence: &Sequence<'_>, ply: usize, error: &MoveListError) -> bool {
    let stones =
        sequence.properties.iter().filter(|it| matches!(it.name(), b"B" | b"W" | b"AB" | b"AW"));
    sequence.variations.is_empty()
        && matches!(error, MoveListError::Illegal { number, .. } if *number == ply + stones.count())
}

/// The cell that two letters name on the largest board.
pub(super) fn point(value: &[u8]) -> Option<Cell> {
    match *value.trim_ascii() {
        [column @ b'a'..=b'z', row @ b'a'..=b'z'] => {
            Cell::new(usize::from(column - b'a'), usize::from(row - b'a'))
        }
        _ => None,
    }
}

/// One sequence being played.
struct Line<'a> {
    game: &'a mut Game,
    /// Whether this is the game's first sequence, so that no variation has been played yet.
    is_root: bool,
    /// Set-up stones of X and of O that are still to be played.
    stones: [Vec<Cell>; 2],
    /// The ply after the last set-up.
    setup: usize,
    /// Whether someone has passed since the last stone.
    passed: bool,
}

impl<'a> Line<'a> {
    fn new(game: &'a mut Game, is_root: bool) -> Line<'a> {
        Line { game, is_root, stones: Default::default(), setup: 0, passed: false }
    }

    fn follow(&mut self, sequence: &Sequence<'_>) -> Result<(), RecordError> {
        for property in &sequence.properties {
            let value = property.value.trim_ascii();
            match property.name() {
                b"B" => self.take_turn(Mark::X, value)?,
                b"W" => self.take_turn(Mark::O, value)?,
                b"AB" => self.add(Mark::X, value)?,
                b"AW" => self.add(Mark::O, value)?,
                b"AE" if !value.is_empty() => {
                    self.set_up()?;
                    if self.rectangle(value)?.any(|cell| self.game.position().get(cell).is_some()) {
                        return Err(RecordError::Removal);
                    }
                }
                _ => {}
            }
        }
        self.set_up()
    }

    fn take_turn(&mut self, mark: Mark, value: &[u8]) -> Result<(), RecordError> {
        self.set_up()?;
        let (shape, number) = (self.game.shape(), self.game.ply() + 1);
        if value.is_empty() || (value == b"tt" && shape.width().max(shape.height()) <= 19) {
            self.passed = true;
            return Ok(());
        }
        match self.game.position().to_move() {
            Some(due) if due != mark && self.passed => Err(RecordError::Pass { number }),
            Some(due) if due != mark => Err(RecordError::OutOfTurn { number, mark }),
            _ => self.play(self.cell(value)?),
        }
    }

    fn play(&mut self, cell: Cell) -> Result<(), RecordError> {
        let number = self.game.ply() + 1;
        self.game.play(cell).map_err(|reason| MoveListError::Illegal { number, reason })?;
        self.passed = false;
        Ok(())
    }

    fn cell(&self, value: &[u8]) -> Result<Cell, RecordError> {
        let (shape, number) = (self.game.shape(), self.game.ply() + 1);
        let Some(cell) = point(value) else {
            let text = excerpt(&String::from_utf8_lossy(value));
            return Err(RecordError::Point { number, text });
        };
        if !shape.contains(cell) {
            let reason = CellError::OffBoard { text: cell.to_string(), shape };
            return Err(MoveListError::Cell { number, reason }.into());
        }
        Ok(cell)
    }

    /// The cells of `aa`, or of the rectangle `aa:cc`.
    fn rectangle(&self, value: &[u8]) -> Result<impl Iterator<Item = Cell> + use<>, RecordError> {
        let mut corners = value.splitn(2, |&byte| byte == b':').map(|corner| self.cell(corner));
        let first = corners.next().unwrap_or_else(|| self.cell(value))?;
        let last = corners.next().unwrap_or(Ok(first))?;
        let span = |a: usize, b: usize| a.min(b)..=a.max(b);
        let columns = span(first.column(), last.column());
        let rows = span(first.row(), last.row());
        Ok(rows.flat_map(move |row| columns.clone().map(move |column| Cell::within(column, row))))
    }

    fn add(&mut self, mark: Mark, value: &[u8]) -> Result<(), RecordError> {
        if !value.is_empty() {
            let cells = self.rectangle(value)?;
            self.stones[mark.index()].extend(cells);
        }
        let [x, o] = self.stones.each_ref().map(Vec::len);
        if x + o > self.game.shape().area() { Err(RecordError::Setup { x, o }) } else { Ok(()) }
    }

    /// Plays the waiting set-up stones in turns.
    fn set_up(&mut self) -> Result<(), RecordError> {
        let stones = std::mem::take(&mut self.stones);
        let [x, o] = stones.each_ref().map(Vec::len);
        let from = self.game.ply();
        if x + o == 0 {
            return Ok(());
        }
        if stones[Mark::after(from).index()].len() != (x + o).div_ceil(2) {
            return Err(RecordError::Setup { x, o });
        }
        let mut listed = (0..x + o).map(|nth| stones[Mark::after(from + nth).index()][nth / 2]);
        match listed.try_for_each(|cell| self.play(cell)) {
            // The line need not be the last thing listed in a finished position.
            Err(RecordError::Move(MoveListError::Illegal {
                reason: MoveError::GameOver, ..
            })) if from == 0 && self.is_root => {
                self.reorder(&stones)?;
            }
            played => played?,
        }
        self.setup = self.game.ply();
        Ok(())
    }

    fn reorder(&mut self, stones: &[Vec<Cell>; 2]) -> Result<(), RecordError> {
        let (shape, rule) = (self.game.shape(), self.game.rule());
        let mut board = vec!['.'; shape.area()];
        for (cells, letter) in stones.iter().zip(['x', 'o']) {
            cells.iter().for_each(|&cell| board[shape.index(cell)] = letter);
        }
        *self.game = Game::from_board(Some(shape), rule, &String::from_iter(board))?;
        Ok(())
    }
}
