//! The levels below `best`.

use fastrand::Rng;
use noughts_rules::{Cell, Direction, Mark, Position, Shape};

use crate::Limits;
use crate::random::{pick, shuffle};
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

fn winning_cell(position: &Position, mark: Mark) -> Option<Cell> {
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
    cells.into_iter().max_by_key(|&c| (promise(position, c, mark), usize::MAX - off_centre(c)))
}

/// Adds up the lines of k cells through `cell` that one side could still fill. Each mark in a
/// line makes it worth four times as much, and building counts for more than spoiling.
fn promise(position: &Position, cell: Cell, mark: Mark) -> u64 {
    let shape = position.shape();
    let k = shape.k() as isize;
    let mut total = 0;
    for direction in Direction::ALL {
        for start in 1 - k..=0 {
            let counts = (start..start + k).try_fold([0, 0], |mut counts, steps| {
                if let Some(held) = position.get(shape.step(cell, direction, steps)?) {
                    counts[usize::from(held != mark)] += 1;
                }
                Some(counts)
            });
            total += match counts {
                Some([own, 0]) => 3 << (2 * own),
                Some([0, theirs]) => 2 << (2 * theirs),
                _ => 0,
            };
        }
    }
    total
}
