use std::str::FromStr;

use noughts_rules::record::Record;
use noughts_rules::{Level, Mark, PlayerName, printable};
use serde::{Deserialize, Serialize};

/// Who plays one side. As text it is `human` or a level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Player {
    /// Someone at the keyboard, who need not give a name.
    Person(Option<PlayerName>),
    /// The machine.
    Machine(Level),
}

/// A word that names no player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0}' is not a player; use human, random, easy, medium, hard or best")]
pub struct UnknownPlayer(String);

impl Player {
    /// The machine's level, or `None` for a person.
    pub fn level(&self) -> Option<Level> {
        match self {
            Player::Person(_) => None,
            Player::Machine(level) => Some(*level),
        }
    }

    /// Gives `name` to a person who has none. The machine takes no name.
    #[must_use]
    pub fn or_named(self, name: Option<PlayerName>) -> Player {
        match self {
            Player::Person(None) => Player::Person(name),
            other => other,
        }
    }

    /// What a record calls the machine.
    pub(super) fn machine_name(level: Level) -> String {
        format!("The machine ({level})")
    }

    /// Who played `mark`, according to `record`.
    pub(crate) fn recorded(record: &Record, mark: Mark) -> Player {
        let name = record.name(mark);
        let is_named =
            |&&level: &&Level| name.is_some_and(|n| n.as_str() == Player::machine_name(level));
        let level = Level::ALL.iter().find(is_named);
        level.map_or_else(|| Player::Person(name.cloned()), |&level| Player::Machine(level))
    }

    pub(crate) fn is_person(&self) -> bool {
        self.level().is_none()
    }
}

impl FromStr for Player {
    type Err = UnknownPlayer;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.trim().eq_ignore_ascii_case("human") {
            return Ok(Player::Person(None));
        }
        text.parse().map(Player::Machine).map_err(|_| UnknownPlayer(printable(text)))
    }
}
