//! Finding puzzles in games between two careless players.

use fastrand::Rng;
use noughts_rules::{Cell, Direction, Game, Mark, Position, Rule, Shape};

use super::{Difficulty, Puzzle, PuzzleError, limits};
use crate::Stop;
use crate::coach::after;
use crate::coach::sketch::Sketch;
use crate::solver::{Solver, Within};

/// How many positions are looked at before the best so far must do.
const POSITIONS: usize = 1_500;
/// The most nodes for one question. A position that needs more is passed over.
const NODES: u64 = 3_000;

pub(super) fn compose(
    shape: Shape,
    rule: Rule,
    difficulty: Difficulty,
    seed: u64,
    stop: &Stop,
) -> Result<Puzzle, PuzzleError> {
    let wanted = difficulty.moves(shape);
    let mut composer = Composer { solver: Solver::new(), stop };
    let mut players = Players { rng: Rng::with_seed(seed), care: 0 };
    let mut game = Game::new(shape, rule);
    let mut hardest: Option<Puzzle> = None;
    for _ in 0..POSITIONS {
        if players.next_move(game.position()).is_none_or(|cell| game.play(cell).is_err()) {
            game = Game::new(shape, rule);
        }
        let wins_in = composer.quickest_win(game.position(), *wanted.end());
        let is_harder = |&moves: &usize| hardest.as_ref().is_none_or(|it| moves > it.wins_in);
        if let Some(moves) = wins_in.filter(is_harder)
            && composer.is_a_choice(game.position(), moves)
        {
            hardest = Puzzle::resume(game.clone(), moves);
        }
        if stop.is_stopped() {
            return Err(PuzzleError::Stopped);
        }
        if hardest.as_ref().is_some_and(|it| wanted.contains(&it.wins_in)) {
            break;
        }
    }
    hardest.ok_or(PuzzleError::NoneFound(shape))
}

struct Composer<'a> {
    solver: Solver,
    stop: &'a Stop,
}

impl Composer<'_> {
    fn wins_in(&mut self, position: &Position, moves: usize) -> Within {
        self.solver.wins_within(position, 2 * moves - 1, &limits(NODES, self.stop))
    }

    /// The exact number of moves in which the mover wins, if it is at most `most`.
    fn quickest_win(&mut self, position: &Position, most: usize) -> Option<usize> {
        for moves in 1..=most {
            match self.wins_in(position, moves) {
                Within::Yes(_) => return Some(moves),
                Within::No => {}
                Within::Unknown => break,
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
        Sketch::of(position).threats(mover.other()).is_empty()
            && tries.any(|tried| {
                let mut replies = tried.legal_moves().flat_map(|cell| after(&tried, cell));
                replies.any(|replied| self.wins_in(&replied, moves - 1) == Within::No)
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
        if position.ply() == 0 {
            self.care = self.rng.u64(0..=5);
        }
        let board = Sketch::of(position);
        let mut promise = vec![1; shape.area()];
        for (mark, weight) in [(mover, 4), (mover.other(), self.care)] {
            let starts =
                shape.cells().flat_map(|cell| Direction::ALL.map(|direction| (cell, direction)));
            for stretch in starts.flat_map(|(cell, direction)| board.stretch(cell, direction, mark))
            {
                let worth = weight * 3u64.pow(stretch.held as u32);
                board.cells_of(stretch).for_each(|cell| promise[shape.index(cell)] += worth);
            }
        }
        // A small board has few games, so it takes more chance to vary them.
        let least = if shape.area() <= 25 { 1 } else { 40 };
        position
            .legal_moves()
            .max_by_key(|&cell| promise[shape.index(cell)] * self.rng.u64(least..=100))
    }
}
