use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::text::{UnknownWord, parse_word};

/// One of the two sides. It is shown as `X` or `O`, and is `"x"` or `"o"` in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    /// Moves first.
    X,
    /// Moves second.
    O,
}

impl Mark {
    /// Both marks, in the order of play.
    pub const BOTH: [Mark; 2] = [Mark::X, Mark::O];

    /// The opponent.
    #[must_use]
    #[inline]
    pub const fn other(self) -> Mark {
        match self {
            Mark::X => Mark::O,
            Mark::O => Mark::X,
        }
    }

    /// The side whose turn it is after `ply` moves.
    #[inline]
    pub const fn after(ply: usize) -> Mark {
        if ply.is_multiple_of(2) { Mark::X } else { Mark::O }
    }

    /// 0 for X and 1 for O, to index a pair.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Mark::X => "X",
            Mark::O => "O",
        })
    }
}

impl FromStr for Mark {
    type Err = UnknownWord;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse_word(text, "mark", &Mark::BOTH)
    }
}
