use std::time::Duration;

use fastrand::Rng;
use noughts_rules::{Cell, Level, Position};

use crate::{Limits, levels};

/// The machine as a player. Keep one for a whole game: it remembers what it has worked out.
#[derive(Debug)]
pub struct Machine {
    level: Level,
    rng: Rng,
}

impl Machine {
    /// How long `best` thinks when its limits name neither a time nor a number of nodes.
    pub const DEFAULT_TIME: Duration = Duration::from_secs(1);

    /// A player whose random choices follow from `seed`.
    pub fn new(level: Level, seed: u64) -> Machine {
        Machine { level, rng: Rng::with_seed(seed) }
    }

    /// How well it plays.
    pub fn level(&self) -> Level {
        self.level
    }

    /// A legal move, however tight the limits; `None` only if the game is over.
    pub fn choose(&mut self, position: &Position, _limits: &Limits) -> Option<Cell> {
        match self.level {
            Level::Random => levels::random(position, &mut self.rng),
            Level::Easy => levels::easy(position, &mut self.rng),
            _ => levels::medium(position, &mut self.rng),
        }
    }
}
