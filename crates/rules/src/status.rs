use std::{fmt, str::FromStr};

use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::Mark;
use crate::text::{UnknownWord, parse_word};

/// How a game ends. As text it is `x`, `o` or `draw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, SerializeDisplay, DeserializeFromStr)]
pub enum Outcome {
    /// This side makes a line.
    Win(Mark),
    /// Nobody makes a line.
    Draw,
}

/// Where a game stands. As text it is `playing`, `x`, `o` or `draw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, SerializeDisplay, DeserializeFromStr)]
pub enum Status {
    /// There are moves left to make.
    Playing,
    /// This side has won.
    Won(Mark),
    /// There is no line, and no cell left that the side to move may take.
    Draw,
}

impl Status {
    /// How the game ended, if it has.
    pub const fn outcome(self) -> Option<Outcome> {
        match self {
            Status::Playing => None,
            Status::Won(mark) => Some(Outcome::Win(mark)),
            Status::Draw => Some(Outcome::Draw),
        }
    }

    /// Whether the game has ended.
    #[inline]
    pub const fn is_over(self) -> bool {
        !matches!(self, Status::Playing)
    }
}

impl From<Outcome> for Status {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Win(mark) => Status::Won(mark),
            Outcome::Draw => Status::Draw,
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Status::Playing => "playing",
            Status::Won(Mark::X) => "x",
            Status::Won(Mark::O) => "o",
            Status::Draw => "draw",
        })
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Status::from(*self).fmt(f)
    }
}

impl FromStr for Status {
    type Err = UnknownWord;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let all = [Status::Playing, Status::Won(Mark::X), Status::Won(Mark::O), Status::Draw];
        parse_word(text, "status", &all)
    }
}

impl FromStr for Outcome {
    type Err = UnknownWord;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse_word(text, "result", &[Outcome::Win(Mark::X), Outcome::Win(Mark::O), Outcome::Draw])
    }
}
