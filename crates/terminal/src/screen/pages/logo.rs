//! The name, in large letters.

use noughts_rules::Mark;

use crate::screen::board::half_blocks;
use crate::screen::row::Row;
use crate::screen::theme::Theme;

/// Each character is a pixel, and `o` is one in the colour of O.
const PIXELS: [&str; 10] = [
    "                            ##                  ",
    "                            ##      ##          ",
    "#####   oooo  ##  ##  ##### #####  #####  ##### ",
    "##  ## oo  oo ##  ## ##  ## ##  ##  ##   ##     ",
    "##  ## oo  oo ##  ## ##  ## ##  ##  ##    ####  ",
    "##  ## oo  oo ##  ## ##  ## ##  ##  ##       ## ",
    "##  ##  oooo   #####  ##### ##  ##   ### #####  ",
    "                         ##                     ",
    "                      ####                      ",
    "                                                ",
];

pub(super) const WIDTH: usize = PIXELS[0].len();

pub(super) fn rows(theme: &Theme) -> Vec<Row> {
    let row = |pair: &[&str]| {
        pair[0].chars().zip(pair[1].chars()).fold(Row::new(), |row, (upper, lower)| {
            let mark = if upper == 'o' || lower == 'o' { Mark::O } else { Mark::X };
            row.with(half_blocks(upper != ' ', lower != ' '), theme.mark(mark))
        })
    };
    PIXELS.chunks(2).map(row).collect()
}
