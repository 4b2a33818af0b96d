//! The levels below `best`.

use std::cmp::Reverse;

use fastrand::Rng;
use noughts_rules::{Cell, Direction, Mark, Position, Shape};

use crate::Limits;
use crate::random::{pick, shuffle};
use crate::scratch_board::ScratchBoard;
use crate::search::{Goal, Search};

/// How often `easy` notices that it is about to lose.
const EASY_BLOCKS: f32 = 0.3;
/// How many moves ahead `hard` looks.
const HARD_DEPTH: usize = 3;
/// How often `hard` does not look ahead, and plays as `medium` does.
const HARD_LAPSES: f32 = 0.15;
/// Bounds the forcing lines that `hard` follows.
const HARD_NODES: u64 = 2_000;
/// Centre, corners, edges: the cells 5, 1, 3, 7, 9, 2, 4, 6, 8.
const CLASSIC_ORDER: [usize; 9] = [4, 0, 2, 6, 8, 1, 3, 5, 7];

pub(crate) fn random(position: &Position, rng: &mut Rng) -> Option<Cell> {
    pick(rng, position.legal_moves())
}

/// Takes a win, blocks now and then, and otherwise plays somewhere beside one of its marks.
pub(crate) fn easy(position: &Position, rng: &mut Rng) -> Option<Cell> {
    let mark = position.to_move()?;
    let shape = position.shape();
    let beside_own = |&cell: &Cell| {
        let around =
            Direction::ALL.into_iter().flat_map(|d| [-1, 1].map(|n| shape.step(cell, d, n)));
        around.flatten().any(|neighbour| position.get(neighbour) == Some(mark))
    };
    winning_cell(position, mark)
        .or_else(|| winning_cell(position, mark.other()).filter(|_| rng.f32() < EASY_BLOCKS))
        .or_else(|| pick(rng, position.legal_moves().filter(beside_own)))
        .or_else(|| random(position, rng))
}

/// Wins, else blocks, else takes the best square.
pub(crate) fn medium(position: &Position, rng: &mut Rng) -> Option<Cell> {
    let mark = position.to_move()?;
    winning_cell(position, mark)
        .or_else(|| winning_cell(position, mark.other()))
        .or_else(|| best_square(position, mark, rng))
}

/// Looks a few moves ahead, but now and then forgets to.
pub(crate) fn hard(
    position: &Position,
    limits: &Limits,
    search: &mut Search,
    rng: &mut Rng,
) -> Option<Cell> {
    if rng.f32() < HARD_LAPSES {
        return medium(position, rng);
    }
    let goal =
        Goal { max_depth: HARD_DEPTH, move_only: true, seed: rng.u64(..), ..Goal::default() };
    let limits = limits.clone().with_threads(1).with_nodes(HARD_NODES);
    search.run(position, &goal, &limits, &mut |_| {}).best()
}

pub(crate) fn winning_cell(position: &Position, mark: Mark) -> Option<Cell> {
    position.legal_moves().find(|&cell| position.wins_at(cell, mark))
}

fn best_square(position: &Position, mark: Mark, rng: &mut Rng) -> Option<Cell> {
    let shape = position.shape();
    if shape == Shape::CLASSIC {
        let mut cells = CLASSIC_ORDER.into_iter().flat_map(|index| shape.cell_at(index));
        return cells.find(|&cell| position.get(cell).is_none());
    }
    let mut cells: Vec<Cell> = position.legal_moves().collect();
    shuffle(rng, &mut cells);
    let off_centre = |cell: Cell| {
        let centre = shape.centre();
        cell.column().abs_diff(centre.column()) + cell.row().abs_diff(centre.row())
    };
    let promise = promise(position, mark, true);
    cells.into_iter().max_by_key(|&cell| (promise[shape.index(cell)], Reverse(off_centre(cell))))
}

/// Adds up the lines through each cell that could still win. Each mark in a line makes it worth
/// four times as much, and building counts for more than spoiling, if that counts at all.
pub(crate) fn promise(position: &Position, mark: Mark, spoils: bool) -> Vec<u64> {
    ScratchBoard::of(position).promise(|owner, held| match held {
        _ if owner == mark => 3 << (2 * held),
        1.. if spoils => 2 << (2 * held),
        _ => 0,
    })
}

/// The legal moves, the most promising first.
pub(crate) fn by_promise(position: &Position) -> Vec<Cell> {
    let promise = promise(position, position.mover(), true);
    let mut cells: Vec<Cell> = position.legal_moves().collect();
    cells.sort_by_key(|&cell| Reverse(promise[position.shape().index(cell)]));
    cells
}
