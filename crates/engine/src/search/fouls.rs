//! The cells that renju forbids to X.
//!
//! The board's threats already single out every cell that could be one: two fours or an overline
//! read as an open four there, and two threes as a double three or a four-three. Only those few are
//! judged, since whether a three counts depends on other rays.

use noughts_rules::{Direction, Mark};

use super::board::Board;
use super::pattern::{Track, bits};
use super::spot::Threat;
use super::square::Square;

/// A mark that is only imagined, on top of those imagined `earlier`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Trial<'a> {
    pub(super) square: Square,
    pub(super) side: Mark,
    pub(super) earlier: Option<&'a Trial<'a>>,
}

impl Board {
    /// Whether `side` may not take the empty `square`.
    #[inline(always)]
    pub(super) fn is_forbidden(&self, square: Square, side: Mark) -> bool {
        self.terms().has_fouls(side)
            && !matches!(self.threat(square, side), Threat::None | Threat::Four | Threat::Five)
            && self.is_foul(square, None)
    }

    /// Whether X may not take `square` once the marks of `trial` are on the board.
    pub(super) fn is_foul(&self, square: Square, trial: Option<&Trial>) -> bool {
        let (patterns, views) = (self.patterns(Mark::X), self.views(square, trial));
        if self.makes_five(views) {
            return false;
        }
        let (mut fours, mut threes) = (0, 0);
        for (track, at) in views {
            if patterns.is_overline(track, at) {
                return true;
            }
            fours += patterns.fours(track, at);
            threes += usize::from(patterns.straight_fours(track, at) != 0);
        }
        if fours >= 2 || threes < 2 {
            return fours >= 2;
        }
        let taken = Trial { square, side: Mark::X, earlier: trial };
        let is_three = |&direction: &Direction| self.is_true_three(square, direction, &taken);
        Direction::ALL.into_iter().filter(is_three).count() >= 2
    }

    /// Whether X, with its mark on `square` among those of `trial`, may go on to an open four.
    pub(super) fn is_true_three(
        &self,
        square: Square,
        direction: Direction,
        trial: &Trial,
    ) -> bool {
        let (track, at) = self.view(square, direction, Some(trial));
        bits(self.patterns(Mark::X).straight_fours(track, at)).any(|bit| {
            let next = square.along(direction, bit);
            !self.makes_five(self.views(next, Some(trial))) && !self.is_foul(next, Some(trial))
        })
    }

    fn makes_five(&self, views: [(Track, u32); 4]) -> bool {
        views.into_iter().any(|(track, at)| track.run(at) as usize == self.terms().shape.k())
    }

    fn views(&self, square: Square, trial: Option<&Trial>) -> [(Track, u32); 4] {
        Direction::ALL.map(|direction| self.view(square, direction, trial))
    }

    /// X's view of the ray through `square`, and the square's bit on it.
    #[inline(always)]
    fn view(&self, square: Square, direction: Direction, trial: Option<&Trial>) -> (Track, u32) {
        let (index, at) = square.on_ray(direction);
        let mut ray = self.ray(square, direction);
        for mark in std::iter::successors(trial, |trial| trial.earlier) {
            let (its_index, bit) = mark.square.on_ray(direction);
            if its_index == index {
                ray.toggle_mark(mark.side, bit);
            }
        }
        (ray.track(Mark::X), at)
    }

    /// A four of O's whose block is forbidden to X. With the move, O wins.
    #[inline(always)]
    pub(super) fn trap(&self) -> Option<Square> {
        // Each of the two empty cells of a line makes a four that the other blocks.
        let mut blocks = self.fours(Mark::O).filter(|&block| self.is_forbidden(block, Mark::X));
        blocks.find_map(|block| {
            let fours =
                Direction::ALL.into_iter().flat_map(|ray| self.gaps(block, Mark::O, ray, 1));
            let mut trials = fours.map(|square| Trial { square, side: Mark::O, earlier: None });
            trials.find(|four| self.is_foul(block, Some(four))).map(|four| four.square)
        })
    }
}
