use std::{fmt, str::FromStr};

use serde_with::{DeserializeFromStr, SerializeDisplay};

/// Digits and lower-case letters, without the four that are easily misread.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";

/// The name of a served game: 20 letters and digits, which hold 100 random bits.
#[derive(
    Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, SerializeDisplay, DeserializeFromStr,
)]
pub struct GameId([u8; GameId::LENGTH]);

/// A text that does not have the form of a [`GameId`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("that is not the id of a game; check that the whole link was copied")]
#[non_exhaustive]
pub struct GameIdError;

impl GameId {
    /// The number of characters in an id.
    pub const LENGTH: usize = 20;

    /// Makes each character from five bits of one random byte.
    pub fn from_random(bytes: [u8; GameId::LENGTH]) -> GameId {
        GameId(bytes.map(|byte| ALPHABET[usize::from(byte) % ALPHABET.len()]))
    }

    /// The id as text.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).expect("an id holds only ASCII")
    }
}

impl FromStr for GameId {
    type Err = GameIdError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let bytes = <[u8; GameId::LENGTH]>::try_from(text.as_bytes()).map_err(|_| GameIdError)?;
        let bytes = bytes.map(|byte| byte.to_ascii_lowercase());
        bytes.iter().all(|byte| ALPHABET.contains(byte)).then_some(GameId(bytes)).ok_or(GameIdError)
    }
}

impl TryFrom<String> for GameId {
    type Error = GameIdError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<GameId> for String {
    fn from(id: GameId) -> String {
        id.as_str().to_owned()
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
