//! Level `best`: shares a move's time between the solver and the search.

use std::time::Instant;

use fastrand::Rng;
use noughts_rules::{Cell, Position};

use crate::Limits;
use crate::search::{Goal, Search};
use crate::solver::{Choice, Solver};

/// With this many empty cells or fewer, the solver has a fair chance of finishing, and goes first.
const SOLVABLE_CELLS: usize = 64;
/// Its share of the limits there. The search needs little to play well on so small a board.
const SOLVER_SHARE: f64 = 0.85;
/// Its share of what is left once the search believes in a win.
const PROOF_SHARE: f64 = 0.5;

pub(crate) fn choose(
    position: &Position,
    limits: &Limits,
    search: &mut Search,
    solver: &mut Solver,
    rng: &mut Rng,
) -> Option<Cell> {
    let start = Instant::now();
    // The two keep their tables between moves, so each has half of the memory.
    let share = |share: f64| Limits {
        time: limits
            .time
            .map(|time| time.saturating_sub(start.elapsed()).min(Limits::LONGEST).mul_f64(share)),
        nodes: limits.nodes.map(|nodes| (nodes as f64 * share) as u64),
        memory_mb: limits.memory_mb / 2,
        ..limits.clone()
    };
    let mut goal = Goal { move_only: true, ..Goal::default() };
    let solvable = position.shape().area() - position.ply() <= SOLVABLE_CELLS;
    if solvable {
        match solver.choose(position, &share(SOLVER_SHARE), rng) {
            Choice::Proved(cell) => return Some(cell),
            Choice::Open { losing } => goal.avoid = losing,
        }
    }
    goal.seed = rng.u64(..);
    let findings = search.run(position, &goal, &share(1.0), &mut |_| {});
    // The search prunes, so a win that it believes in may be false, or not the quickest.
    if !solvable
        && findings.is_win()
        && let Choice::Proved(cell) = solver.choose(position, &share(PROOF_SHARE), rng)
    {
        return Some(cell);
    }
    findings.best()
}
