//! Positions as text: `_x_ox_oox`, `XO./.X./..O`, or one row a line.

use std::collections::HashSet;

use crate::lines::Lines;
use crate::{Cell, Direction, Game, Mark, Rule, Shape, ShapeError};

/// Why a text is no position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// A character is neither a mark nor an empty cell.
    #[error("{0:?} cannot stand in a board; use x, o, and . for an empty cell")]
    Character(char),
    /// The rows differ in length.
    #[error("row {row} has {found} cells, but row 1 has {expected}")]
    Ragged {
        /// Which row, from 1.
        row: usize,
        /// Its length.
        found: usize,
        /// The first row's length.
        expected: usize,
    },
    /// The cells come in one run that does not fill a square.
    #[error("{0} cells do not make a square board; put / between the rows")]
    NotSquare(usize),
    /// The text does not have the size of the game that was asked for.
    #[error("the board is {width} by {height}, which does not fit the game {shape}")]
    Mismatch {
        /// Columns in the text.
        width: usize,
        /// Rows in the text.
        height: usize,
        /// The game that was asked for.
        shape: Shape,
    },
    /// The board is too large.
    #[error(transparent)]
    Shape(#[from] ShapeError),
    /// The counts of marks do not fit alternating turns.
    #[error("X has {x} marks and O has {o}, but X starts, so X has as many as O or one more")]
    Counts {
        /// X's marks.
        x: usize,
        /// O's marks.
        o: usize,
    },
    /// This side had a line before the last move, however the moves are ordered.
    #[error("this position is impossible: {0} would have won before the last move")]
    WonEarlier(Mark),
}

impl Game {
    /// Reads a position, and finds an order of moves that leads to it. With no `shape`, the size
    /// comes from the text and k from [`Shape::with_usual_k`].
    pub fn from_board(shape: Option<Shape>, rule: Rule, text: &str) -> Result<Game, BoardError> {
        let rows = rows(text)?;
        let shape = fit(&rows, shape)?;
        let [x, o] = Mark::BOTH.map(|mark| {
            let cells = shape.cells().zip(rows.iter().flatten());
            cells.filter(|&(_, &held)| held == Some(mark)).map(|(cell, _)| cell).collect::<Vec<_>>()
        });
        let ply = x.len() + o.len();
        if x.len() != ply.div_ceil(2) {
            return Err(BoardError::Counts { x: x.len(), o: o.len() });
        }
        let order = |mark, cells| {
            let moved_last = Mark::after(ply) != mark;
            Unplay::order(cells, shape, rule, moved_last).ok_or(BoardError::WonEarlier(mark))
        };
        let orders = [order(Mark::X, x)?, order(Mark::O, o)?];
        let mut game = Game::new(shape, rule);
        for ply in 0..ply {
            let mark = Mark::after(ply);
            let cell = orders[mark.index()][ply / 2];
            game.play(cell).map_err(|_| BoardError::WonEarlier(mark.other()))?;
        }
        Ok(game)
    }
}

type Row = Vec<Option<Mark>>;

fn rows(text: &str) -> Result<Vec<Row>, BoardError> {
    let cell = |c: char| match c {
        'x' | 'X' => Ok(Some(Mark::X)),
        'o' | 'O' => Ok(Some(Mark::O)),
        '.' | '_' | '-' => Ok(None),
        other => Err(BoardError::Character(other)),
    };
    let is_spacing = |c: char| c.is_whitespace() || matches!(c, '|' | ',' | '\u{feff}');
    let rows = text.split(['/', '\n', '\r']);
    let rows = rows.map(|row| row.chars().filter(|&c| !is_spacing(c)).map(cell).collect());
    rows.filter(|row: &Result<Row, _>| !row.as_ref().is_ok_and(Vec::is_empty)).collect()
}

fn fit(rows: &[Row], wanted: Option<Shape>) -> Result<Shape, BoardError> {
    let (width, height) = (rows.first().map_or(0, Vec::len), rows.len());
    if let Some(at) = rows.iter().position(|row| row.len() != width) {
        return Err(BoardError::Ragged { row: at + 1, found: rows[at].len(), expected: width });
    }
    match wanted {
        Some(shape) if (shape.width(), shape.height()) == (width, height) => Ok(shape),
        Some(shape) if height == 1 && shape.area() == width => Ok(shape),
        Some(shape) => Err(BoardError::Mismatch { width, height, shape }),
        None if height > 1 => Ok(Shape::with_usual_k(width, height)?),
        None => match width.isqrt() {
            side if side > 0 && side * side == width => Ok(Shape::with_usual_k(side, side)?),
            _ => Err(BoardError::NotSquare(width)),
        },
    }
}

/// Takes one side's marks off the board so that no line stands after any removal. The reverse is
/// an order in which they can be played.
///
/// The first removal decides under `freestyle`. Under `exact`, taking a mark from a long run can
/// leave a winning one, so the search may have to back up.
struct Unplay {
    marks: Lines,
    shape: Shape,
    rule: Rule,
    dead_ends: HashSet<Lines>,
}

impl Unplay {
    /// Bounds the work on a contrived board; a real one meets a handful.
    const MAX_DEAD_ENDS: usize = 2_000;

    fn order(mut cells: Vec<Cell>, shape: Shape, rule: Rule, may_win: bool) -> Option<Vec<Cell>> {
        let mut search = Unplay { marks: Lines::EMPTY, shape, rule, dead_ends: HashSet::new() };
        cells.iter().for_each(|&cell| search.marks.toggle(cell));
        ((may_win || !search.has_line(&cells)) && search.remove_all(&mut cells)).then_some(cells)
    }

    fn has_line(&self, cells: &[Cell]) -> bool {
        let wins =
            |cell, direction| self.rule.wins(self.marks.run(cell, direction), self.shape.k());
        cells.iter().any(|&cell| Direction::ALL.into_iter().any(|direction| wins(cell, direction)))
    }

    fn remove_all(&mut self, cells: &mut [Cell]) -> bool {
        let Some(last) = cells.len().checked_sub(1) else { return true };
        if self.dead_ends.contains(&self.marks) {
            return false;
        }
        for i in (0..=last).rev() {
            cells.swap(i, last);
            self.marks.toggle(cells[last]);
            if !self.has_line(&cells[..last]) && self.remove_all(&mut cells[..last]) {
                return true;
            }
            self.marks.toggle(cells[last]);
            cells.swap(i, last);
            if self.dead_ends.len() >= Self::MAX_DEAD_ENDS {
                return false;
            }
        }
        self.dead_ends.insert(self.marks.clone());
        false
    }
}
