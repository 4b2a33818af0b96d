//! A board as a few SVG paths: its lines, its winning strokes, and a whole small picture.

use std::fmt::Write;

use askama::Template;
use noughts_rules::{Cell, Mark, Position, Shape};

/// A cell's side in a sketch, chosen so that every coordinate is a short whole number.
const UNIT: usize = 10;
/// Past this many cells a side, a sketch shows only the part of the board that is in use.
const MOST_CELLS: usize = 9;

/// A small picture of a position, for lists and choices.
#[derive(Template)]
#[template(path = "sketch.html")]
pub(crate) struct Sketch {
    width: usize,
    height: usize,
    lines: String,
    /// Each path with its class.
    strokes: [(&'static str, String); 3],
}

impl Sketch {
    /// The part of the board round `focus`, which on small boards is all of it. This bounds the
    /// size of a list of games, and keeps the marks large enough to see.
    pub(crate) fn new(position: &Position, focus: Option<Cell>) -> Sketch {
        Sketch::part(position, focus, MOST_CELLS)
    }

    pub(crate) fn whole(position: &Position) -> Sketch {
        Sketch::part(position, None, Shape::MAX_SIDE)
    }

    fn part(position: &Position, focus: Option<Cell>, most_cells: usize) -> Sketch {
        let shape = position.shape();
        let focus = focus.unwrap_or(shape.centre());
        let window = |side: usize, centre: usize| {
            let length = side.min(most_cells);
            let first = centre.saturating_sub(length / 2).min(side - length);
            first..first + length
        };
        let columns = window(shape.width(), focus.column());
        let rows = window(shape.height(), focus.row());
        let corner = |cell: Cell| {
            (columns.contains(&cell.column()) && rows.contains(&cell.row()))
                .then(|| ((cell.column() - columns.start) * UNIT, (cell.row() - rows.start) * UNIT))
        };

        let [mut crosses, mut noughts, mut strikes] = [const { String::new() }; 3];
        for (cell, (x, y)) in shape.cells().filter_map(|cell| Some((cell, corner(cell)?))) {
            let _ = match position.get(cell) {
                Some(Mark::X) => write!(crosses, "M{x}.5 {y}.5m2 2 5 5m0-5-5 5"),
                Some(Mark::O) => write!(noughts, "M{} {}a2.8 2.8 0 1 0 .1 0", x + 5, y + 2),
                None => Ok(()),
            };
        }
        for line in position.winning_lines() {
            let mut shown = line.into_iter().filter_map(corner);
            if let (Some((x1, y1)), Some((x2, y2))) = (shown.next(), shown.next_back()) {
                let _ = write!(strikes, "M{} {} {} {}", x1 + 5, y1 + 5, x2 + 5, y2 + 5);
            }
        }
        Sketch {
            width: columns.len() * UNIT,
            height: rows.len() * UNIT,
            lines: lines(columns.len(), rows.len(), UNIT),
            strokes: [("x", crosses), ("o", noughts), ("strike", strikes)],
        }
    }

    /// An empty board of any size.
    pub(crate) fn empty(shape: Shape) -> Sketch {
        let (width, height) = (shape.width(), shape.height());
        let strokes = [const { ("", String::new()) }; 3];
        Sketch { width, height, lines: lines(width, height, 1), strokes }
    }
}

/// The lines between the cells, each of which is `unit` wide.
pub(crate) fn lines(columns: usize, rows: usize, unit: usize) -> String {
    let upright = (1..columns).map(|column| format!("M{} 0v{}", column * unit, rows * unit));
    let level = (1..rows).map(|row| format!("M0 {}h{}", row * unit, columns * unit));
    upright.chain(level).collect()
}

/// The lines through the middles of cells that are 1 wide.
pub(crate) fn crossings(columns: usize, rows: usize) -> String {
    let upright = (0..columns).map(|column| format!("M{column}.5 .5v{}", rows - 1));
    upright.chain((0..rows).map(|row| format!("M.5 {row}.5h{}", columns - 1))).collect()
}

/// The dots by which players find their way on a square board with a middle crossing.
pub(crate) fn stars(shape: Shape) -> String {
    let side = shape.width();
    if side != shape.height() || side.is_multiple_of(2) || side < 9 {
        return String::new();
    }
    let (near, middle) = (if side < 13 { 2 } else { 3 }, side / 2);
    let far = side - 1 - near;
    let places = [(near, near), (near, far), (middle, middle), (far, near), (far, far)];
    places.map(|(x, y)| format!("M{x}.5 {y}.5h0")).concat()
}

/// A stroke through a winning line, a little past the middle of each end, on cells 1 wide.
pub(crate) fn strike(line: &[Cell]) -> Option<String> {
    const OVERSHOOT: f32 = 0.3;
    let (first, last) = (line.first()?, line.last()?);
    let ends = |from: usize, to: usize| {
        let past = OVERSHOOT * to.cmp(&from) as i8 as f32;
        (from as f32 + 0.5 - past, to as f32 + 0.5 + past)
    };
    let ((x1, x2), (y1, y2)) = (ends(first.column(), last.column()), ends(first.row(), last.row()));
    Some(format!("M{x1:.1} {y1:.1} {x2:.1} {y2:.1}"))
}
