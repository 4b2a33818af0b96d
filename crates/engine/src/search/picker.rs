//! Hands out a position's moves, the most promising first.

use noughts_rules::Mark;

use super::board::Board;
use super::evaluator::Policy;
use super::square::{SQUARES, Square};
use super::tuning::{Depth, PLY};

/// How often each cell has refuted a line lately, for each side.
#[derive(Debug)]
pub(super) struct History([[i16; SQUARES]; 2]);

impl History {
    const MAX: i32 = 1 << 13;

    pub(super) fn new() -> History {
        History([[0; SQUARES]; 2])
    }

    /// Moves a cell's record towards the top if it `refuted`, or the bottom if not.
    pub(super) fn record(&mut self, side: Mark, square: Square, depth: Depth, refuted: bool) {
        let step = (depth * depth * 24 / (PLY * PLY) + 64).min(Self::MAX / 4);
        let entry = &mut self.0[side.index()][square.index()];
        let old = i32::from(*entry);
        *entry = (old + if refuted { step } else { -step } - old * step / Self::MAX) as i16;
    }
}

/// The moves of every position on the search's path, each as its rating above its square.
#[derive(Debug, Default)]
pub(super) struct MoveStack(Vec<i32>);

/// One position's share of the [`MoveStack`].
#[derive(Debug)]
pub(super) struct Picker {
    start: usize,
    end: usize,
    top_rating: i32,
}

const SQUARE_BITS: u32 = SQUARES.ilog2();
const PICKED: i32 = i32::MIN;

impl MoveStack {
    /// Rates the candidate moves.
    #[inline(always)]
    pub(super) fn push(
        &mut self,
        board: &Board,
        policy: &Policy,
        history: &History,
        weight: i32,
    ) -> Picker {
        let start = self.0.len();
        board.each_candidate(|square| self.0.push(square.index() as i32));
        let history = &history.0[board.side().index()];
        let mut top_rating = i32::MIN;
        for entry in &mut self.0[start..] {
            let square = Square::from_index(*entry as usize);
            let bonus = (i32::from(history[square.index()]) * weight) >> History::MAX.ilog2();
            let rating = (policy.logit(square) + bonus).clamp(-1 << 19, 1 << 19);
            top_rating = top_rating.max(rating);
            *entry |= rating << SQUARE_BITS;
        }
        Picker { start, end: self.0.len(), top_rating }
    }

    pub(super) fn pop(&mut self, picker: &Picker) {
        self.0.truncate(picker.start);
    }

    /// The best move not yet picked, and how far its rating lies below the top one. Most positions
    /// need only a few moves, so sorting them all would be waste.
    #[inline(always)]
    pub(super) fn pick(&mut self, picker: &Picker) -> Option<(Square, i32)> {
        let moves = &mut self.0[picker.start..picker.end];
        let best = moves.iter().fold(PICKED, |best, &entry| best.max(entry));
        for entry in moves {
            *entry = if *entry == best { PICKED } else { *entry };
        }
        let gap = || picker.top_rating - (best >> SQUARE_BITS);
        (best != PICKED).then(|| (Square::from_index(best as usize), gap()))
    }
}
