//! "X to play and win in 3."
//!
//! Every search here is limited by nodes and runs on one thread, so a seed gives the same puzzle
//! on every machine.

mod answer;
mod compose;
mod difficulty;

use noughts_rules::{Game, Mark, Rule, Shape};

use super::{Hint, hint};
use crate::solver::{Distance, Solver, Value, Within};
use crate::{Limits, Stop};
pub use answer::{Answer, Verdict};
pub use difficulty::Difficulty;

/// The most nodes for one question about a puzzle in progress.
const JUDGING_NODES: u64 = 300_000;

/// Why there is no puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// No position was found in which some moves win and others do not.
    #[error("no puzzle was found for the game {0}; try another, such as classic, 7,6,4 or gomoku")]
    NoneFound(Shape),
    /// The stop flag was raised.
    #[error("stopped before a puzzle was found")]
    Stopped,
}

/// A position in which the side to move is proved to win, and the moves played from it so far.
#[derive(Clone, Debug)]
pub struct Puzzle {
    game: Game,
    solver: Mark,
    wins_in: usize,
}

impl Puzzle {
    /// Makes a puzzle that has no quicker solution than the one that it asks for. A board that
    /// yields none as hard as `difficulty` gives the hardest that was found.
    pub fn generate(
        shape: Shape,
        rule: Rule,
        difficulty: Difficulty,
        seed: u64,
        stop: &Stop,
    ) -> Result<Puzzle, PuzzleError> {
        compose::compose(shape, rule, difficulty, seed, stop)
    }

    /// The puzzle of a day, counted from 1970 in UTC. They grow harder from Monday to Sunday.
    pub fn daily(day: u64, stop: &Stop) -> Result<Puzzle, PuzzleError> {
        let four_in_a_row = Shape::new(7, 6, 4).unwrap_or(Shape::GOMOKU);
        let week = [
            (Shape::CLASSIC, Difficulty::Medium),
            (Shape::CLASSIC, Difficulty::Hard),
            (four_in_a_row, Difficulty::Easy),
            (four_in_a_row, Difficulty::Medium),
            (Shape::GOMOKU, Difficulty::Medium),
            (four_in_a_row, Difficulty::Hard),
            (Shape::GOMOKU, Difficulty::Hard),
        ];
        // Day 0 was a Thursday.
        let (shape, difficulty) = week[(day % 7 + 3) as usize % 7];
        Puzzle::generate(shape, Rule::Freestyle, difficulty, day, stop)
    }

    /// Takes up a puzzle again from its [`Puzzle::game`] and [`Puzzle::wins_in`], unless the game is
    /// over or too short for that. Nothing is searched, or taken on trust later.
    pub fn resume(game: Game, wins_in: usize) -> Option<Puzzle> {
        let solver = game.position().to_move()?;
        let room = (game.shape().area() - game.ply()).div_ceil(2);
        (1..=room).contains(&wins_in).then_some(Puzzle { game, solver, wins_in })
    }

    /// The moves so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The side that is to win.
    pub fn solver(&self) -> Mark {
        self.solver
    }

    /// How many more moves of its own the solver needs at most; 0 once it has won.
    pub fn wins_in(&self) -> usize {
        self.wins_in
    }

    /// `X to play and win in 3`.
    pub fn task(&self) -> String {
        match self.wins_in {
            0 => format!("{} wins", self.solver),
            moves => format!("{} to play and win in {moves}", self.solver),
        }
    }

    /// A move that solves it; `None` once it is solved.
    pub fn hint(&self, stop: &Stop) -> Option<Hint> {
        let (position, plies) = (self.game.position(), (2 * self.wins_in).checked_sub(1)?);
        let limits = limits(JUDGING_NODES, stop);
        let mut solver = Solver::new();
        let Within::Yes(cell) = solver.wins_within(position, plies, &limits) else {
            return hint(position, &limits);
        };
        let quicker = solver.wins_within(position, plies.saturating_sub(2), &limits);
        let distance = if quicker == Within::No { Distance::Exactly } else { Distance::AtMost };
        Some(Hint::new(position, cell, Value::Win(self.solver, distance(plies))))
    }
}

fn limits(nodes: u64, stop: &Stop) -> Limits {
    Limits::default().with_nodes(nodes).with_memory_mb(16).with_stop(stop.clone())
}
