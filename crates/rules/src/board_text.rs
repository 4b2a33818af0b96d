//! Positions as text: `_x_ox_oox`, `XO./.X./..O`, or one row a line.

use std::collections::HashSet;

use crate::{
    Cell, Direction, Game, Mark, Position, Rule, Shape, ShapeError, Variant, VariantError,
};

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
    /// However the moves are ordered, one of X's is forbidden.
    #[error("this position is impossible under renju: one of X's moves would have been forbidden")]
    Forbidden,
    /// A set-up gives each side a line.
    #[error("this position is impossible: X and O both have a line")]
    BothWon,
    /// A set-up has a mark on a cell that the board lacks.
    #[error("{0} is off the board")]
    OffBoard(Cell),
    /// The rule does not fit the board.
    #[error(transparent)]
    Variant(#[from] VariantError),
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
        let mut game = Game::from(Variant::new(shape, rule).checked()?);
        let order = Unplay::order(game.position().clone(), [x, o])?;
        game.replay(&order).map_err(|_| BoardError::Forbidden)?;
        Ok(game)
    }
}

impl Position {
    /// Reads a board as [`Game::from_board`] does, but as a [set-up](Position::set_up).
    pub fn from_board(
        shape: Option<Shape>,
        rule: Rule,
        text: &str,
        to_move: Mark,
    ) -> Result<Position, BoardError> {
        let rows = rows(text)?;
        let shape = fit(&rows, shape)?;
        let cells = shape.cells().zip(rows.iter().flatten());
        let marks = cells.filter_map(|(cell, &held)| Some((cell, held?)));
        Position::set_up(Variant::new(shape, rule), marks, to_move)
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
    let rows = rows.filter(|row: &Result<Row, _>| !row.as_ref().is_ok_and(Vec::is_empty));
    // Far more rows than any board has are refused all the same, so the rest need no memory.
    rows.take(Shape::LARGEST.area()).collect()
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

/// Takes the marks off a board in turns, so that each could have been played there and no line
/// stands after any removal. The reverse is an order of moves.
///
/// The first removal decides under `freestyle`. Under other rules, taking a mark from a long run or
/// from the end of a blocked one can leave a line, so the search may have to back up.
struct Unplay {
    board: Position,
    /// The cells of X and of O. Those still on the board come first.
    cells: [Vec<Cell>; 2],
    dead_ends: HashSet<Position>,
    /// What stood in the way last.
    obstacle: BoardError,
}

impl Unplay {
    /// Bounds the work on a contrived board; a real one meets a handful.
    const MAX_DEAD_ENDS: usize = 2_000;

    fn order(mut board: Position, cells: [Vec<Cell>; 2]) -> Result<Vec<Cell>, BoardError> {
        for (mark, cells) in Mark::BOTH.into_iter().zip(&cells) {
            cells.iter().for_each(|&cell| board.toggle(cell, mark));
        }
        let (ply, waiter) = (board.ply(), Mark::after(board.ply()));
        if cells[waiter.index()].iter().any(|&cell| board.makes_line(cell, waiter)) {
            return Err(BoardError::WonEarlier(waiter));
        }
        let mut search =
            Unplay { board, cells, dead_ends: HashSet::new(), obstacle: BoardError::Forbidden };
        if !search.remove_all(true) {
            return Err(search.obstacle);
        }
        Ok((0..ply).map(|ply| search.cells[Mark::after(ply).index()][ply / 2]).collect())
    }

    fn remove_all(&mut self, may_have_line: bool) -> bool {
        let Some(ply) = self.board.ply().checked_sub(1) else { return true };
        if self.dead_ends.contains(&self.board) {
            return false;
        }
        let (mark, last) = (Mark::after(ply), ply / 2);
        for i in (0..=last).rev() {
            self.cells[mark.index()].swap(i, last);
            let cell = self.cells[mark.index()][last];
            self.board.toggle(cell, mark);
            match self.obstacle_to(cell, may_have_line) {
                Some(obstacle) => self.obstacle = obstacle,
                None if self.remove_all(false) => return true,
                None => {}
            }
            self.board.toggle(cell, mark);
            self.cells[mark.index()].swap(i, last);
            if self.dead_ends.len() >= Self::MAX_DEAD_ENDS {
                return false;
            }
        }
        self.dead_ends.insert(self.board.clone());
        false
    }

    /// Why `cell`, just removed, cannot have been the next move. Where no line stood before, a new
    /// one must touch that cell.
    fn obstacle_to(&self, cell: Cell, look_everywhere: bool) -> Option<BoardError> {
        let (board, shape) = (&self.board, self.board.shape());
        let winner = |cell| board.get(cell).filter(|&mark| board.makes_line(cell, mark));
        let around =
            Direction::ALL.into_iter().flat_map(|it| [-1, 1].map(|n| shape.step(cell, it, n)));
        let winner = if look_everywhere {
            shape.cells().find_map(winner)
        } else {
            around.flatten().find_map(winner)
        };
        winner
            .map(BoardError::WonEarlier)
            .or_else(|| board.foul(cell).map(|_| BoardError::Forbidden))
    }
}
