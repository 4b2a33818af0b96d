//! Exact values of positions and moves.
//!
//! A [`Solver`] states only what it has proved. When its [`Limits`] run out first, the [`Value`]
//! says less: that one side cannot win, that a win takes at most so long, or nothing.
//!
//! ```
//! use noughts_engine::Limits;
//! use noughts_engine::solver::{Distance, Solver, Value};
//! use noughts_rules::{Game, Mark, Rule, Shape};
//!
//! let game = Game::from_moves(Shape::CLASSIC, Rule::Freestyle, "b2 b1")?;
//! let solution = Solver::new().solve_distance(game.position(), &Limits::default(), |_| ());
//! assert_eq!(solution.value, Value::Win(Mark::X, Distance::Exactly(5)));
//! assert_eq!(solution.line.len(), 5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// From the top down: `solution`, `analysis` and `choice` keep `bounds` on each position, which
// put a `question` at a time to the `prover`. That gives turns to the two searches, `depth_first`
// and `proof_number`, as `plan` says. They run on a `thread_pool` and share one `proof_table`.
// A `job` adds a `certificate` and a `checkpoint` to one solve.
mod analysis;
mod bits;
mod board;
mod bounds;
mod budget;
mod certificate;
mod checkpoint;
mod choice;
mod depth_first;
mod dominoes;
mod job;
mod key;
mod pairing;
mod plan;
mod proof_number;
mod proof_table;
mod prover;
mod question;
mod solution;
mod symmetry;
#[cfg(test)]
mod tests;
mod thread_pool;
mod value;

use noughts_rules::{Cell, Position};

pub use analysis::{Analysis, MoveValue};
pub(crate) use choice::Choice;
pub(crate) use question::{Proof, Question};
pub use solution::{Progress, Solution};
pub(crate) use symmetry::mirrored_moves;
pub use value::{Distance, Value};
#[doc(hidden)]
pub use {
    certificate::Certificate,
    checkpoint::CheckpointError,
    job::{Job, Report},
};

use crate::Limits;
use budget::{Budget, slices};
use prover::Prover;

/// Proves the values of positions. It costs nothing to create, and its table grows with the
/// problem. Keep one for related positions: what it has proved once comes cheaply again.
///
/// With no limit on time or nodes, each call goes on until it has its answer or is stopped.
#[derive(Debug, Default)]
pub struct Solver {
    prover: Prover,
}

/// Whether the side to move can force a win in the plies that it was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Within {
    /// It can, starting with this move.
    Yes(Cell),
    /// It cannot, or the game is over.
    No,
    /// The limits ran out.
    Unknown,
}

impl Solver {
    /// A solver that has proved nothing yet.
    pub fn new() -> Solver {
        Solver::default()
    }

    /// Whether the side to move can force a win within `plies` moves of both sides: 1 is a win at
    /// once, and 3 a win with its second move.
    pub fn wins_within(&mut self, position: &Position, plies: usize, limits: &Limits) -> Within {
        let Some(attacker) = position.to_move() else { return Within::No };
        let question = Question::within(attacker, plies.div_ceil(2));
        match self.settle(position, question, limits).0 {
            Some(Proof { wins_in: None, .. }) => Within::No,
            Some(Proof { cell: Some(cell), .. }) => Within::Yes(cell),
            _ => Within::Unknown,
        }
    }

    /// Settles `question`, whoever is to move, unless the limits run out. Also returns the nodes.
    pub(crate) fn settle(
        &mut self,
        position: &Position,
        question: Question,
        limits: &Limits,
    ) -> (Option<Proof>, u64) {
        let mut budget = Budget::new(limits);
        for slice in slices() {
            let proof =
                self.prover.prove(position, question, &mut budget, slice).map(|(proof, _)| proof);
            if proof.is_some() || budget.is_spent() {
                return (proof, budget.nodes);
            }
        }
        (None, budget.nodes)
    }
}
