use noughts_engine::coach::{Difficulty, Exercise, today};
use noughts_rules::{Rule, Shape, Variant};

/// Which puzzles to set.
#[derive(Clone, Copy, Debug)]
pub struct Puzzles {
    variant: Variant,
    difficulty: Difficulty,
    daily: bool,
}

impl Puzzles {
    /// An endless supply for one board.
    pub fn new(shape: Shape, rule: Rule, difficulty: Difficulty) -> Puzzles {
        Puzzles { variant: Variant::new(shape, rule), difficulty, daily: false }
    }

    /// Whether to begin with today's puzzle, which is the same for everyone and has its own board.
    #[must_use]
    pub fn with_daily(self, daily: bool) -> Puzzles {
        Puzzles { daily, ..self }
    }

    pub(crate) fn first(self, seed: u64) -> Exercise {
        match self.daily {
            true => Exercise::Daily(today()),
            false => Exercise::Win(self.variant, self.difficulty, seed),
        }
    }
}
