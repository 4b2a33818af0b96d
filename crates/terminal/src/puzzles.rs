use std::time::{SystemTime, UNIX_EPOCH};

use noughts_engine::Stop;
use noughts_engine::coach::{Answer, Difficulty, Puzzle, PuzzleError};
use noughts_rules::{Cell, Game, Rule, Shape};

/// Which puzzles to set.
#[derive(Clone, Copy, Debug)]
pub struct Puzzles {
    pub(crate) shape: Shape,
    pub(crate) rule: Rule,
    pub(crate) difficulty: Difficulty,
    pub(crate) daily: bool,
}

impl Puzzles {
    /// An endless supply for one board.
    pub fn new(shape: Shape, rule: Rule, difficulty: Difficulty) -> Puzzles {
        Puzzles { shape, rule, difficulty, daily: false }
    }

    /// Whether to begin with today's puzzle, which is the same for everyone and has its own board.
    #[must_use]
    pub fn with_daily(self, daily: bool) -> Puzzles {
        Puzzles { daily, ..self }
    }

    pub(crate) fn make(self, seed: u64, stop: &Stop) -> Result<Puzzle, PuzzleError> {
        if !self.daily {
            return Puzzle::generate(self.shape, self.rule, self.difficulty, seed, stop);
        }
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        Puzzle::daily(now.as_secs() / (24 * 3600), stop)
    }

    /// More puzzles on the board of `puzzle`.
    pub(crate) fn after(self, puzzle: &Puzzle) -> Puzzles {
        Puzzles::new(puzzle.game().shape(), puzzle.game().rule(), self.difficulty)
    }
}

/// `game` with `cell` and the replies to it played.
pub(crate) fn answered(game: &Game, cell: Cell, answer: &Answer) -> Game {
    continued(game, [cell].into_iter().chain(answer.replies.iter().copied()))
}

/// `game` with `line` played from its cursor, and with no other lines.
pub(crate) fn continued(game: &Game, line: impl IntoIterator<Item = Cell>) -> Game {
    let mut longer = Game::new(game.shape(), game.rule());
    let _ = game.moves().iter().copied().chain(line).try_for_each(|c| longer.play(c).map(drop));
    longer
}
