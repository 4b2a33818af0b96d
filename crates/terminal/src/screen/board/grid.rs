//! What surrounds the cells: lines, letters, numbers and scrolling arrows.

use noughts_rules::{Cell, Shape};
use ratatui::layout::Rect;

use super::geometry::{Geometry, Scroll};
use crate::screen::canvas::Canvas;

pub(super) fn draw_lines(canvas: &mut Canvas, area: Rect, size: &Geometry) {
    const JOINTS: [[char; 3]; 3] = [['╭', '┬', '╮'], ['├', '┼', '┤'], ['╰', '┴', '╯']];
    let ((left, top), (across, down)) = (size.margins(), size.pitch());
    let (width, height) = (size.columns * across, size.rows * down);
    // Offsets count from the frame, which a numbered board leaves out.
    let skipped = u16::from(!size.lettered);
    let part = |offset, end| usize::from(offset > 0) + usize::from(offset == end);
    for y in skipped..=height - skipped {
        for x in skipped..=width - skipped {
            let line = match (x % across == 0, y % down == 0) {
                (true, true) => JOINTS[part(y, height)][part(x, width)],
                (true, false) => '│',
                (false, true) => '─',
                (false, false) => continue,
            };
            canvas.put(area.x + left + x - 1, area.y + top + y - 1, line, canvas.theme.grid);
        }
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
    for (place, row) in (0..).zip(scroll.rows(size)) {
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
    let arrows = [
        (columns.start > 0, area.x + 1, area.y, '◄'),
        (columns.end < shape.width(), right, area.y, '►'),
        (rows.start > 0, right, area.y + size.margins().1, '▲'),
        (rows.end < shape.height(), right, bottom, '▼'),
    ];
    for (_, x, y, arrow) in arrows.into_iter().filter(|arrow| arrow.0) {
        canvas.put(x, y, arrow, canvas.theme.strong);
    }
}
