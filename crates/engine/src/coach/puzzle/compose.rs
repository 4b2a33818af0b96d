//! Finding puzzles in games between two fallible players.

use fastrand::Rng;
use noughts_rules::{Cell, Direction, Game, Mark, Position, Variant};

use super::{Difficulty, Examiner, Puzzle, PuzzleError};
use crate::Limits;
use crate::coach::{after, continued};
use crate::random::pick;
use crate::scratch_board::ScratchBoard;

/// The search ends, and the best so far must do, once it has looked at this many cells in all.
const CELLS: usize = 500_000;
/// The nodes for a first look at a question, and for a second. If that fails too, the position is
/// passed over.
const LOOKS: [u64; 2] = [100, 2_000];
/// The search also ends after this many second looks.
const SECOND_LOOKS: usize = 100;
/// Longer lines than this are never finished against an opponent who minds them at all.
const LONGEST_CONTESTED: usize = 7;
/// How many moves may be taken back when a side can win.
const TAKE_BACKS: [usize; 6] = [0, 1, 1, 1, 2, 4];

pub(in crate::coach) fn compose(
    variant: Variant,
    difficulty: Difficulty,
    seed: u64,
    limits: &Limits,
) -> Result<Puzzle, PuzzleError> {
    let shape = variant.shape;
    let wanted = difficulty.moves(shape);
    let mut composer = Composer { examiner: Examiner::new(limits), second_looks: 0 };
    let mut players = Players { rng: Rng::with_seed(seed), care: 0 };
    let mut game = Game::from(variant);
    let mut hardest: Option<Puzzle> = None;
    // With fewer marks nearly any move wins in the end, and with more the board is a clutter.
    let marks =
        if shape.k() <= 3 { 0 } else { (2 * shape.k()).min(shape.area() / 2) }..10 * shape.k();
    for _ in 0..CELLS / shape.area().max(50) {
        let next = players.next_move(game.position()).filter(|_| game.ply() < marks.end);
        if next.is_none_or(|cell| game.play(cell).is_err()) {
            game = Game::from(variant);
        }
        if let Some(moves) = composer.quickest_win(game.position(), *wanted.end()) {
            if hardest.as_ref().is_none_or(|it| moves > it.wins_in)
                && marks.contains(&game.ply())
                && composer.is_a_choice(game.position(), moves)
            {
                hardest = Puzzle::resume(continued(&game, &[]), moves);
            }
            // Taking most blunders back keeps the game tense until one is punished slowly enough.
            game.rewind(pick(&mut players.rng, TAKE_BACKS).unwrap_or(0));
        }
        composer.examiner.check()?;
        if hardest.as_ref().is_some_and(|it| wanted.contains(&it.wins_in))
            || composer.second_looks >= SECOND_LOOKS
        {
            break;
        }
    }
    hardest.ok_or(PuzzleError::NoneFound(shape))
}

struct Composer {
    examiner: Examiner,
    second_looks: usize,
}

impl Composer {
    fn wins_in(&mut self, position: &Position, moves: usize) -> Option<bool> {
        let mover = Mark::after(position.ply());
        let mut look = |nodes| self.examiner.wins_in(position, mover, moves, nodes);
        match look(LOOKS[0]) {
            None => {
                self.second_looks += 1;
                look(LOOKS[1])
            }
            answer => answer,
        }
    }

    /// The exact number of moves in which the mover wins, if it is at most `most`.
    fn quickest_win(&mut self, position: &Position, most: usize) -> Option<usize> {
        for moves in 1..=most {
            match self.wins_in(position, moves) {
                Some(true) => return Some(moves),
                Some(false) => {}
                None => break,
            }
        }
        None
    }

    /// Whether there is something to find: the first move is not a forced block, and there is a
    /// move after which the win is no longer there in time.
    fn is_a_choice(&mut self, position: &Position, moves: usize) -> bool {
        let mover = Mark::after(position.ply());
        if moves == 1 {
            return position.legal_moves().any(|cell| !position.wins_at(cell, mover));
        }
        let mut tries = position.legal_moves().flat_map(|cell| after(position, cell));
        ScratchBoard::of(position).threats(mover.other()).is_empty()
            && tries.any(|tried| {
                let mut replies = tried.legal_moves().flat_map(|cell| after(&tried, cell));
                replies.any(|replied| {
                    self.second_looks < SECOND_LOOKS
                        && self.wins_in(&replied, moves - 1) == Some(false)
                })
            })
    }
}

/// Both sides of a game. They build lines, and mind each other's more in some games than in others.
struct Players {
    rng: Rng,
    /// How much spoiling counts, where building counts 4.
    care: u64,
}

impl Players {
    fn next_move(&mut self, position: &Position) -> Option<Cell> {
        let (shape, mover) = (position.shape(), position.to_move()?);
        if position.ply() == 0 && shape.k() <= LONGEST_CONTESTED {
            self.care = self.rng.u64(0..=5);
        }
        let board = ScratchBoard::of(position);
        let mut promise = vec![1; shape.area()];
        for (mark, weight) in [(mover, 4), (mover.other(), self.care)] {
            let starts =
                shape.cells().flat_map(|cell| Direction::ALL.map(|direction| (cell, direction)));
            for line in starts.flat_map(|(cell, direction)| board.line(cell, direction, mark)) {
                let worth = weight * 3u64.pow(line.held as u32);
                board.cells_of(line).for_each(|cell| promise[shape.index(cell)] += worth);
            }
        }
        // A small board has few games, so it takes more chance to vary them.
        let least = if shape.area() <= 25 { 1 } else { 40 };
        position
            .legal_moves()
            .max_by_key(|&cell| promise[shape.index(cell)] * self.rng.u64(least..=100))
    }
}
