//! Large marks. A character holds two square pixels, one above the other.

use noughts_rules::Mark;
use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::screen::canvas::Canvas;

/// The character that shows two pixels.
pub(in crate::screen) fn half_blocks(upper: bool, lower: bool) -> char {
    match (upper, lower) {
        (true, true) => '█',
        (true, false) => '▀',
        (false, true) => '▄',
        (false, false) => ' ',
    }
}

/// Whether `mark` is drawn as a full disc. Without colour, a white stone is a ring.
fn is_disc(canvas: &Canvas, mark: Mark) -> bool {
    canvas.looks.stones && (mark == Mark::X || (canvas.theme.has_colour() && !canvas.ascii))
}

pub(super) fn letter(canvas: &Canvas, mark: Mark) -> char {
    match mark {
        _ if is_disc(canvas, mark) => '●',
        _ if canvas.looks.stones => '○',
        Mark::X => 'X',
        Mark::O => 'O',
    }
}

/// Draws `mark` in the middle of a cell that is at least two rows tall.
pub(super) fn draw(canvas: &mut Canvas, cell: Rect, mark: Mark, style: Style) {
    if canvas.ascii {
        return draw_in_ascii(canvas, cell, mark, style);
    }
    let height = i32::from(cell.height);
    let size = 2 * (height - (height + 1) / 5);
    let (left, top) = ((i32::from(cell.width) - size) / 2, height - size / 2);
    let is_disc = is_disc(canvas, mark);
    let is_inked = |x, y| is_inked(Some(mark).filter(|_| !is_disc), size, x, y);
    for row in 0..cell.height {
        for column in 0..cell.width {
            let (x, y) = (i32::from(column) - left, 2 * i32::from(row) - top);
            let pixels = half_blocks(is_inked(x, y), is_inked(x, y + 1));
            // The lines of a board with stones run on up to them.
            if pixels != ' ' || !is_disc {
                canvas.put(cell.x + column, cell.y + row, pixels, style);
            }
        }
    }
}

/// Whether the pixel at `x` and `y` belongs to a mark, or else a disc, that is `size` pixels square.
fn is_inked(mark: Option<Mark>, size: i32, x: i32, y: i32) -> bool {
    // Measured from the centre in half pixels, so that the numbers are whole.
    let (across, down) = ((2 * x + 1 - size).abs(), (2 * y + 1 - size).abs());
    let stroke = (size + 4) / 6;
    match mark {
        None => across * across + down * down <= size * size,
        Some(Mark::X) => across.max(down) < size && (across - down).abs() < 2 * stroke,
        Some(Mark::O) => {
            let (outer, inner) = (size, size - 2 * stroke);
            (inner * inner..=outer * outer).contains(&(across * across + down * down))
        }
    }
}

/// ```text
/// \  /    .----.
///  \/    /      \
///  /\    \      /
/// /  \    '----'
/// ```
fn draw_in_ascii(canvas: &mut Canvas, cell: Rect, mark: Mark, style: Style) {
    let height = if cell.height > 4 { cell.height - 2 } else { cell.height };
    let (top, last) = (cell.y + (cell.height - height) / 2, height - 1);
    for row in 0..height {
        let is_round = height > 3;
        let (width, [left, inside, right]) = match mark {
            Mark::X if 2 * row == last => (1, ["X", "", ""]),
            Mark::X if 2 * row < last => (height - 2 * row, ["\\", " ", "/"]),
            Mark::X => (height - 2 * (last - row), ["/", " ", "\\"]),
            Mark::O if row == 0 => (2 * (height - u16::from(height > 2)), [".", "-", "."]),
            Mark::O if row == last => (2 * (height - u16::from(height > 2)), ["'", "-", "'"]),
            Mark::O if row == 1 && is_round => (2 * height, ["/", " ", "\\"]),
            Mark::O if row == last - 1 && is_round => (2 * height, ["\\", " ", "/"]),
            Mark::O => (2 * height, ["|", " ", "|"]),
        };
        let text = [left, &inside.repeat(width.saturating_sub(2).into()), right].concat();
        canvas.text(cell.x + (cell.width - width) / 2, top + row, &text, style);
    }
}
