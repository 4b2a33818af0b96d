use std::time::Duration;
use std::{fmt, str::FromStr};

use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::duration::{duration_text, parse_duration};
use crate::text::excerpt;

/// The time that each side starts with, and what it gains after each of its moves. As text it is
/// `5m+3s`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, SerializeDisplay, DeserializeFromStr,
)]
pub struct TimeControl {
    base_ms: u64,
    increment_ms: u64,
}

/// Why a text or two durations are no clock.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TimeControlError {
    /// The text is not two durations with a plus between them.
    #[error("'{0}' is not a clock; give the time for each side and the gain a move, as in 5m+3s")]
    Malformed(String),
    /// The base time is under a millisecond.
    #[error("a clock must start with some time on it, as in 5m+3s")]
    NoTime,
    /// One of the two is over [`TimeControl::LONGEST`].
    #[error("a clock's time and its gain can each be at most 30d")]
    TooLong,
}

impl TimeControl {
    /// The longest base time or increment: 30 days.
    pub const LONGEST: Duration = Duration::from_secs(30 * 24 * 3600);

    /// Both are kept to the millisecond.
    pub fn new(base: Duration, increment: Duration) -> Result<TimeControl, TimeControlError> {
        if base.max(increment) > Self::LONGEST {
            return Err(TimeControlError::TooLong);
        }
        match [base, increment].map(|time| time.as_millis() as u64) {
            [0, _] => Err(TimeControlError::NoTime),
            [base_ms, increment_ms] => Ok(TimeControl { base_ms, increment_ms }),
        }
    }

    /// The time that each side starts with.
    pub const fn base(self) -> Duration {
        Duration::from_millis(self.base_ms)
    }

    /// What a side gains after each of its moves.
    pub const fn increment(self) -> Duration {
        Duration::from_millis(self.increment_ms)
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}+{}", duration_text(self.base_ms), duration_text(self.increment_ms)))
    }
}

impl FromStr for TimeControl {
    type Err = TimeControlError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.split_once('+').map(|(a, b)| (parse_duration(a), parse_duration(b)));
        match parts {
            Some((Ok(base), Ok(increment))) => TimeControl::new(base, increment),
            _ => Err(TimeControlError::Malformed(excerpt(text))),
        }
    }
}
