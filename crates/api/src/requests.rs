//! What clients send. `POST /api/games/{id}/resign` and `/rematch` take no body.

use noughts_rules::{Cell, PlayerName, Rule, Shape, TimeControl};
use serde::{Deserialize, Deserializer, Serialize};

use crate::Seat;

/// `POST /api/games`, answered with an [`Admission`](crate::Admission). The creator's token holds
/// every named seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NewGame {
    /// Who plays X. In JSON an open seat must be written as `null`, not left out.
    #[serde(deserialize_with = "Option::deserialize")]
    pub x: Option<Seat>,
    /// Who plays O.
    #[serde(deserialize_with = "Option::deserialize")]
    pub o: Option<Seat>,
    /// The board; classic by default.
    #[serde(default)]
    pub game: Shape,
    /// Freestyle by default.
    #[serde(default)]
    pub rule: Rule,
    /// Whether the game appears in the public list, as it does by default.
    #[serde(default = "listed_by_default")]
    pub listed: bool,
    /// Moves already played, to go on from a record.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub moves: Vec<Cell>,
    /// The clock, as in `5m+3s`; none by default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock: Option<TimeControl>,
}

fn listed_by_default() -> bool {
    true
}

impl NewGame {
    /// A listed game of tic-tac-toe.
    pub fn new(x: Option<Seat>, o: Option<Seat>) -> NewGame {
        let (game, rule) = Default::default();
        NewGame { x, o, game, rule, listed: listed_by_default(), moves: Vec::new(), clock: None }
    }
}

/// `POST /api/games/{id}/join`, answered with an [`Admission`](crate::Admission). A token that
/// already holds a seat keeps it, and takes no other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Join {
    /// What to call the new player.
    pub name: PlayerName,
}

impl Join {
    /// Asks for the open seat.
    pub fn new(name: PlayerName) -> Join {
        Join { name }
    }
}

/// `POST /api/games/{id}/moves`, answered with the state. Sending it again plays nothing twice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Move {
    /// A letter and a number, or the cell's number. Only the game's board gives it a meaning.
    #[serde(deserialize_with = "text_or_number")]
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

/// `POST /api/games/{id}/take-back`, answered with the state. Against another person it makes an
/// offer; otherwise it acts at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rewind {
    /// The number of moves that the sender has seen.
    pub ply: usize,
    /// How many moves are to be left on the board.
    pub to_ply: usize,
}

impl Rewind {
    /// Asks to go back from `ply` moves to `to_ply`.
    pub fn new(ply: usize, to_ply: usize) -> Rewind {
        Rewind { ply, to_ply }
    }
}

/// `POST /api/games/{id}/draw`, answered with the state. It offers a draw, or accepts the
/// opponent's offer.
pub type Draw = TakeBack;

/// `POST /api/games/{id}/draw/answer`, answered with the state.
pub type DrawAnswer = TakeBackAnswer;

/// `POST /api/games/{id}/rematch/answer`, answered with the state of the new game if it is
/// accepted, and otherwise of the old. The player who asked may decline too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

/// The query of `GET /api/games`, answered with a [`GameList`](crate::GameList).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ListQuery {
    /// Which games.
    pub filter: Filter,
    /// The `next` of the page before.
    pub after: Option<String>,
    /// The most games on a page: 20 by default, and at most 100.
    pub limit: Option<usize>,
}

/// Which games a list holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Filter {
    /// Every listed game.
    #[default]
    All,
    /// Those in which the caller's token holds a seat, listed or not.
    Yours,
    /// Listed games with an open seat.
    Waiting,
    /// Listed games in progress.
    Playing,
    /// Listed games that are over.
    Finished,
}
