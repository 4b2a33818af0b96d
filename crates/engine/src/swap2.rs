//! Opening under swap2. Whoever places marks gets the side that the other leaves, and so aims at a
//! level position. Whoever chooses takes the better side.

use std::time::Duration;

use fastrand::Rng;
use noughts_rules::{Cell, Choice, Mark, Outcome, Position, Swap2Step, Turn};
use web_time::Instant;

use crate::{Estimator, Limits};

/// How many cells for the last mark get a quick look, how many of them a longer one, and so on.
const ROUNDS: [usize; 3] = [32, 8, 3];
/// Marks this near to each other make one fight.
const REACH: usize = 3;

/// Does `step` within `limits`, which name a time or a number of nodes.
pub(crate) fn take_turn(
    position: &Position,
    step: Swap2Step,
    limits: &Limits,
    rng: &mut Rng,
) -> Option<Turn> {
    if !step.choices().is_empty() {
        let score = x_score(&mut Estimator::default(), position, limits);
        return Some(Turn::Choose(Choice::Take(if score > 0.5 { Mark::X } else { Mark::O })));
    }
    let cells = candidates(position, rng);
    let is_last = matches!(position.ply(), 2 | 4);
    if is_last { most_level(position, cells, limits) } else { cells.first().copied() }
        .map(Turn::Place)
}

/// What X can expect, from 0 for a loss to 1 for a win.
fn x_score(estimator: &mut Estimator, position: &Position, limits: &Limits) -> f32 {
    let estimate = estimator.estimate(position, 1, limits, |_| {});
    match (position.status().outcome(), estimate.candidates.first(), position.to_move()) {
        (Some(Outcome::Win(winner)), ..) => f32::from(winner == Mark::X),
        (_, Some(best), Some(Mark::X)) => best.chance,
        (_, Some(best), _) => 1.0 - best.chance,
        _ => 0.5,
    }
}

/// The legal cells in random order, the likelier first. It is the edge that takes away the
/// advantage of moving first, so the first mark goes near one.
fn candidates(position: &Position, rng: &mut Rng) -> Vec<Cell> {
    let shape = position.shape();
    let marks: Vec<Cell> = shape.cells().filter(|&cell| position.get(cell).is_some()).collect();
    let is_likely = |cell: &Cell| {
        let apart = |mark: &Cell| {
            cell.column().abs_diff(mark.column()).max(cell.row().abs_diff(mark.row()))
        };
        let to_edge = [
            cell.column(),
            cell.row(),
            shape.width() - 1 - cell.column(),
            shape.height() - 1 - cell.row(),
        ];
        let near_edge = || to_edge.into_iter().min().is_some_and(|cells| (1..=2).contains(&cells));
        marks.iter().map(apart).min().map_or_else(near_edge, |nearest| nearest <= REACH)
    };
    let mut cells: Vec<Cell> = position.legal_moves().collect();
    rng.shuffle(&mut cells);
    let (mut likely, others): (Vec<Cell>, Vec<Cell>) = cells.into_iter().partition(is_likely);
    // A far mark is nearly a pass, which can level what no near one does.
    likely.truncate(ROUNDS[0] * 3 / 4);
    [likely, others].concat()
}

/// Each round has an equal share of the limits, and passes on its most level cells.
fn most_level(position: &Position, mut cells: Vec<Cell>, limits: &Limits) -> Option<Cell> {
    let (mut estimator, start) = (Estimator::default(), Instant::now());
    let time = limits.time.map(|time| time.min(Limits::LONGEST));
    for width in ROUNDS {
        cells.truncate(width);
        let looks = (ROUNDS.len() * cells.len().max(1)) as u32;
        let mut tilted = Vec::new();
        for &cell in &cells {
            let left = time.map(|time| time.saturating_sub(start.elapsed()));
            if left == Some(Duration::ZERO) || limits.stop.is_stopped() {
                break;
            }
            let mut next = position.clone();
            next.play(cell).ok()?;
            let share = Limits {
                time: time.map(|time| time / looks).min(left),
                nodes: limits.nodes.map(|nodes| nodes / u64::from(looks)),
                ..limits.clone()
            };
            tilted.push(((x_score(&mut estimator, &next, &share) - 0.5).abs(), cell));
        }
        tilted.sort_by(|a, b| a.0.total_cmp(&b.0));
        cells.splice(..tilted.len(), tilted.into_iter().map(|(_, cell)| cell));
    }
    cells.first().copied()
}
