use std::str::FromStr;

use noughts_rules::record::Record;
use noughts_rules::{Level, Mark, PlayerName, printable};
use serde::{Deserialize, Serialize};

pub(crate) const MACHINE: &str = "The machine";

/// Who plays one side. As text it is `human` or a level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Player {
    /// A person, who need not give a name.
    Person(Option<PlayerName>),
    /// The machine.
    Machine(Level),
}

/// A word that names no player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0}' is not a player; use human, random, easy, medium, hard or best, or auto")]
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

    /// What a record calls this player.
    #[doc(hidden)]
    pub fn recorded_name(&self) -> Option<PlayerName> {
        match self {
            Player::Person(name) => name.clone(),
            Player::Machine(level) => format!("{MACHINE} ({level})").parse().ok(),
        }
    }

    /// Who played `mark`, according to `record`.
    #[doc(hidden)]
    pub fn recorded(record: &Record, mark: Mark) -> Player {
        let name = record.name(mark).cloned();
        let mut machines = Level::CHOICES.iter().map(|&level| Player::Machine(level));
        machines.find(|machine| machine.recorded_name() == name).unwrap_or(Player::Person(name))
    }

    /// Whether this is not the machine.
    #[doc(hidden)]
    pub fn is_person(&self) -> bool {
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
