use std::{fmt, str::FromStr};

use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::text::{excerpt, parse_number};
use crate::{Cell, CellError, Direction};

/// A board's width and height, and k, the number in a row that wins. As text it is `7,6,4`;
/// `classic` and `gomoku` are read too.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, SerializeDisplay, DeserializeFromStr,
)]
pub struct Shape {
    width: u8,
    height: u8,
    k: u8,
}

/// Why a text or three numbers describe no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// The text is neither three numbers nor a name.
    #[error("'{0}' is not a game; use WIDTH,HEIGHT,K as in 7,6,4, or classic or gomoku")]
    Malformed(String),
    /// A side is 0 or over [`Shape::MAX_SIDE`].
    #[error("width and height must each be from 1 to {}", Shape::MAX_SIDE)]
    Side,
    /// k is 0, or no line that long fits.
    #[error("k, the number in a row, must be from 1 to {longer_side}, the board's longer side")]
    K {
        /// The largest k that fits.
        longer_side: usize,
    },
}

impl Shape {
    /// The most columns or rows: one for each letter.
    pub const MAX_SIDE: usize = 26;
    /// Tic-tac-toe: 3,3,3.
    pub const CLASSIC: Shape = Shape { width: 3, height: 3, k: 3 };
    /// Gomoku: 15,15,5.
    pub const GOMOKU: Shape = Shape { width: 15, height: 15, k: 5 };
    pub(crate) const LARGEST: Shape = Shape { width: 26, height: 26, k: 5 };

    /// A game of `k` in a row on `width` columns and `height` rows.
    pub fn new(width: usize, height: usize, k: usize) -> Result<Shape, ShapeError> {
        let longer_side = width.max(height);
        if width.min(height) == 0 || longer_side > Self::MAX_SIDE {
            Err(ShapeError::Side)
        } else if k == 0 || k > longer_side {
            Err(ShapeError::K { longer_side })
        } else {
            Ok(Shape { width: width as u8, height: height as u8, k: k as u8 })
        }
    }

    /// The game to assume where only the size is known: five in a row, or the shorter side of a
    /// board smaller than that.
    pub fn with_usual_k(width: usize, height: usize) -> Result<Shape, ShapeError> {
        Shape::new(width, height, width.min(height).min(5))
    }

    /// The number of columns.
    #[inline]
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    #[inline]
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// The number in a row that wins.
    #[inline]
    pub const fn k(self) -> usize {
        self.k as usize
    }

    /// The number of cells.
    #[inline]
    pub const fn area(self) -> usize {
        self.width() * self.height()
    }

    /// Whether `cell` lies on this board.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        cell.column() < self.width() && cell.row() < self.height()
    }

    /// The cell at `column` and `row`, if it lies on this board.
    #[inline]
    pub fn cell(self, column: usize, row: usize) -> Option<Cell> {
        (column < self.width() && row < self.height()).then(|| Cell::within(column, row))
    }

    /// The cell at `index`, counted from 0 in reading order.
    #[inline]
    pub fn cell_at(self, index: usize) -> Option<Cell> {
        self.cell(index % self.width(), index / self.width())
    }

    /// Where `cell` comes in reading order, from 0. Its number, as people type it, is one more.
    #[inline]
    pub const fn index(self, cell: Cell) -> usize {
        cell.row() * self.width() + cell.column()
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.height())
            .flat_map(move |row| (0..self.width()).map(move |column| Cell::within(column, row)))
    }

    /// The middle cell, or the nearest one to its upper left.
    pub const fn centre(self) -> Cell {
        Cell::within((self.width() - 1) / 2, (self.height() - 1) / 2)
    }

    /// The cell `steps` away from `cell`, backwards if negative, if it lies on this board.
    pub fn step(self, cell: Cell, direction: Direction, steps: isize) -> Option<Cell> {
        let (right, down) = direction.step();
        let column = cell.column().checked_add_signed(right.checked_mul(steps)?)?;
        self.cell(column, cell.row().checked_add_signed(down.checked_mul(steps)?)?)
    }

    /// Whether one digit can name every cell, so that people are shown numbers and not letters.
    pub const fn is_numbered(self) -> bool {
        self.area() <= 9
    }

    /// What to call `cell` when speaking to people: `5` on a numbered board, `h8` on others.
    pub fn cell_name(self, cell: Cell) -> String {
        if self.is_numbered() { (self.index(cell) + 1).to_string() } else { cell.to_string() }
    }

    /// `1 to 9`, or `a1 to o15`.
    pub(crate) fn cell_span(self) -> String {
        let last = Cell::within(self.width() - 1, self.height() - 1);
        format!("{} to {}", self.cell_name(Cell::within(0, 0)), self.cell_name(last))
    }

    /// Reads a cell of this board: a letter and a number in any case, or its number from 1.
    pub fn parse_cell(self, text: &str) -> Result<Cell, CellError> {
        let text = text.trim();
        let cell = match parse_number(text) {
            Some(number) => number.checked_sub(1).and_then(|index| self.cell_at(index)),
            None if text.strip_prefix('-').and_then(parse_number).is_some() => None,
            None => return Cell::parse_lettered(text, self),
        };
        cell.ok_or_else(|| CellError::OffBoard { text: excerpt(text), shape: self })
    }
}

impl Default for Shape {
    fn default() -> Self {
        Shape::CLASSIC
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{},{},{}", self.width, self.height, self.k))
    }
}

impl FromStr for Shape {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        if text.eq_ignore_ascii_case("classic") {
            return Ok(Shape::CLASSIC);
        }
        if text.eq_ignore_ascii_case("gomoku") {
            return Ok(Shape::GOMOKU);
        }
        let numbers: Option<Vec<usize>> =
            text.splitn(4, ',').map(|part| parse_number(part.trim())).collect();
        match numbers.as_deref() {
            Some(&[width, height, k]) => Shape::new(width, height, k),
            _ => Err(ShapeError::Malformed(excerpt(text))),
        }
    }
}
