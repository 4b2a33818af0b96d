//! The address of an exercise, and of the moves tried in it.

use noughts_api::{Refusal, Timestamp};
use noughts_engine::coach::{Difficulty, Exercise};
use noughts_rules::{Cell, Rule, Shape, Variant};
use serde::{Deserialize, Serialize};

use crate::address::{with_query, write_cells};
use crate::dates::day_of;
use crate::response::invalid;

/// With no `step`, `streak` or `game`, it is a daily puzzle.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Query {
    /// A step of a lesson.
    pub(super) step: Option<String>,
    /// How many puzzles of a streak have been solved.
    pub(super) streak: Option<u32>,
    /// Set for a puzzle of defence.
    pub(super) defend: Option<bool>,
    pub(super) day: Option<u64>,
    pub(super) game: Option<Shape>,
    pub(super) rule: Option<Rule>,
    pub(super) difficulty: Option<String>,
    pub(super) seed: Option<u64>,
    /// The player's own moves, with spaces between.
    pub(super) moves: Option<String>,
    /// How far the refutation of the last of them is shown.
    pub(super) ply: Option<usize>,
    /// Set once a move that failed has been taken back.
    pub(super) again: Option<bool>,
    /// Set by the person's own move, so that a solution in a shared link earns nothing.
    pub(super) played: Option<bool>,
    pub(super) hint: Option<bool>,
    /// As in a game's [`View`](crate::game::view::View).
    pub(super) chosen: Option<Cell>,
    pub(super) wait: Option<bool>,
}

impl Query {
    /// `exercise` after `moves`. It names the day, so that midnight does not change a puzzle that
    /// is under way.
    pub(crate) fn new(exercise: Exercise, moves: &[Cell]) -> Query {
        let query =
            Query { moves: (!moves.is_empty()).then(|| write_cells(moves)), ..Query::default() };
        match exercise {
            Exercise::Daily(day) => Query { day: Some(day), ..query },
            Exercise::Lesson(step) => Query { step: Some(step.to_string()), ..query },
            Exercise::Streak(seed, solved) => {
                Query { streak: Some(solved), seed: Some(seed), ..query }
            }
            Exercise::Win(variant, difficulty, seed)
            | Exercise::Defence(variant, difficulty, seed) => Query {
                defend: matches!(exercise, Exercise::Defence(..)).then_some(true),
                game: Some(variant.shape),
                rule: Some(variant.rule),
                difficulty: Some(difficulty.to_string()),
                seed: Some(seed),
                ..query
            },
        }
    }

    pub(crate) fn address(&self) -> String {
        with_query(if self.step.is_some() { "/lesson" } else { "/puzzles" }, self)
    }

    /// Whether it names a kind of puzzle, and not yet one of them.
    pub(super) fn lacks_seed(&self) -> bool {
        (self.game.is_some() || self.streak.is_some()) && self.seed.is_none()
    }

    /// A new puzzle of the same kind.
    pub(super) fn seeded(self, seed: u64) -> Query {
        Query { game: Some(self.game.unwrap_or_default()), seed: Some(seed), ..self }
    }

    pub(super) fn exercise(&self, now: Timestamp) -> Result<Exercise, Refusal> {
        let seed = self.seed.unwrap_or_default();
        Ok(match (&self.step, self.streak, self.game) {
            (Some(step), ..) => Exercise::Lesson(step.parse().map_err(invalid)?),
            (_, Some(solved), _) => Exercise::Streak(seed, solved),
            (.., None) => Exercise::Daily(self.day.unwrap_or(u64::MAX).min(day_of(now))),
            (.., Some(shape)) => {
                let kind =
                    if self.defend == Some(true) { Exercise::Defence } else { Exercise::Win };
                let difficulty =
                    self.difficulty.as_deref().map_or(Ok(Difficulty::Easy), str::parse);
                kind(
                    Variant::new(shape, self.rule.unwrap_or_default())
                        .checked()
                        .map_err(invalid)?,
                    difficulty.map_err(invalid)?,
                    seed,
                )
            }
        })
    }
}
