use noughts_rules::Mark;
use ratatui::style::Style;

use super::reading::Reading;
use crate::screen::row::{Row, fitted, wrapped};
use crate::screen::theme::Theme;

const RULES: &str = "X starts, and the players take turns to mark an empty cell. The first to fill a \
line wins: across, down or diagonally. A full board is a draw.";

/// Keys and their meanings in two columns. An entry with no meaning is a heading.
const COLUMNS: [&[(&str, &str)]; 2] = [
    &[
        ("Play", ""),
        ("arrows", "move the highlight"),
        ("hjkl wasd", "the same; or the mouse"),
        ("Enter Space", "confirm; or click"),
        ("1 to 9", "play that cell on 3×3"),
        ("/", "type a cell, as in /h8"),
        ("n x", "new game, resign"),
        ("=", "offer a draw"),
        ("y -", "accept, refuse an offer"),
        ("", ""),
        ("Learn", ""),
        ("t", "a hint, and why"),
        ("e", "the value of each cell"),
        ("c", "the coach's review"),
        ("i", "read a message in full"),
        ("b", "study it on a board"),
    ],
    &[
        ("Look back", ""),
        ("u r", "undo, redo a turn"),
        (", .", "one move back, on"),
        ("Home End", "first, latest move"),
        ("Tab", "pick from the move list"),
        ("v", "bring back a line left"),
        ("", "behind, marked +"),
        ("", ""),
        ("Files and leaving", ""),
        ("f", "save to a file"),
        ("o", "open a game or a file"),
        ("Esc m", "back, or the menu"),
        ("q Ctrl-C", "quit; games are kept"),
        ("Ctrl-Z", "suspend"),
        ("?", "this help"),
        ("", ""),
    ],
];
const COLUMN_WIDTH: usize = 36;
const KEY_WIDTH: usize = 12;

pub(in crate::screen) fn help() -> Reading {
    Reading::new("Help", Box::new(typeset))
}

fn entry(&(key, meaning): &(&str, &str), width: usize, theme: &Theme) -> Vec<Row> {
    if meaning.is_empty() {
        return vec![Row::new().with(fitted(key, width), theme.mark(Mark::X))];
    }
    if width < COLUMN_WIDTH {
        let key = Row::new().with(key, theme.strong);
        return [vec![key], wrapped(meaning, width, Style::new())].concat();
    }
    let key = Row::new().with(fitted(key, KEY_WIDTH), theme.strong);
    vec![key.with(fitted(meaning, width - KEY_WIDTH), Style::new())]
}

fn typeset(room: usize, theme: &Theme) -> Vec<Row> {
    let column = room.min(COLUMN_WIDTH);
    let [left, right] =
        COLUMNS.map(|all| all.iter().flat_map(|one| entry(one, column, theme)).collect::<Vec<_>>());
    let width = if room >= 2 * column { 2 * column } else { column };
    let mut rows = wrapped(RULES, width, Style::new());
    rows.push(Row::new());
    if width > column {
        rows.extend(left.into_iter().zip(right).map(|(left, right)| left.then(right)));
    } else {
        rows.extend([left, vec![Row::new()], right].concat());
    }
    rows
}
