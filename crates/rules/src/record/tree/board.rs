//! What stands on the board at a node.

use super::{NodeId, Tree, points};
use crate::record::{Record, sgf};
use crate::{Cell, Mark, Position, Status};

/// The properties that put marks on cells or clear them.
pub(super) const PLACINGS: [(&str, Option<Mark>); 3] =
    [("AB", Some(Mark::X)), ("AW", Some(Mark::O)), ("AE", None)];

impl Tree {
    /// Whether `node` adds or removes marks other than by a move, or says whose turn it is.
    pub fn sets_up(&self, node: NodeId) -> bool {
        self.properties(node).any(|(name, _)| matches!(name, "AB" | "AW" | "AE" | "PL"))
    }

    /// The position at `node`. Every mark is placed as the tree says, legal or not; after a
    /// forbidden move O has won.
    pub fn position(&self, node: NodeId) -> Position {
        let mut position = Position::from(self.variant);
        let (mut mover, mut is_foul) = (None, false);
        for node in self.path(node) {
            if self.sets_up(node) {
                self.place(node, &mut position);
                (mover, is_foul) = (None, false);
            }
            if let Some((mark, cell)) = self.played(node) {
                is_foul = position.foul_by(cell, mark).is_some();
                position.put(cell, Some(mark));
            }
            mover = self.stated_mover(node).or(self.turn(node).map(|it| it.0.other())).or(mover);
        }
        let next_move = || self.main_line(node).find_map(|node| Some(self.turn(node)?.0));
        let has_more = position.count(Mark::X) > position.count(Mark::O);
        let mover = mover.or_else(next_move).unwrap_or(if has_more { Mark::O } else { Mark::X });
        position.settle(mover);
        if is_foul {
            position.declare(mover, Status::Won(Mark::O));
        }
        position
    }

    /// The moves that lead to `node` from the last set-up before it.
    pub fn moves(&self, node: NodeId) -> Vec<(Mark, Cell)> {
        let since = self.ancestors(node).take_while(|&node| !self.sets_up(node));
        let mut moves: Vec<_> = since.filter_map(|node| self.played(node)).collect();
        moves.reverse();
        moves
    }

    /// The line that leads to `node`, as a game to play on or to review. It starts at the last
    /// set-up, or wherever the line last breaks the rules.
    pub fn record(&self, node: NodeId) -> Record {
        let path = self.path(node);
        let start = path.iter().rposition(|&node| self.sets_up(node)).unwrap_or(0);
        let mut position = self.position(path[start]);
        let (mut from, mut moves) = (position.clone(), Vec::new());
        for (mark, cell) in path[start + 1..].iter().filter_map(|&node| self.played(node)) {
            if position.mover() == mark && position.play(cell).is_ok() {
                moves.push(cell);
            } else {
                position.put(cell, Some(mark));
                position.settle(mark.other());
                (from, moves) = (position.clone(), Vec::new());
            }
        }
        let end = self.position(node);
        if position != end {
            (from, moves) = (end, Vec::new());
        }
        let mut record = Record::from(from);
        for cell in moves {
            record.game.play(cell).expect("it was just played in the same position");
        }
        let is_whole = self.main_line(self.root()).filter(|&it| self.played(it).is_some()).last()
            == self.ancestors(node).find(|&it| self.played(it).is_some());
        sgf::describe_line(self, &mut record, is_whole);
        record
    }

    fn place(&self, node: NodeId, position: &mut Position) {
        for (name, value) in self.properties(node) {
            if let Some(&(_, mark)) = PLACINGS.iter().find(|it| it.0 == name) {
                points(value, self.variant.shape).for_each(|cell| position.put(cell, mark));
            }
        }
    }

    fn stated_mover(&self, node: NodeId) -> Option<Mark> {
        match self.values(node, "PL").next()?.trim() {
            "B" | "b" | "1" => Some(Mark::X),
            "W" | "w" | "2" => Some(Mark::O),
            _ => None,
        }
    }
}
