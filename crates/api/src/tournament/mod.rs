//! The messages about tournaments.

mod answers;
mod requests;
mod wording;

use std::{fmt, str::FromStr};

pub use answers::{Entry, Fixture, Pairing, Place, Standing, Tournament};
pub use noughts_play::tournament::{Stage, System};
#[doc(hidden)]
pub use requests::Instruction;
pub use requests::{AddLevel, NewTournament, Rename, SetResult};

use crate::{ErrorCode, GameId, Refusal};

/// The name of a tournament in links. It has the form of a game's.
pub type TournamentId = GameId;

const CODE_LENGTH: usize = 6;

/// An id, or the short code that people type in its place.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum IdOrCode {
    /// From a link.
    Id(TournamentId),
    /// As [`code_of`] writes it.
    Code(String),
}

/// The code of the tournament `id`. A server gives no two tournaments the same.
#[doc(hidden)]
pub fn code_of(id: TournamentId) -> String {
    id.as_str()[..CODE_LENGTH].to_ascii_uppercase()
}

/// What is said of an id or a code that leads nowhere.
#[doc(hidden)]
pub fn no_such_tournament() -> Refusal {
    Refusal::new(ErrorCode::NotFound, "there is no such tournament; check the code or the link")
}

impl FromStr for IdOrCode {
    type Err = Refusal;

    /// A code has no I, L or O, so each is taken for the digit that it looks like.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = |c: char| match c.to_ascii_uppercase() {
            'O' => '0',
            'I' | 'L' => '1',
            other => other,
        };
        let code: String =
            text.chars().filter(|&c| !c.is_whitespace() && c != '-').map(read).collect();
        if code.len() == CODE_LENGTH && code.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return Ok(IdOrCode::Code(code));
        }
        text.parse().map(IdOrCode::Id).map_err(|_| no_such_tournament())
    }
}

impl fmt::Display for IdOrCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            IdOrCode::Id(id) => id.fmt(f),
            IdOrCode::Code(code) => code.fmt(f),
        }
    }
}

#[doc(hidden)]
impl From<noughts_play::tournament::TournamentError> for Refusal {
    fn from(error: noughts_play::tournament::TournamentError) -> Refusal {
        use noughts_play::tournament::TournamentError::*;
        let code = match error {
            Full | TooManyLevels => ErrorCode::NoOpenSeat,
            NameTaken(_) => ErrorCode::NameTaken,
            Auto | NoSuchPlayer(_) => ErrorCode::Invalid,
            Joined(_) | TooFew | NotStarted | Over => ErrorCode::NotNow,
        };
        Refusal::new(code, error)
    }
}
