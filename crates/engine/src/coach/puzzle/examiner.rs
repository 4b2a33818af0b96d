//! The solver, as puzzles use it.

use noughts_rules::{Mark, Position};
use web_time::Instant;

use super::PuzzleError;
use crate::coach::{Hint, hint};
use crate::solver::{Distance, Question, Solver, Value, Within};
use crate::{Limits, Stop};

/// The most nodes for one question about a puzzle in progress.
pub(super) const JUDGING_NODES: u64 = 300_000;
const MEMORY_MB: usize = 16;

/// Its searches are counted in nodes, so that a puzzle and the answer to a move are the same on
/// every machine. The caller's time and stop flag can only turn them into an error.
pub(in crate::coach) struct Examiner {
    pub(super) solver: Solver,
    stop: Stop,
    deadline: Option<Instant>,
}

impl Examiner {
    pub(in crate::coach) fn new(limits: &Limits) -> Examiner {
        let deadline = limits.time.and_then(|time| Instant::now().checked_add(time));
        Examiner { solver: Solver::new(), stop: limits.stop.clone(), deadline }
    }

    /// Limits for one search.
    pub(super) fn limits(&self, nodes: u64) -> Limits {
        let time = self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        let stop = self.stop.clone();
        Limits { time, nodes: Some(nodes), threads: 1, memory_mb: MEMORY_MB, stop }
    }

    /// Fails if a search may have been cut short.
    pub(in crate::coach) fn check(&self) -> Result<(), PuzzleError> {
        if self.stop.is_stopped() {
            Err(PuzzleError::Stopped)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(PuzzleError::OutOfTime)
        } else {
            Ok(())
        }
    }

    /// Whether `attacker` can force a win in `moves` of its own, if `nodes` are enough to tell.
    pub(super) fn wins_in(
        &mut self,
        position: &Position,
        attacker: Mark,
        moves: usize,
        nodes: u64,
    ) -> Option<bool> {
        let question = Question::within(attacker, moves);
        let (proof, _) = self.solver.settle(position, question, &self.limits(nodes));
        proof.map(|proof| proof.wins_in.is_some())
    }

    /// A move that wins in `moves`, or else the best that can be found.
    pub(in crate::coach) fn winning_hint(
        &mut self,
        position: &Position,
        moves: usize,
    ) -> Option<Hint> {
        let (mover, plies) = (position.to_move()?, (2 * moves).checked_sub(1)?);
        let limits = self.limits(JUDGING_NODES);
        let Within::Yes(cell) = self.solver.wins_within(position, plies, &limits) else {
            return hint(position, &limits);
        };
        let is_quickest = self.wins_in(position, mover, moves - 1, JUDGING_NODES) == Some(false);
        let distance = if is_quickest { Distance::Exactly } else { Distance::AtMost };
        Some(Hint::new(position, cell, Value::Win(mover, distance(plies))))
    }
}
