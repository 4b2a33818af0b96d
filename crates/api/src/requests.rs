//! What clients send. `POST /api/games/{id}/resign` and `/rematch` take no body.

use noughts_rules::record::Termination;
use noughts_rules::{Cell, Choice, Opening, Outcome, PlayerName, Rule, Shape, Swap2, TimeControl};
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use crate::{Seat, schema};

/// `POST /api/games`, answered with an [`Admission`](crate::Admission). The creator's token holds
/// every named seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct NewGame {
    /// Who plays X. In JSON an open seat must be written as `null`, not left out.
    #[serde(deserialize_with = "Option::deserialize")]
    #[schema(required)]
    pub x: Option<Seat>,
    /// Who plays O.
    #[serde(deserialize_with = "Option::deserialize")]
    #[schema(required)]
    pub o: Option<Seat>,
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
    /// Whether the game appears in the public list, as it does by default.
    #[serde(default = "listed_by_default")]
    pub listed: bool,
    /// Moves already played, to go on from a record.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schema(value_type = Vec<schema::Cell>)]
    pub moves: Vec<Cell>,
    /// The clock, as in `5m+3s`; none by default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<schema::TimeControl>)]
    pub clock: Option<TimeControl>,
    /// Under swap2, what was chosen in the course of `moves`. By default the moves decide.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<schema::Swap2>)]
    pub swap2: Option<Swap2>,
    /// Who won, for a record of a game that is over though its board may not show it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<schema::Outcome>)]
    pub result: Option<Outcome>,
    /// Why it had that result; `declared` by default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<schema::Termination>)]
    pub ending: Option<Termination>,
    /// Any text that is new for each game. The same request with the same token then gives the
    /// same game, however often it is sent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub request_id: Option<String>,
}

pub(crate) fn is_free(opening: &Opening) -> bool {
    *opening == Opening::Free
}

fn listed_by_default() -> bool {
    true
}

impl NewGame {
    /// A listed game of tic-tac-toe.
    pub fn new(x: Option<Seat>, o: Option<Seat>) -> NewGame {
        let (game, rule) = Default::default();
        NewGame {
            x,
            o,
            game,
            rule,
            listed: listed_by_default(),
            moves: Vec::new(),
            clock: None,
            opening: Opening::Free,
            swap2: None,
            result: None,
            ending: None,
            request_id: None,
        }
    }
}

/// `POST /api/games/{id}/join`, answered with an [`Admission`](crate::Admission). A token that
/// already holds a seat keeps it, and takes no other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Join {
    /// What to call the new player.
    #[schema(value_type = schema::PlayerName)]
    pub name: PlayerName,
}

impl Join {
    /// Asks for the open seat.
    pub fn new(name: PlayerName) -> Join {
        Join { name }
    }
}

/// `POST /api/games/{id}/moves`, answered with the state. Sending it again plays nothing twice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Move {
    /// A letter and a number, or the cell's number. Only the game's board gives it a meaning.
    #[serde(deserialize_with = "text_or_number")]
    #[schema(value_type = schema::CellOrNumber)]
    pub cell: String,
    /// The number of moves that the sender has seen.
    pub ply: usize,
}

impl Move {
    /// Plays `cell`, a [`Cell`] or what a person typed, after `ply` moves.
    pub fn new(cell: impl ToString, ply: usize) -> Move {
        Move { cell: cell.to_string(), ply }
    }
}

fn text_or_number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "a cell is a text such as \"b2\", or a whole number")]
    enum Written {
        Text(String),
        Number(i64),
    }
    Ok(match Written::deserialize(deserializer)? {
        Written::Text(text) => text,
        Written::Number(number) => number.to_string(),
    })
}

/// `POST /api/games/{id}/choice`, answered with the state: the reply to a swap2 opening. It may
/// change which mark the sender plays. Sending it again chooses nothing twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Choose {
    /// The mark to play, or `two` to place two more marks and let the opener choose.
    #[schema(value_type = schema::Choice)]
    pub choice: Choice,
    /// The number of moves that the sender has seen.
    pub ply: usize,
}

impl Choose {
    /// Makes `choice` after `ply` moves.
    pub fn new(choice: Choice, ply: usize) -> Choose {
        Choose { choice, ply }
    }
}

/// `POST /api/games/{id}/take-back`, answered with the state. Against another person it makes an
/// offer; otherwise it acts at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct TakeBack {
    /// The number of moves that the sender has seen.
    pub ply: usize,
}

impl TakeBack {
    /// Asks for a take-back after `ply` moves.
    pub fn new(ply: usize) -> TakeBack {
        TakeBack { ply }
    }
}

/// `POST /api/games/{id}/take-back/answer`, answered with the state. The player who asked may
/// decline too, which withdraws the offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct TakeBackAnswer {
    /// Whether the moves are taken back.
    pub accept: bool,
    /// The number of moves that the sender has seen.
    pub ply: usize,
}

impl TakeBackAnswer {
    /// Answers the offer that stands after `ply` moves.
    pub fn new(accept: bool, ply: usize) -> TakeBackAnswer {
        TakeBackAnswer { accept, ply }
    }
}

/// `POST /api/games/{id}/rewind`, answered with the state: a [`TakeBack`] to any earlier move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Rewind {
    /// The number of moves that the sender has seen.
    pub ply: usize,
    /// How many moves are to be left on the board.
    pub to_ply: usize,
    /// Moves to play from there in the same step: the sender's own, or the rest of one of the
    /// state's `other_lines`. Between two devices there can be none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schema(value_type = Vec<schema::Cell>)]
    pub moves: Vec<Cell>,
}

impl Rewind {
    /// Asks to go back from `ply` moves to `to_ply`.
    pub fn new(ply: usize, to_ply: usize) -> Rewind {
        Rewind { ply, to_ply, moves: Vec::new() }
    }
}

/// `POST /api/games/{id}/continue`, answered with the state of a new game in which the same players
/// go on from a move of a finished one. Between two devices it is offered, as a rematch is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Continue {
    /// How many of the moves the new game starts with.
    pub ply: usize,
    /// Makes the request safe to send again, as for a new game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub request_id: Option<String>,
}

impl Continue {
    /// Asks to go on after `ply` moves.
    pub fn new(ply: usize) -> Continue {
        Continue { ply, request_id: None }
    }
}

/// `POST /api/games/{id}/draw`, answered with the state. It offers a draw, or accepts the
/// opponent's offer.
pub type Draw = TakeBack;

/// `POST /api/games/{id}/draw/answer`, answered with the state.
pub type DrawAnswer = TakeBackAnswer;

/// `POST /api/games/{id}/rematch/answer`, answered with the state of the new game if it is
/// accepted, and otherwise of the old. The player who asked may decline too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct RematchAnswer {
    /// Whether the new game is played.
    pub accept: bool,
}

impl RematchAnswer {
    /// Answers the offer that stands.
    pub fn new(accept: bool) -> RematchAnswer {
        RematchAnswer { accept }
    }
}
