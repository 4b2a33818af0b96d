//! Who sits at a game: a person with a name, or the machine at a level.

use std::{fmt, str::FromStr};

use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::text::{UnknownWord, is_control, parse_word};

/// How well the machine plays: the fixed levels from weakest to strongest, and then `auto`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, SerializeDisplay, DeserializeFromStr,
)]
#[non_exhaustive]
pub enum Level {
    /// Any empty cell.
    Random,
    /// Takes a win, and otherwise plays loosely.
    Easy,
    /// Wins if it can, else blocks, else takes the best square.
    Medium,
    /// Looks a few moves ahead and errs rarely.
    Hard,
    /// Perfect where the game can be solved in time, and as strong as it can be elsewhere.
    Best,
    /// Follows its player, so that they score about half.
    Auto,
}

impl Level {
    /// Every fixed level, weakest first.
    pub const ALL: &'static [Level] =
        &[Level::Random, Level::Easy, Level::Medium, Level::Hard, Level::Best];
    /// What a menu offers: `auto`, and then [`Level::ALL`].
    #[doc(hidden)]
    pub const CHOICES: &'static [Level] =
        &[Level::Auto, Level::Random, Level::Easy, Level::Medium, Level::Hard, Level::Best];
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Level::Random => "random",
            Level::Easy => "easy",
            Level::Medium => "medium",
            Level::Hard => "hard",
            Level::Best => "best",
            Level::Auto => "auto",
        })
    }
}

impl FromStr for Level {
    type Err = UnknownWord;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let auto = parse_word(text, "level", &[Level::Auto]);
        auto.or_else(|_| parse_word(text, "level", Level::ALL).map_err(|error| error.or("auto")))
    }
}

/// A person's name: 1 to 40 characters in any script, with no control characters and no space at
/// either end.
#[derive(
    Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, SerializeDisplay, DeserializeFromStr,
)]
pub struct PlayerName(String);

/// Why a text is not a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NameError {
    /// There is nothing to see in it.
    #[error("a name cannot be blank")]
    Blank,
    /// It has more than [`PlayerName::MAX_CHARS`] characters.
    #[error("a name can have at most {} characters", PlayerName::MAX_CHARS)]
    TooLong,
    /// It holds a control character.
    #[error("a name cannot hold control characters")]
    Control,
}

impl PlayerName {
    /// The most characters in a name.
    pub const MAX_CHARS: usize = 40;

    /// Makes a name of any text by dropping control characters and cutting it to length. Returns
    /// `None` if nothing is left.
    pub fn lossy(text: &str) -> Option<PlayerName> {
        let spaced = text.chars().map(|c| if c.is_whitespace() { ' ' } else { c });
        let kept = spaced.filter(|&c| !is_control(c)).skip_while(|&c| c == ' ');
        kept.take(Self::MAX_CHARS).collect::<String>().parse().ok()
    }

    /// The name as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Spaces, joiners and fillers: fine inside a name, but they do not make one.
fn is_invisible(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{2064}')
        || matches!(c, '\u{2800}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

impl FromStr for PlayerName {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let name = text.trim();
        if name.chars().nth(Self::MAX_CHARS).is_some() {
            Err(NameError::TooLong)
        } else if name.chars().any(is_control) {
            Err(NameError::Control)
        } else if name.chars().all(is_invisible) {
            Err(NameError::Blank)
        } else {
            Ok(PlayerName(name.to_owned()))
        }
    }
}

impl fmt::Display for PlayerName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
