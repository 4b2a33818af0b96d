//! How large a board is drawn, and where its cells fall.

use std::ops::Range;

use noughts_rules::{Cell, Shape};
use ratatui::layout::Rect;

use crate::screen::list::scrolled;

/// Cells grow no taller than this, however large the window.
const TALLEST: u16 = 14;
/// Room at the left for a row's number.
const GUTTER: u16 = 3;

#[derive(Clone, Copy, Debug)]
pub(in crate::screen) struct Geometry {
    pub(super) cell_width: u16,
    pub(super) cell_height: u16,
    /// Whether lines run between the cells.
    pub(super) ruled: bool,
    /// Whether there are letters above and numbers beside, and a frame round any lines.
    pub(super) lettered: bool,
    /// How many columns and rows are in view.
    pub(super) columns: u16,
    pub(super) rows: u16,
    shape: Shape,
}

impl Geometry {
    /// The largest drawing of `shape` that `area` holds, or else as much of it as fits.
    pub(in crate::screen) fn fit(shape: Shape, area: Rect) -> Geometry {
        let whole = |cell_width, cell_height, ruled| Geometry {
            cell_width,
            cell_height,
            ruled,
            lettered: !shape.is_numbered(),
            columns: shape.width() as u16,
            rows: shape.height() as u16,
            shape,
        };
        // A character is about twice as tall as it is wide.
        let ruled = (2..=TALLEST).rev().map(|height| whole(2 * height + 2, height, true));
        let small = [whole(3, 1, true), whole(3, 1, false), whole(2, 1, false), whole(1, 1, false)];
        let fits = |size: &Geometry| size.width() <= area.width && size.height() <= area.height;
        ruled.chain(small).find(fits).unwrap_or_else(|| {
            let mut part = whole(2, 1, false);
            if part.width() > area.width {
                part.cell_width = 1;
            }
            let (left, top) = part.margins();
            part.columns = part.columns.min(area.width.saturating_sub(left + 1).max(1));
            part.rows = part.rows.min(area.height.saturating_sub(top).max(1));
            part
        })
    }

    /// Which of two legends fits the labels at this size, unless they are whole words.
    pub(in crate::screen) fn legend(
        &self,
        [short, symbols]: [&'static str; 2],
    ) -> Option<&'static str> {
        (self.cell_width < 12).then_some(if self.ruled { short } else { symbols })
    }

    pub(in crate::screen) fn is_whole(&self) -> bool {
        usize::from(self.columns * self.rows) == self.shape.area()
    }

    fn frame(&self) -> u16 {
        (self.ruled && self.lettered).into()
    }

    /// The columns and rows before the first cell.
    pub(super) fn margins(&self) -> (u16, u16) {
        let letters = u16::from(self.lettered);
        (letters * GUTTER + self.frame(), letters + self.frame())
    }

    pub(super) fn pitch(&self) -> (u16, u16) {
        (self.cell_width + u16::from(self.ruled), self.cell_height + u16::from(self.ruled))
    }

    pub(in crate::screen) fn width(&self) -> u16 {
        // Without lines, one column after the cells holds a bracket or a scrolling arrow.
        let across = self.margins().0 + self.columns * self.pitch().0;
        if self.ruled { across + self.frame() - 1 } else { across + 1 }
    }

    pub(in crate::screen) fn height(&self) -> u16 {
        self.margins().1 + self.rows * self.pitch().1 + self.frame() - u16::from(self.ruled)
    }
}

/// The first column and row in view, on a board too large for the window.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::screen) struct Scroll {
    column: usize,
    row: usize,
}

impl Scroll {
    pub(in crate::screen) fn reveal(&mut self, cell: Cell, size: &Geometry) {
        self.column = scrolled(self.column, cell.column(), size.columns.into(), size.shape.width());
        self.row = scrolled(self.row, cell.row(), size.rows.into(), size.shape.height());
    }

    /// A view with `cell` in its middle.
    pub(in crate::screen) fn around(cell: Cell, size: &Geometry) -> Scroll {
        let mut scroll = Scroll {
            column: cell.column().saturating_sub(usize::from(size.columns / 2)),
            row: cell.row().saturating_sub(usize::from(size.rows / 2)),
        };
        scroll.reveal(cell, size);
        scroll
    }

    pub(super) fn columns(self, size: &Geometry) -> Range<usize> {
        self.column..self.column + usize::from(size.columns)
    }

    pub(super) fn rows(self, size: &Geometry) -> Range<usize> {
        self.row..self.row + usize::from(size.rows)
    }

    /// The cell in view that is nearest to `cell`.
    pub(in crate::screen) fn nearest(self, cell: Cell, size: &Geometry) -> Cell {
        let within = |at: usize, range: Range<usize>| at.clamp(range.start, range.end - 1);
        Cell::new(within(cell.column(), self.columns(size)), within(cell.row(), self.rows(size)))
            .unwrap_or(cell)
    }
}
