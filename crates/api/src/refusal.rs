use std::fmt::Display;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// The body of every error: `{"error": {"code": "...", "message": "..."}}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = Error)]
pub struct ErrorBody {
    /// What went wrong.
    pub error: Refusal,
}

/// Why the server did not do what was asked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error, ToSchema)]
#[error("{message}")]
#[non_exhaustive]
pub struct Refusal {
    /// The kind, for programs.
    pub code: ErrorCode,
    /// The cause and what to do next, for people: lower case, with no full stop.
    pub message: String,
    /// The seconds to wait before trying again, as in the `Retry-After` header.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub retry_after: Option<u64>,
}

impl Refusal {
    /// A refusal that waiting will not mend.
    pub fn new(code: ErrorCode, message: impl Display) -> Refusal {
        Refusal { code, message: message.to_string(), retry_after: None }
    }

    /// Sets [`Refusal::retry_after`].
    #[must_use]
    pub fn with_retry_after(self, seconds: u64) -> Refusal {
        Refusal { retry_after: Some(seconds), ..self }
    }
}

/// The kinds of refusal. In JSON they are in snake case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorCode {
    /// The request carries no token.
    NoToken,
    /// The token holds no seat in this game.
    NotAPlayer,
    /// It is for the other side to move, or to answer.
    NotYourTurn,
    /// Another site made the browser send the request.
    CrossSite,
    /// There is no coaching in an unfinished game between two devices or in a tournament, and a
    /// tournament's game cannot be undone.
    FairPlay,
    /// There is no such game or route.
    NotFound,
    /// The route does not take this method.
    WrongMethod,
    /// The request took too long to arrive or to answer.
    TooSlow,
    /// The game has moved on from the `ply` that was sent.
    StalePly,
    /// The cell holds a mark.
    CellTaken,
    /// The game is over.
    GameOver,
    /// No seat is open.
    NoOpenSeat,
    /// The take-back that was answered has lapsed, or was never asked for.
    NoOffer,
    /// The game does not allow this now, such as a rematch before its end.
    NotNow,
    /// The body is over the limit.
    TooLarge,
    /// The request cannot be read, or holds a value that is not allowed.
    Invalid,
    /// This client has asked too often, or holds too many sockets.
    TooFast,
    /// The server as a whole has no room for more.
    Busy,
    /// The database cannot be reached or written.
    Unavailable,
    /// Only the organiser of the tournament can do this.
    NotTheOrganiser,
    /// Someone in the tournament has that name.
    NameTaken,
    /// A fault in the server, or a code that this version does not know.
    #[serde(other)]
    Other,
}

impl ErrorCode {
    /// The HTTP status that goes with it.
    pub const fn status(self) -> u16 {
        use ErrorCode::*;
        match self {
            NoToken => 401,
            NotAPlayer | NotYourTurn | CrossSite | FairPlay | NotTheOrganiser => 403,
            NotFound => 404,
            WrongMethod => 405,
            TooSlow => 408,
            StalePly | CellTaken | GameOver | NoOpenSeat | NoOffer | NotNow | NameTaken => 409,
            TooLarge => 413,
            Invalid => 422,
            TooFast | Busy => 429,
            Other => 500,
            Unavailable => 503,
        }
    }
}
