//! The messages about a player apart from any one game.

use noughts_rules::{Opening, PlayerName, Rule, Shape, TimeControl};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::requests::is_free;
use crate::schema;

/// `POST /api/seeks`: waits a few seconds for someone who asks for the same game. The answer is an
/// [`Admission`](crate::Admission), or 204 to say that it should be sent again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Seek {
    /// What to call the player.
    #[schema(value_type = schema::PlayerName)]
    pub name: PlayerName,
    /// The board; classic by default.
    #[serde(default)]
    #[schema(value_type = schema::Shape)]
    pub game: Shape,
    /// Freestyle by default.
    #[serde(default)]
    #[schema(value_type = schema::Rule)]
    pub rule: Rule,
    /// Free by default.
    #[serde(default, skip_serializing_if = "is_free")]
    #[schema(value_type = schema::Opening)]
    pub opening: Opening,
    /// The clock; none by default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<schema::TimeControl>)]
    pub clock: Option<TimeControl>,
}

impl Seek {
    /// Asks for tic-tac-toe with no clock.
    pub fn new(name: PlayerName) -> Seek {
        Seek {
            name,
            game: Shape::default(),
            rule: Rule::default(),
            opening: Opening::Free,
            clock: None,
        }
    }
}

/// The answer to `GET /api/progress`: what a token has achieved.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Progress {
    /// Each board that was played against `auto`, the latest first.
    pub auto: Vec<AutoStrength>,
    /// The names of the lessons that are done.
    pub lessons: Vec<String>,
    /// The most puzzles solved in one streak.
    pub best_streak: u32,
    /// The daily puzzles solved in a row, up to today or yesterday.
    pub days_in_a_row: u32,
}

/// How well `auto` plays one board against a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct AutoStrength {
    /// The board.
    #[schema(value_type = schema::Shape)]
    pub game: Shape,
    /// Its rule.
    #[schema(value_type = schema::Rule)]
    pub rule: Rule,
    /// From 0 to 100.
    pub strength: u8,
}

impl AutoStrength {
    /// Says that `auto` plays `game` under `rule` at `strength`.
    pub fn new(game: Shape, rule: Rule, strength: u8) -> AutoStrength {
        AutoStrength { game, rule, strength }
    }
}
