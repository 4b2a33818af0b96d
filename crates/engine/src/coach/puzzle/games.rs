//! Games between two fallible players, in which puzzles are found.

use fastrand::Rng;
use noughts_rules::{Cell, Game, Position};

use crate::random::pick;
use crate::scratch_board::ScratchBoard;

/// Longer lines than this are never finished against an opponent who minds them at all.
const LONGEST_CONTESTED: usize = 7;
/// How many moves may be taken back when a side can win.
const TAKE_BACKS: [usize; 6] = [0, 1, 1, 1, 2, 4];

/// Both sides of a game. They build lines, and mind each other's more in some games than in others.
pub(super) struct Players {
    rng: Rng,
    /// How much spoiling counts, where building counts 4.
    care: u64,
}

impl Players {
    pub(super) fn new(seed: u64) -> Players {
        Players { rng: Rng::with_seed(seed), care: 0 }
    }

    /// Plays a move, or starts again if the game is over or has `most_marks`.
    pub(super) fn advance(&mut self, game: &mut Game, most_marks: usize) {
        let next = self.next_move(game.position()).filter(|_| game.ply() < most_marks);
        if next.is_none_or(|cell| game.play(cell).is_err()) {
            *game = Game::from(game.variant());
        }
    }

    /// Taking most blunders back keeps the game tense until one is punished slowly enough.
    pub(super) fn regret(&mut self, game: &mut Game) {
        game.rewind(pick(&mut self.rng, TAKE_BACKS).unwrap_or(0));
    }

    fn next_move(&mut self, position: &Position) -> Option<Cell> {
        let (shape, mover) = (position.shape(), position.to_move()?);
        if position.ply() == 0 && shape.k() <= LONGEST_CONTESTED {
            self.care = self.rng.u64(0..=5);
        }
        let weight = |mark| if mark == mover { 4 } else { self.care };
        let promise =
            ScratchBoard::of(position).promise(|mark, held| weight(mark) * 3u64.pow(held as u32));
        // A small board has few games, so it takes more chance to vary them.
        let (least, base) = if shape.area() <= 25 { (1, 30) } else { (40, 1) };
        position
            .legal_moves()
            .max_by_key(|&cell| (base + promise[shape.index(cell)]) * self.rng.u64(least..=100))
    }
}
