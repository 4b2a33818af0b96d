//! What the server sends back, apart from a bare [`State`].

use std::fmt;

use noughts_rules::Mark;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{State, schema};

/// The answer to creating or joining a game.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Admission {
    /// The secret to send as `Authorization: Bearer TOKEN`. A request that already carried one of
    /// the server's tokens gets the same back, so one token can serve many games.
    pub token: String,
    /// The sides that the token plays.
    #[schema(value_type = Vec<schema::Mark>)]
    pub marks: Vec<Mark>,
    /// The game.
    pub state: State,
}

impl Admission {
    /// Says that `token` plays `marks` in `state`.
    pub fn new(token: String, marks: Vec<Mark>, state: State) -> Admission {
        Admission { token, marks, state }
    }
}

/// Leaves out the token, so that it cannot reach a log.
impl fmt::Debug for Admission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = f.debug_struct("Admission");
        shown.field("marks", &self.marks).field("state", &self.state).finish_non_exhaustive()
    }
}

/// The answer to `GET /api/games/{id}/seats`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct HeldSeats {
    /// The sides that the caller's token plays; none for a spectator.
    #[schema(value_type = Vec<schema::Mark>)]
    pub marks: Vec<Mark>,
    /// The game.
    pub state: State,
}

impl HeldSeats {
    /// Says that the caller plays `marks` in `state`.
    pub fn new(marks: Vec<Mark>, state: State) -> HeldSeats {
        HeldSeats { marks, state }
    }
}

/// One page of games, newest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct GameList {
    /// The games.
    pub games: Vec<State>,
    /// What to send as `after` for the next page, or `None` on the last.
    pub next: Option<String>,
}
