//! Hands out a position's moves, the most promising first.

use super::board::Board;
use super::square::{SQUARES, Square};

/// The moves of every position on the search's path, each as its rating above its square.
#[derive(Debug, Default)]
pub(super) struct MoveStack {
    /// It never shrinks, so that moves can be written past the end.
    entries: Vec<i32>,
    end: usize,
    /// The last position's moves with their logits, up to `count`.
    candidates: Vec<(Square, i32)>,
    count: usize,
}

/// One position's share of the [`MoveStack`].
#[derive(Debug)]
pub(super) struct Picker {
    start: usize,
    end: usize,
    top: i32,
    /// The last entry that was picked. No two are equal, so those below it are the ones left.
    last: Option<i32>,
}

const SQUARE_BITS: u32 = SQUARES.ilog2();
/// Keeps the difference of two entries within an `i32`.
const MAX_RATING: i32 = 1 << 19;
/// A share is padded to a multiple of this, so that a vector loop has no remainder.
const BLOCK: usize = 16;

impl MoveStack {
    /// The moves that are worth trying on `board`, for the policy to rate.
    #[inline(always)]
    pub(super) fn candidates(&mut self, board: &Board) -> &mut [(Square, i32)] {
        self.candidates.resize(SQUARES, (Square::default(), 0));
        let (candidates, mut count) = (&mut self.candidates[..SQUARES], 0);
        board.each_candidate(
            #[inline(always)]
            |square| {
                candidates[count % SQUARES] = (square, 0);
                count += 1;
            },
        );
        self.count = count;
        &mut candidates[..count]
    }

    /// Stacks the [`Self::candidates`], once they are rated, with a `bonus` for each.
    #[inline(always)]
    pub(super) fn push(&mut self, bonus: impl Fn(Square) -> i32) -> Picker {
        let (start, count) = (self.end, self.count);
        if self.entries.len() < start + SQUARES {
            self.entries.resize(start + SQUARES, 0);
        }
        let entries = &mut self.entries[start..][..SQUARES];
        let mut top = i32::MIN;
        for (entry, &(square, logit)) in entries.iter_mut().zip(&self.candidates[..count]) {
            let rating = (logit + bonus(square)).clamp(-MAX_RATING, MAX_RATING);
            *entry = rating << SQUARE_BITS | square.index() as i32;
            top = top.max(*entry);
        }
        entries[count..][..BLOCK].fill(top);
        self.end = start + count.next_multiple_of(BLOCK);
        Picker { start, end: self.end, top, last: None }
    }

    pub(super) fn pop(&mut self, picker: &Picker) {
        self.end = picker.start;
    }

    /// The best move not yet picked, and how far its rating lies below the top one. Most positions
    /// need only a few moves, so sorting them all would be waste.
    #[inline(always)]
    pub(super) fn pick(&self, picker: &mut Picker) -> Option<(Square, i32)> {
        let mut best = picker.top;
        if let Some(last) = picker.last {
            // Read as unsigned, the differences of the entries that are left are the largest.
            let mut nearest = [0; BLOCK];
            for block in self.entries[picker.start..picker.end].as_chunks::<BLOCK>().0 {
                for (nearest, entry) in nearest.iter_mut().zip(block) {
                    *nearest = (entry.wrapping_sub(last) as u32).max(*nearest);
                }
            }
            let step = nearest.into_iter().fold(0, u32::max) as i32;
            best = (step < 0).then(|| last + step)?;
        }
        picker.last = Some(best);
        let gap = (picker.top >> SQUARE_BITS) - (best >> SQUARE_BITS);
        Some((Square::from_index(best as usize), gap))
    }
}
