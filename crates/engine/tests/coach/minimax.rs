//! The slow, obvious twin of the solver.

use std::collections::HashMap;

use noughts_rules::{Cell, Outcome, Position};

use crate::after;

#[derive(Default)]
pub(crate) struct Minimax(HashMap<Position, (Outcome, usize)>);

impl Minimax {
    /// The result, and the plies to it when the winner hurries and the loser delays.
    pub(crate) fn value(&mut self, position: &Position) -> (Outcome, usize) {
        if let Some(outcome) = position.status().outcome() {
            return (outcome, 0);
        }
        if let Some(&known) = self.0.get(position) {
            return known;
        }
        let mover = position.mover();
        let values = position.legal_moves().map(|cell| self.of_move(position, cell));
        let best = values.max_by_key(|&(outcome, plies)| match outcome {
            Outcome::Win(winner) if winner == mover => 1_000 - plies as isize,
            Outcome::Win(_) => plies as isize - 1_000,
            Outcome::Draw => 0,
        });
        *self.0.entry(position.clone()).or_insert(best.expect("an unfinished game has a move"))
    }

    pub(crate) fn of_move(&mut self, position: &Position, cell: Cell) -> (Outcome, usize) {
        let (outcome, plies) = self.value(&after(position, cell));
        (outcome, plies + 1)
    }

    /// Every unfinished position that can follow `start`, in a fixed order.
    pub(crate) fn positions_from(&mut self, start: &Position) -> Vec<Position> {
        self.value(start);
        let mut positions: Vec<Position> = self.0.keys().cloned().collect();
        positions.sort_by_cached_key(Position::to_string);
        positions
    }
}
