//! One row, column or diagonal of the board, and the tables that read patterns off it.

use noughts_rules::{Mark, Rule, Shape};

use super::pattern::{Patterns, Track, bits};
use super::spot::Reading;

/// For each side, the cells that it cannot use: the other's marks, and all bits off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Line([u32; 2]);

impl Line {
    pub(super) const OFF_BOARD: Line = Line([u32::MAX; 2]);

    pub(super) fn add_cell(&mut self, bit: u32) {
        self.0 = self.0.map(|blocked| blocked & !(1 << bit));
    }

    #[inline(always)]
    pub(super) fn toggle_mark(&mut self, side: Mark, bit: u32) {
        // Both words are written, because reading them together just after writing one is slow.
        let x = u32::from(side == Mark::X);
        self.0 = [self.0[0] ^ (1 - x) << bit, self.0[1] ^ x << bit];
    }

    #[inline(always)]
    pub(super) fn empty(self) -> u32 {
        !(self.0[0] | self.0[1])
    }

    #[inline(always)]
    pub(super) fn marks(self) -> u32 {
        self.0[0] ^ self.0[1]
    }

    #[inline(always)]
    pub(super) fn track(self, side: Mark) -> Track {
        let blocked = self.0[side.index()];
        Track { own: self.0[side.other().index()] & !blocked, blocked }
    }
}

/// Works out each pattern once, and remembers it. Both tables hold one more than their value, so
/// that they can start as untouched zero pages.
#[derive(Debug)]
pub(super) struct Reader {
    pub(super) patterns: Patterns,
    /// Both sides' patterns, by all the cells in reach. One look-up, but only for a short reach.
    readings: Vec<u32>,
    /// One side's pattern, by its marks up to the first block each way.
    by_side: Vec<u8>,
}

impl Reader {
    /// The longest reaches that keep each table to a few megabytes. Past both, every pattern is
    /// worked out afresh.
    const READINGS_REACH: u32 = 5;
    const BY_SIDE_REACH: u32 = 9;

    pub(super) fn new(shape: Shape, rule: Rule) -> Reader {
        let patterns = Patterns::new(shape, rule);
        let reach = patterns.reach();
        Reader {
            patterns,
            readings: vec![
                0;
                if reach <= Self::READINGS_REACH {
                    stride(reach).pow(2) as usize
                } else {
                    0
                }
            ],
            by_side: vec![0; if reach <= Self::BY_SIDE_REACH { 4 << (2 * reach) } else { 0 }],
        }
    }

    /// Calls `visit` with the bit and the reading of each empty cell in reach of bit `at`.
    #[inline(always)]
    pub(super) fn read_around(&mut self, line: Line, at: u32, mut visit: impl FnMut(u32, Reading)) {
        let reach = self.patterns.reach();
        let span = (2u64 << (2 * reach)) - 1;
        let cells = bits(line.empty() & (u128::from(span) << at >> reach) as u32);
        if self.readings.is_empty() {
            return cells.for_each(|bit| visit(bit, self.read(line, bit)));
        }
        // With walls at both ends, a cell's span starts at its own bit.
        let (x, o) = (!(u64::from(!line.0[0]) << reach), !(u64::from(!line.0[1]) << reach));
        for bit in cells {
            let key = ((x >> bit & span) * stride(reach) + (o >> bit & span)) as usize;
            if self.readings[key] == 0 {
                self.readings[key] = self.read(line, bit).0 + 1;
            }
            visit(bit, Reading(self.readings[key] - 1));
        }
    }

    /// The reading of the empty cell at bit `at`.
    #[inline(never)]
    pub(super) fn read(&mut self, line: Line, at: u32) -> Reading {
        Reading::new([self.pattern(line.track(Mark::X), at), self.pattern(line.track(Mark::O), at)])
    }

    fn pattern(&mut self, track: Track, at: u32) -> u8 {
        let reach = self.patterns.reach();
        // The first block's own bit stays in the key, to say where the marks end.
        let half = |own: u32, blocked: u32| {
            let blocked = blocked | 1 << reach;
            u64::from((own | blocked) & (blocked ^ (blocked - 1)))
        };
        let behind = |word: u32| word.reverse_bits() >> (31 - at) >> 1;
        let key = half(track.own >> at >> 1, track.blocked >> at >> 1) << (reach + 1)
            | half(behind(track.own), !behind(!track.blocked));
        let Some(known) = self.by_side.get_mut(key as usize) else {
            return self.patterns.classify(track, at);
        };
        if *known == 0 {
            *known = self.patterns.classify(track, at) + 1;
        }
        *known - 1
    }
}

/// The length of a row of [`Reader::readings`]. A power of two would put the commonest entry of
/// every row in the same cache set.
#[inline(always)]
fn stride(reach: u32) -> u64 {
    (2 << (2 * reach)) + 16
}
