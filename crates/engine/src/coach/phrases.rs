//! Small pieces of English.

use noughts_rules::{Cell, Direction, Shape};

use crate::solver::Distance;

/// A longer list of cells ends in a count of the rest.
const LONGEST_LIST: usize = 5;

/// `1 move`, `3 moves`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `a`, `a or b`, `a, b or c`.
pub(super) fn list(items: &[String], last_joint: &str) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => {
            format!("{} {last_joint} {last}", others.join(", "))
        }
        _ => items.concat(),
    }
}

/// `1, 3 or 7`.
pub(super) fn cells(shape: Shape, cells: &[Cell], last_joint: &str) -> String {
    let shown = if cells.len() > LONGEST_LIST + 1 { LONGEST_LIST } else { cells.len() };
    let mut names: Vec<String> = cells[..shown].iter().map(|&cell| shape.cell_name(cell)).collect();
    names.extend((shown < cells.len()).then(|| count(cells.len() - shown, "other")));
    list(&names, last_joint)
}

pub(super) fn line(direction: Direction) -> &'static str {
    match direction {
        Direction::Row => "row",
        Direction::Column => "column",
        Direction::Diagonal | Direction::AntiDiagonal => "diagonal",
    }
}

/// How many of `plies` moves are the winner's, who makes the last.
pub(super) fn winner_moves(plies: usize) -> usize {
    plies.div_ceil(2)
}

/// ` in 3 moves`, ` in at most 3 moves`, or nothing.
pub(super) fn how_soon(distance: Option<Distance>) -> String {
    match distance {
        Some(Distance::Exactly(plies)) => format!(" in {}", count(winner_moves(plies), "move")),
        Some(Distance::AtMost(plies)) => {
            format!(" in at most {}", count(winner_moves(plies), "move"))
        }
        None => String::new(),
    }
}

/// An estimate as a percentage. It is never 0 or 100, which would pass for proof.
pub(super) fn percent(chance: f32) -> u8 {
    ((chance * 100.0).round() as u8).clamp(1, 99)
}
