use std::{fmt, str::FromStr};

use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::Mark;
use crate::text::{UnknownWord, parse_word};

/// Which runs win.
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
    /// Five in a row, for k = 5 only. X needs exactly five, and may not commit a
    /// [`Foul`](crate::Foul). O wins with five or more.
    Renju,
    /// Exactly k in a row wins, unless the opponent holds the cells just past both of its ends.
    Caro,
}

/// [`Rule`] without `#[non_exhaustive]`. Our own crates match on this, with no wildcard, so that a
/// new rule does not compile until each of them has handled it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleKind {
    /// [`Rule::Freestyle`].
    Freestyle,
    /// [`Rule::Exact`].
    Exact,
    /// [`Rule::Renju`].
    Renju,
    /// [`Rule::Caro`].
    Caro,
}

impl Rule {
    /// Every rule.
    pub const ALL: &'static [Rule] = &[Rule::Freestyle, Rule::Exact, Rule::Renju, Rule::Caro];

    /// The twin to match on.
    #[doc(hidden)]
    #[inline]
    pub const fn kind(self) -> RuleKind {
        match self {
            Rule::Freestyle => RuleKind::Freestyle,
            Rule::Exact => RuleKind::Exact,
            Rule::Renju => RuleKind::Renju,
            Rule::Caro => RuleKind::Caro,
        }
    }

    /// Whether an unbroken run of `length` marks of X's, with nothing at its ends, wins a game of
    /// `k` in a row.
    #[inline]
    pub const fn wins(self, length: usize, k: usize) -> bool {
        length == k || (length > k && self.overline_wins(Mark::X))
    }

    /// Whether a run longer than k wins for `mark`.
    #[inline]
    pub(crate) const fn overline_wins(self, mark: Mark) -> bool {
        match self {
            Rule::Freestyle => true,
            Rule::Renju => matches!(mark, Mark::O),
            Rule::Exact | Rule::Caro => false,
        }
    }

    /// Whether the opponent's marks at both ends of a run keep it from winning.
    #[inline]
    pub(crate) const fn can_be_shut_in(self) -> bool {
        match self {
            Rule::Caro => true,
            Rule::Freestyle | Rule::Exact | Rule::Renju => false,
        }
    }

    /// Whether some empty cells can be forbidden to `mark`.
    #[inline]
    pub(crate) const fn has_fouls(self, mark: Mark) -> bool {
        match self {
            Rule::Renju => matches!(mark, Mark::X),
            Rule::Freestyle | Rule::Exact | Rule::Caro => false,
        }
    }

    /// The number that Gomocup's protocol and referees give this rule.
    #[doc(hidden)]
    pub const fn gomocup_number(self) -> i64 {
        match self {
            Rule::Freestyle => 0,
            Rule::Exact => 1,
            Rule::Renju => 4,
            Rule::Caro => 9,
        }
    }

    /// The rule of a [Gomocup number](Rule::gomocup_number).
    #[doc(hidden)]
    pub fn from_gomocup_number(number: i64) -> Option<Rule> {
        Rule::ALL.iter().copied().find(|rule| rule.gomocup_number() == number)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Rule::Freestyle => "freestyle",
            Rule::Exact => "exact",
            Rule::Renju => "renju",
            Rule::Caro => "caro",
        })
    }
}

impl FromStr for Rule {
    type Err = UnknownWord;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse_word(text, "rule", Rule::ALL)
    }
}
