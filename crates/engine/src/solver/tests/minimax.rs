//! Random small positions, valued by plain minimax.

use std::collections::HashMap;

use fastrand::Rng;
use noughts_rules::{Cell, Mark, Position, Rule, Shape, Status};

use crate::solver::{Distance, Value};

/// The winner and the plies to the end, or `None` for a draw.
pub(super) type Truth = Option<(Mark, usize)>;

/// Minimax with a memory and no pruning at all.
#[derive(Default)]
struct Minimax(HashMap<(u128, u128), Truth>);

impl Minimax {
    fn search(&mut self, position: &Position, added: (u128, u128), cells: &[Cell]) -> Truth {
        let mover = match position.status() {
            Status::Won(winner) => return Some((winner, 0)),
            Status::Draw => return None,
            Status::Playing => position.mover(),
        };
        if let Some(&truth) = self.0.get(&added) {
            return truth;
        }
        let free = (0..cells.len()).filter(|at| (added.0 | added.1) >> at & 1 == 0);
        let allowed = free.filter(|&at| position.foul(cells[at]).is_none());
        let truths = allowed.map(|at| self.after(position, added, cells, at));
        let truth = truths.max_by_key(|&truth| worth(truth, mover)).flatten();
        self.0.insert(added, truth);
        truth
    }

    fn after(
        &mut self,
        position: &Position,
        added: (u128, u128),
        cells: &[Cell],
        at: usize,
    ) -> Truth {
        let mut next = position.clone();
        next.play(cells[at]).unwrap();
        let truth = self.search(&next, (added.1, added.0 | 1 << at), cells);
        truth.map(|(winner, plies)| (winner, plies + 1))
    }
}

fn worth(truth: Truth, mover: Mark) -> isize {
    truth
        .map_or(0, |(winner, plies)| (1000 - plies as isize) * if winner == mover { 1 } else { -1 })
}

pub(super) fn exact(truth: Truth) -> Value {
    truth.map_or(Value::Draw, |(winner, plies)| Value::Win(winner, Distance::Exactly(plies)))
}

/// Whether all that `value` says is true.
pub(super) fn agrees(value: Value, truth: Truth) -> bool {
    match value {
        Value::Unknown => true,
        Value::CannotWin(mark) => exact(truth).rules_out_win_for(mark),
        Value::Win(mark, Distance::AtMost(most)) => {
            truth.is_some_and(|t| t.0 == mark && t.1 <= most)
        }
        _ => value == exact(truth),
    }
}

#[derive(Clone)]
pub(super) struct Case {
    pub(super) position: Position,
    pub(super) truth: Truth,
    pub(super) moves: Vec<(Cell, Truth)>,
}

impl Case {
    /// A position with few empty cells. Most moves on the way make no threat, so that much is
    /// still open at the end.
    fn random(rng: &mut Rng, most_empty: usize) -> Case {
        Case::of(
            std::iter::repeat_with(|| random_position(rng, most_empty)).flatten().next().unwrap(),
        )
    }

    pub(super) fn of(position: Position) -> Case {
        let is_empty = |&cell: &Cell| position.get(cell).is_none();
        let cells: Vec<Cell> = position.shape().cells().filter(is_empty).collect();
        let mut minimax = Minimax::default();
        let truth = minimax.search(&position, (0, 0), &cells);
        let allowed = (0..cells.len()).filter(|&at| position.foul(cells[at]).is_none());
        let moves = allowed.map(|at| (cells[at], minimax.after(&position, (0, 0), &cells, at)));
        Case { moves: moves.collect(), position, truth }
    }

    pub(super) fn after(&self, cell: Cell) -> Truth {
        self.moves.iter().find(|entry| entry.0 == cell).unwrap().1
    }
}

fn random_position(rng: &mut Rng, most_empty: usize) -> Option<Position> {
    let side = if rng.u8(..8) == 0 { 9 } else { 6 };
    let k = *rng.choice(&[1, 2, 3, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 5, 5])?;
    let shape = Shape::new(rng.usize(1..=side), rng.usize(1..=side), k).ok()?;
    let mut position = Position::new(shape, *rng.choice(Rule::ALL)?);
    let empty = rng.usize(most_empty - 3..=most_empty);
    let mut cells: Vec<Cell> = shape.cells().collect();
    rng.shuffle(&mut cells);
    if rng.bool() {
        // Leave the empty cells close together.
        let spot = cells[0];
        cells.sort_by_key(|c| {
            std::cmp::Reverse(c.row().abs_diff(spot.row()).max(c.column().abs_diff(spot.column())))
        });
    }
    while cells.len() > empty {
        let mover = position.to_move()?;
        let is_calm = |&cell: &Cell| {
            let mut next = position.clone();
            next.play(cell) == Ok(Status::Playing) && !cells.iter().any(|&c| next.wins_at(c, mover))
        };
        let at = cells.iter().position(is_calm).unwrap_or(0);
        position.play(cells.remove(at)).ok()?;
    }
    position.to_move().map(|_| position)
}

/// Each mark of `position` may change sides, and either side may be to move. Unlike a game, that
/// can leave several threats standing, or an overline or a double three of X's.
pub(super) fn set_up(position: &Position, rng: &mut Rng) -> Option<Position> {
    let (favoured, share) = (Mark::after(rng.usize(..2)), rng.f32().powi(2));
    let marks = position
        .marks()
        .map(|(cell, mark)| (cell, if rng.f32() < share { favoured } else { mark }));
    let set_up =
        Position::set_up(position.variant(), Vec::from_iter(marks), Mark::after(rng.usize(..2)));
    set_up.ok().filter(|it| it.to_move().is_some())
}

/// Set-ups, each followed by the same marks with the other side to move.
pub(super) fn set_up_cases(seed: u64, count: usize) -> impl Iterator<Item = Case> {
    let mut rng = Rng::with_seed(seed);
    let positions =
        std::iter::repeat_with(move || set_up(&random_position(&mut rng, 8)?, &mut rng));
    positions.flatten().take(count).flat_map(both_turns)
}

pub(super) fn both_turns(position: Position) -> impl Iterator<Item = Case> {
    let turned = Position::set_up(position.variant(), position.marks(), position.mover().other());
    [position].into_iter().chain(turned).filter(|it| it.to_move().is_some()).map(Case::of)
}

pub(super) fn cases(seed: u64, count: usize, most_empty: usize) -> impl Iterator<Item = Case> {
    let mut rng = Rng::with_seed(seed);
    (0..count).map(move |_| Case::random(&mut rng, most_empty))
}
