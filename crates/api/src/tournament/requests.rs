//! What clients send. Joining takes a [`Join`](crate::Join), and so do the organiser's `admit`,
//! `remove` and `release`, to name a player.

use noughts_rules::{Level, Opening, Outcome, PlayerName, Rule, Shape, TimeControl};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::System;
use crate::{GameId, schema};

/// `POST /api/tournaments`, answered with an [`Entry`](super::Entry) whose token is the organiser's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct NewTournament {
    /// From 1 to 80 characters.
    pub name: String,
    /// How players are paired.
    #[schema(value_type = schema::System)]
    pub system: System,
    /// The most rounds, up to 100. By default a Swiss has enough to find a winner, and a round
    /// robin enough for all to meet.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rounds: Option<usize>,
    /// How many games each pair plays: 1, the default, or 2 with the marks swapped.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub games: Option<usize>,
    /// The board; classic by default.
    #[serde(default)]
    #[schema(value_type = schema::Shape)]
    pub game: Shape,
    /// Freestyle by default.
    #[serde(default)]
    #[schema(value_type = schema::Rule)]
    pub rule: Rule,
    /// Free by default.
    #[serde(default)]
    #[schema(value_type = schema::Opening)]
    pub opening: Opening,
    /// The clock; none by default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<schema::TimeControl>)]
    pub clock: Option<TimeControl>,
    /// A duration, `2m` by default. Whoever takes longer over their first move loses the game, and
    /// with no clock, over any move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub move_limit: Option<String>,
    /// Makes the request safe to send again, as for a new game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub request_id: Option<String>,
}

impl NewTournament {
    /// The most characters in a name.
    pub const LONGEST_NAME: usize = 80;
    /// The usual [`NewTournament::move_limit`].
    pub const MOVE_LIMIT: &str = "2m";

    /// A tournament of tic-tac-toe with no clock.
    pub fn new(name: impl Into<String>, system: System) -> NewTournament {
        let (game, rule, opening) = Default::default();
        NewTournament {
            name: name.into(),
            system,
            rounds: None,
            games: None,
            game,
            rule,
            opening,
            clock: None,
            move_limit: None,
            request_id: None,
        }
    }
}

/// `POST /api/tournaments/{id}/rename`, answered with the tournament.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Rename {
    /// What the player is called now.
    #[schema(value_type = schema::PlayerName)]
    pub name: PlayerName,
    /// What to call them.
    #[schema(value_type = schema::PlayerName)]
    pub new_name: PlayerName,
}

impl Rename {
    /// Asks to call `name` by `new_name`.
    pub fn new(name: PlayerName, new_name: PlayerName) -> Rename {
        Rename { name, new_name }
    }
}

/// `POST /api/tournaments/{id}/levels`, answered with the tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct AddLevel {
    /// Any but `auto`.
    #[schema(value_type = schema::Level)]
    pub level: Level,
}

impl AddLevel {
    /// Asks to fill a place with the machine.
    pub fn new(level: Level) -> AddLevel {
        AddLevel { level }
    }
}

/// `POST /api/tournaments/{id}/result`, answered with the tournament. A game that goes on ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct SetResult {
    /// The game of a pairing.
    #[schema(value_type = schema::GameId)]
    pub game: GameId,
    /// Which of the pairing's `x` and `o` wins, or `draw`.
    #[schema(value_type = schema::Outcome)]
    pub result: Outcome,
}

impl SetResult {
    /// Asks to count `game` as `result`.
    pub fn new(game: GameId, result: Outcome) -> SetResult {
        SetResult { game, result }
    }
}

/// What the organiser can do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each has a route, which describes it")]
pub enum Instruction {
    Start,
    Pause,
    Resume,
    Finish,
    Admit(PlayerName),
    Remove(PlayerName),
    Release(PlayerName),
    Rename(Rename),
    AddLevel(AddLevel),
    SetResult(SetResult),
}
