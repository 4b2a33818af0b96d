//! The words that line mode and full-screen mode share.

use noughts_rules::{Cell, Rule, Shape};

/// The boards that have names, as width, height and k.
const PRESETS: [(&str, [usize; 3]); 4] = [
    ("Tic-tac-toe", [3, 3, 3]),
    ("4×4", [4, 4, 4]),
    ("Four in a row", [7, 6, 4]),
    ("Gomoku", [15, 15, 5]),
];

pub(crate) fn presets() -> impl Iterator<Item = (&'static str, Shape)> {
    PRESETS.into_iter().filter_map(|(name, [w, h, k])| Some((name, Shape::new(w, h, k).ok()?)))
}

pub(crate) fn preset_name(shape: Shape) -> Option<&'static str> {
    presets().find(|&(_, preset)| preset == shape).map(|(name, _)| name)
}

/// `Tic-tac-toe`, `Gomoku (exact)` or `9×9, 5 in a row`.
pub(crate) fn game_name(shape: Shape, rule: Rule) -> String {
    let size = || format!("{}×{}, {} in a row", shape.width(), shape.height(), shape.k());
    let name = preset_name(shape).map_or_else(size, str::to_owned);
    if rule == Rule::Freestyle { name } else { format!("{name} ({rule})") }
}

/// What wins, as a sentence.
pub(crate) fn goal(shape: Shape, rule: Rule) -> String {
    let exactly = if rule == Rule::Exact { "exactly " } else { "" };
    format!("Get {exactly}{} in a row: across, down or diagonally.", shape.k())
}

/// `1 move` or `2 moves`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `1, 5, 9`.
pub(crate) fn cell_list(shape: Shape, cells: impl IntoIterator<Item = Cell>) -> String {
    cells.into_iter().map(|cell| shape.cell_name(cell)).collect::<Vec<_>>().join(", ")
}

pub(crate) fn taken(shape: Shape, cell: Cell) -> String {
    format!("Cell {} is already taken. Choose an empty one.", shape.cell_name(cell))
}

/// An error's words as a sentence, with a capital and a full stop.
pub(crate) fn sentence(words: impl ToString) -> String {
    let mut text = words.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    if !text.ends_with(['.', '!', '?']) {
        text.push('.');
    }
    text
}
