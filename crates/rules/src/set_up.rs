//! Positions that are set up, and need not come from any game.

use crate::{BoardError, Cell, Mark, Opening, Position, Status, Variant};

impl Position {
    /// A board with any numbers of marks, and `to_move` to move. A side that has a line has won.
    /// Of two marks on one cell, the later counts.
    ///
    /// ```
    /// use noughts_rules::{Mark, Position, Variant};
    ///
    /// let marks = [("a1".parse()?, Mark::O), ("b1".parse()?, Mark::O)];
    /// let position = Position::set_up(Variant::CLASSIC, marks, Mark::X)?;
    /// assert_eq!(position.to_string(), "oo./.../...");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_up(
        variant: Variant,
        marks: impl IntoIterator<Item = (Cell, Mark)>,
        to_move: Mark,
    ) -> Result<Position, BoardError> {
        let mut position = Position::from(variant.with_opening(Opening::Free).checked()?);
        for (cell, mark) in marks {
            if !variant.shape.contains(cell) {
                return Err(BoardError::OffBoard(cell));
            }
            position.put(cell, Some(mark));
        }
        if Mark::BOTH.into_iter().all(|mark| position.has_line(mark)) {
            return Err(BoardError::BothWon);
        }
        position.settle(to_move);
        Ok(position)
    }

    /// Every mark on the board, in reading order.
    pub fn marks(&self) -> impl Iterator<Item = (Cell, Mark)> + '_ {
        self.shape().cells().filter_map(|cell| Some((cell, self.get(cell)?)))
    }

    /// Changes what `cell` holds. The turn and the status mean nothing until [`Position::settle`].
    pub(crate) fn put(&mut self, cell: Cell, mark: Option<Mark>) {
        for mark in [self.get(cell), mark].into_iter().flatten() {
            self.toggle(cell, mark);
        }
    }

    /// Gives `mover` the turn, and finds the status from the marks alone.
    pub(crate) fn settle(&mut self, mover: Mark) {
        self.declare(mover, Status::Playing);
        match [mover.other(), mover].into_iter().find(|&mark| self.has_line(mark)) {
            Some(winner) => self.declare(mover, Status::Won(winner)),
            None if self.is_stuck() => self.declare(mover, Status::Draw),
            None => {}
        }
    }

    fn has_line(&self, mark: Mark) -> bool {
        self.marks().any(|(cell, held)| held == mark && self.makes_line(cell, mark))
    }
}
