//! The things that a player can be set to solve.

use noughts_rules::Variant;
use web_time::{SystemTime, UNIX_EPOCH};

use super::puzzle::{compose, daily_kind};
use super::{Attempt, Difficulty, PuzzleError};
use crate::Limits;

/// All that an [`Attempt`] follows from, on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Exercise {
    /// The puzzle of a day, as [`today`] counts them.
    Daily(u64),
    /// A win to find, with its seed.
    Win(Variant, Difficulty, u64),
}

/// The days since 1970, in UTC.
pub fn today() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs() / (24 * 3600)
}

impl Exercise {
    /// Makes the position. The work is bounded, so `limits` need name no time; one that runs out
    /// gives an error, and never another position.
    pub fn pose(self, limits: &Limits) -> Result<Attempt, PuzzleError> {
        let (Exercise::Daily(seed) | Exercise::Win(_, _, seed)) = self;
        let puzzle = compose(self.variant(), self.difficulty(), seed, limits)?;
        Ok(Attempt::new(self, puzzle.game().clone(), puzzle.wins_in()))
    }

    /// The game that it is set in.
    pub fn variant(self) -> Variant {
        match self {
            Exercise::Daily(day) => daily_kind(day).0,
            Exercise::Win(variant, ..) => variant,
        }
    }

    /// The difficulty that is asked for. A board may yield none so hard.
    pub fn difficulty(self) -> Difficulty {
        match self {
            Exercise::Daily(day) => daily_kind(day).1,
            Exercise::Win(_, difficulty, _) => difficulty,
        }
    }

    /// `Daily puzzle`.
    pub fn title(self) -> &'static str {
        match self {
            Exercise::Daily(_) => "Daily puzzle",
            Exercise::Win(..) => "Puzzle",
        }
    }
}
