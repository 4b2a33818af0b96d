use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use noughts_engine::Stop;
use noughts_rules::Level;

use super::LaunchError;
use super::mover::Mover;

/// Who makes the moves. As text it is a level, the path of a program, or a command line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Player {
    /// The machine, in this process.
    Level(Level),
    /// A program that speaks the Gomocup protocol.
    Program {
        /// What to run. No shell is involved.
        program: String,
        /// Its arguments.
        arguments: Vec<String>,
    },
}

/// A text that is neither a level nor a command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "give a level (random, easy, medium, hard, best or auto), or a command with its quotes closed"
)]
#[non_exhaustive]
pub struct PlayerError;

impl FromStr for Player {
    type Err = PlayerError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Ok(level) = text.parse() {
            return Ok(Player::Level(level));
        }
        // A whole path needs no quotes, and means the file even if it has no folder in it.
        if Path::new(text).is_file() {
            let is_bare = !text.contains(std::path::is_separator);
            let program = if is_bare { format!("./{text}") } else { text.to_owned() };
            return Ok(Player::Program { program, arguments: Vec::new() });
        }
        let text = if cfg!(windows) { text.replace('\\', "\\\\") } else { text.to_owned() };
        let mut words = shlex::split(&text).ok_or(PlayerError)?.into_iter();
        Ok(Player::Program {
            program: words.next().ok_or(PlayerError)?,
            arguments: words.collect(),
        })
    }
}

/// A player, and what it may spend on each move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Contestant {
    /// Who plays.
    pub player: Player,
    /// How soon a move is due.
    pub time: Duration,
    /// How many positions it may visit. A program is asked by `INFO max_node`, and may not obey.
    pub nodes: Option<u64>,
    /// How many threads it may use.
    pub threads: usize,
    /// How many megabytes it may use.
    pub memory_mb: usize,
    /// What to call it, in place of its level or command.
    pub label: Option<String>,
}

impl Contestant {
    /// The time for a move, unless it is changed.
    pub const DEFAULT_TIME: Duration = Duration::from_millis(300);

    /// A contestant with one thread and 256 MB.
    pub fn new(player: Player) -> Contestant {
        Contestant {
            player,
            time: Self::DEFAULT_TIME,
            nodes: None,
            threads: 1,
            memory_mb: 256,
            label: None,
        }
    }

    /// Fails if it is a program that cannot be started.
    #[doc(hidden)]
    pub fn try_launch(&self) -> Result<(), LaunchError> {
        Mover::new(self, Duration::ZERO, &Stop::default()).launch(0)
    }

    /// The label, or else the level, or the program's file name with its arguments.
    pub fn name(&self) -> String {
        match (&self.label, &self.player) {
            (Some(label), _) => noughts_rules::printable(label),
            (_, Player::Level(level)) => level.to_string(),
            (_, Player::Program { program, arguments }) => {
                let words = std::iter::once(program).chain(arguments).map(|word| {
                    Path::new(word).file_name().map_or(word.into(), |name| name.to_string_lossy())
                });
                noughts_rules::printable(&words.collect::<Vec<_>>().join(" "))
            }
        }
    }
}
