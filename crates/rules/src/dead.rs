//! Positions in which no line can be made any more.

use crate::{Cell, Direction, Mark, Position};

impl Position {
    /// Whether the game goes on, but no order of moves can give either side a line. It may miss a
    /// position that is dead only through moves that are forbidden, or that cannot be avoided.
    #[doc(hidden)]
    pub fn is_dead(&self) -> bool {
        let Some(mover) = self.to_move() else { return false };
        let empty = self.shape().area() - self.ply();
        let sides = [(mover, empty.div_ceil(2)), (mover.other(), empty / 2)];
        !self.shape().cells().any(|first| {
            Direction::ALL.into_iter().any(|direction| {
                sides.iter().any(|&(mark, moves)| self.can_fill(first, direction, mark, moves))
            })
        })
    }

    /// Whether `mark` could win on the k cells from `first` on, with so many more `moves`.
    fn can_fill(&self, first: Cell, direction: Direction, mark: Mark, moves: usize) -> bool {
        let k = self.shape().k() as isize;
        let at = |steps| self.shape().step(first, direction, steps).map(|cell| self.get(cell));
        let missing = (0..k).try_fold(0, |missing, steps| match at(steps)? {
            None => Some(missing + 1),
            Some(held) => (held == mark).then_some(missing),
        });
        missing.is_some_and(|missing| missing <= moves)
            && (self.rule().overline_wins(mark)
                || [-1, k].iter().all(|&end| at(end) != Some(Some(mark))))
            && !self.is_shut_in(first, direction, [-1, k], mark)
    }
}
