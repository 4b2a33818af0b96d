//! "X to play and win in 3."
//!
//! Every search here is limited by nodes and runs on one thread, so a seed gives the same puzzle
//! on every machine.

mod answer;
mod compose;
mod defence;
mod difficulty;
mod examiner;
mod games;
mod ruling;

use noughts_rules::{Game, Mark, MoveError, Rule, Shape, Variant};

use super::Hint;
use super::exercise::daily_kind;
use crate::{Limits, Stop};
pub use answer::{Answer, Verdict};
pub(super) use compose::{Aim, compose};
pub use difficulty::Difficulty;
pub(super) use examiner::Examiner;
pub(super) use ruling::{Finding, Ruling};

/// Why there is no puzzle, or no answer to a move in one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// No position was found in which some moves win and others do not.
    #[error("no puzzle was found for the game {0}; try another, such as classic, 7,6,4 or gomoku")]
    NoneFound(Shape),
    /// The stop flag was raised.
    #[error("stopped before a puzzle was found")]
    Stopped,
    /// The time ran out.
    #[error("the coach ran out of time; try again")]
    OutOfTime,
    /// The move cannot be played.
    #[error(transparent)]
    Illegal(#[from] MoveError),
}

/// A position in which the side to move is proved to win, and the moves played from it so far.
#[derive(Clone, Debug)]
pub struct Puzzle {
    game: Game,
    solver: Mark,
    wins_in: usize,
}

impl Puzzle {
    /// Makes a puzzle that has no quicker solution than the one that it asks for, and at most
    /// three first moves that win so soon. A board that yields none as hard as `difficulty` gives
    /// the hardest that was found.
    pub fn generate(
        shape: Shape,
        rule: Rule,
        difficulty: Difficulty,
        seed: u64,
        stop: &Stop,
    ) -> Result<Puzzle, PuzzleError> {
        Puzzle::compose(Variant::new(shape, rule), difficulty, seed, stop)
    }

    /// The puzzle of a day, counted from 1970 in UTC. They grow harder from Monday to Sunday.
    pub fn daily(day: u64, stop: &Stop) -> Result<Puzzle, PuzzleError> {
        let (variant, difficulty) = daily_kind(day);
        Puzzle::compose(variant, difficulty, day, stop)
    }

    fn compose(
        variant: Variant,
        difficulty: Difficulty,
        seed: u64,
        stop: &Stop,
    ) -> Result<Puzzle, PuzzleError> {
        let (game, wins_in) = compose(variant, Aim::Win, difficulty, seed, &until(stop))?;
        Ok(Puzzle { solver: game.position().mover(), game, wins_in })
    }

    /// Takes up a puzzle again from its [`Puzzle::game`] and [`Puzzle::wins_in`], unless the game is
    /// over or too short for that. Nothing is searched, or taken on trust later.
    pub fn resume(game: Game, wins_in: usize) -> Option<Puzzle> {
        let solver = game.position().to_move()?;
        let room = (game.shape().area() - game.position().ply()).div_ceil(2);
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
            moves => winning_task(self.solver, moves),
        }
    }

    /// A move that solves it; `None` once it is solved.
    pub fn hint(&self, stop: &Stop) -> Option<Hint> {
        Examiner::new(&until(stop)).winning_hint(self.game.position(), self.wins_in)
    }
}

/// `X to play and win in 3`.
pub(super) fn winning_task(mover: Mark, moves: usize) -> String {
    format!("{mover} to play and win in {moves}")
}

fn until(stop: &Stop) -> Limits {
    Limits::default().with_stop(stop.clone())
}
