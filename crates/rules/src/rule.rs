use std::{fmt, str::FromStr};

use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::text::{UnknownWord, parse_word};

/// Whether a run longer than k wins.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    SerializeDisplay,
    DeserializeFromStr,
)]
#[non_exhaustive]
pub enum Rule {
    /// k or more in a row wins.
    #[default]
    Freestyle,
    /// Exactly k in a row wins; a longer run does not.
    Exact,
}

/// [`Rule`] without `#[non_exhaustive]`. Our own crates match on this, with no wildcard, so that a
/// new rule does not compile until each of them has handled it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleKind {
    /// [`Rule::Freestyle`].
    Freestyle,
    /// [`Rule::Exact`].
    Exact,
}

impl Rule {
    /// Every rule.
    pub const ALL: &'static [Rule] = &[Rule::Freestyle, Rule::Exact];

    /// The twin to match on.
    #[doc(hidden)]
    #[inline]
    pub const fn kind(self) -> RuleKind {
        match self {
            Rule::Freestyle => RuleKind::Freestyle,
            Rule::Exact => RuleKind::Exact,
        }
    }

    /// Whether an unbroken run of `length` marks wins a game of `k` in a row.
    #[inline]
    pub const fn wins(self, length: usize, k: usize) -> bool {
        match self {
            Rule::Freestyle => length >= k,
            Rule::Exact => length == k,
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Rule::Freestyle => "freestyle",
            Rule::Exact => "exact",
        })
    }
}

impl FromStr for Rule {
    type Err = UnknownWord;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse_word(text, "rule", Rule::ALL)
    }
}
