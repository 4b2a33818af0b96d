//! What surrounds the cells: lines, letters, numbers and scrolling arrows.

use noughts_rules::{Cell, Shape};
use ratatui::layout::Rect;

use super::geometry::{Geometry, Scroll};
use crate::screen::canvas::Canvas;

const JOINTS: [[char; 3]; 3] = [['╭', '┬', '╮'], ['├', '┼', '┤'], ['╰', '┴', '╯']];

/// The lines between the cells.
pub(super) fn draw_lines(canvas: &mut Canvas, area: Rect, size: &Geometry) {
    let ((left, top), (across, down)) = (size.margins(), size.pitch());
    let (width, height) = (size.columns * across, size.rows * down);
    // Offsets count from the frame, which a numbered board leaves out.
    let skipped = u16::from(!size.lettered);
    for y in skipped..=height - skipped {
        for x in skipped..=width - skipped {
            let Some(line) = line_at((x, y), (width, height), (across, down)) else { continue };
            canvas.put(area.x + left + x - 1, area.y + top + y - 1, line, canvas.theme.grid);
        }
    }
}

/// The lines through the cells, for stones. They run off each side on which there is more board.
pub(super) fn draw_crossings(
    canvas: &mut Canvas,
    area: Rect,
    size: &Geometry,
    scroll: Scroll,
    shape: Shape,
) {
    let ((left, top), (across, down)) = (size.margins(), size.pitch());
    let (left, top) =
        (area.x + left + size.cell_width / 2, area.y + top + (size.cell_height - 1) / 2);
    let whole = ((shape.width() as u16 - 1) * across, (shape.height() as u16 - 1) * down);
    let rows = scroll.rows(size);
    let above = if canvas.looks.upward { shape.height() - rows.end } else { rows.start };
    let hidden = (scroll.columns(size).start as u16 * across, above as u16 * down);
    for y in 0..=(size.rows - 1) * down {
        for x in 0..=(size.columns - 1) * across {
            if let Some(line) = line_at((hidden.0 + x, hidden.1 + y), whole, (across, down)) {
                canvas.put(left + x, top + y, line, canvas.theme.grid);
            }
        }
    }
}

/// What a grid of lines so far apart shows at a place, both counted from its top left corner.
fn line_at(
    (x, y): (u16, u16),
    (right, bottom): (u16, u16),
    (across, down): (u16, u16),
) -> Option<char> {
    let part = |offset, end| usize::from(offset > 0) + usize::from(offset == end);
    match (x % across == 0, y % down == 0) {
        (true, true) => Some(JOINTS[part(y, bottom)][part(x, right)]),
        (true, false) => Some('│'),
        (false, true) => Some('─'),
        (false, false) => None,
    }
}

/// The highlight's own letter and number stand out.
pub(super) fn draw_coordinates(
    canvas: &mut Canvas,
    area: Rect,
    size: &Geometry,
    scroll: Scroll,
    cursor: Option<Cell>,
) {
    let ((left, top), (across, down)) = (size.margins(), size.pitch());
    let theme = canvas.theme;
    let style = |here| if here { theme.strong } else { theme.faint };
    for (place, cell) in (0..).zip(scroll.columns(size).filter_map(|column| Cell::new(column, 0))) {
        let x = area.x + left + place * across + size.cell_width / 2;
        let here = cursor.is_some_and(|cursor| cursor.column() == cell.column());
        canvas.put(x, area.y, cell.letter(), style(here));
    }
    for (place, row) in (0..).zip(canvas.looks.arranged(scroll.rows(size))) {
        let y = area.y + top + place * down + (size.cell_height - 1) / 2;
        let here = cursor.is_some_and(|cursor| cursor.row() == row);
        canvas.text(area.x, y, &format!("{:>2}", row + 1), style(here));
    }
}

/// Points to each side on which there is more of the board.
pub(super) fn draw_arrows(
    canvas: &mut Canvas,
    area: Rect,
    size: &Geometry,
    scroll: Scroll,
    shape: Shape,
) {
    let (columns, rows) = (scroll.columns(size), scroll.rows(size));
    let (right, bottom) = (area.x + size.width() - 1, area.y + size.height() - 1);
    let more = canvas.looks.arranged([rows.start > 0, rows.end < shape.height()]);
    let arrows = [
        (columns.start > 0, area.x + 1, area.y, '◄'),
        (columns.end < shape.width(), right, area.y, '►'),
        (more[0], right, area.y + size.margins().1, '▲'),
        (more[1], right, bottom, '▼'),
    ];
    for (_, x, y, arrow) in arrows.into_iter().filter(|arrow| arrow.0) {
        canvas.put(x, y, arrow, canvas.theme.strong);
    }
}
