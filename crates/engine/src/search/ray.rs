//! A *ray*, which is a whole row, column or diagonal, and the tables that read patterns off it.

use noughts_rules::Mark;

use super::pattern::{Patterns, Track, bits};
use super::spot::Reading;
use crate::terms::Terms;

/// For each side, the cells that it cannot use: the other's marks, and all bits off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ray([u32; 2]);

impl Ray {
    pub(super) const OFF_BOARD: Ray = Ray([u32::MAX; 2]);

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
        let (blocked, other) = (self.0[side.index()], self.0[side.other().index()]);
        Track { own: other & !blocked, blocked, theirs: blocked & !other }
    }
}

/// Works out each reading once, and remembers it. Its tables hold one more than their values, so
/// that they can start as untouched zero pages.
#[derive(Debug)]
pub(super) struct Reader {
    /// Both sides' patterns, by all the cells in reach. One look-up, but only for a short reach.
    readings: Vec<u32>,
    sides: SideReader,
}

impl Reader {
    /// The longest reach that keeps the table to a few megabytes.
    const REACH: u32 = 5;

    pub(super) fn new(terms: Terms) -> Reader {
        let sides = SideReader::new(terms);
        let reach = sides.reach;
        let length = if reach <= Self::REACH { stride(reach).pow(2) as usize } else { 0 };
        Reader { readings: vec![0; length], sides }
    }

    #[inline(always)]
    pub(super) fn patterns(&self, side: Mark) -> Patterns {
        self.sides.patterns[side.index()]
    }

    /// The bit and the reading of each empty cell in reach of bit `at`.
    #[inline(always)]
    pub(super) fn read_around(
        &mut self,
        ray: Ray,
        at: u32,
    ) -> impl Iterator<Item = (u32, Reading)> {
        let reach = self.sides.reach;
        let (span, stride) = ((2u64 << (2 * reach)) - 1, stride(reach));
        let in_reach = (span >> reach.saturating_sub(at)) << at.saturating_sub(reach);
        // With walls at both ends, a cell's span starts at its own bit.
        let walled = |blocked: u32| !(u64::from(!blocked) << reach);
        let (x, o) = (walled(ray.0[0]), walled(ray.0[1]));
        let (readings, sides) = (self.readings.as_mut_slice(), &mut self.sides);
        bits(ray.empty() & in_reach as u32).map(
            #[inline(always)]
            move |bit| {
                let key = (x >> bit & span).wrapping_mul(stride).wrapping_add(o >> bit & span);
                let Some(known) = readings.get_mut(key as usize) else {
                    return (bit, sides.read(ray, bit));
                };
                if *known == 0 {
                    *known = sides.read(ray, bit).0 + 1;
                }
                (bit, Reading(*known - 1))
            },
        )
    }

    /// The reading of the empty cell at bit `at`.
    pub(super) fn read(&mut self, ray: Ray, at: u32) -> Reading {
        self.sides.read(ray, at)
    }
}

/// Reads the two sides' patterns one at a time, which takes a smaller table.
#[derive(Debug)]
struct SideReader {
    patterns: [Patterns; 2],
    /// The longer of their reaches.
    reach: u32,
    /// One side's pattern, by its marks up to the first block each way. Above those in the key lie
    /// two bits for what else the rule minds.
    by_side: Vec<u8>,
}

impl SideReader {
    /// Past this reach, every pattern is worked out afresh.
    const REACH: u32 = 9;

    fn new(terms: Terms) -> SideReader {
        let patterns = Mark::BOTH.map(|side| Patterns::new(terms, side));
        let reach = patterns[0].reach().max(patterns[1].reach());
        let length = if reach <= Self::REACH { 16 << (2 * reach) } else { 0 };
        SideReader { patterns, reach, by_side: vec![0; length] }
    }

    #[cold]
    #[inline(never)]
    fn read(&mut self, ray: Ray, at: u32) -> Reading {
        let reading =
            Reading::new([self.pattern(ray, Mark::X, at), self.pattern(ray, Mark::O, at)]);
        let is_overline = self.patterns[0].is_overline(ray.track(Mark::X), at);
        if is_overline { reading.with_overline() } else { reading }
    }

    #[inline(always)]
    fn pattern(&mut self, ray: Ray, side: Mark, at: u32) -> u8 {
        let (reach, track, patterns) = (self.reach, ray.track(side), &self.patterns[side.index()]);
        // The first block's own bit stays in the key, to say where the marks end.
        let half = |own: u32, blocked: u32| {
            let blocked = blocked | 1 << reach;
            u64::from((own | blocked) & (blocked ^ (blocked - 1)))
        };
        let behind = |word: u32| word.reverse_bits() >> (31 - at) >> 1;
        let halves = [
            half(track.own >> at >> 1, track.blocked >> at >> 1),
            half(behind(track.own), !behind(!track.blocked)),
        ];
        let rest = if patterns.can_be_shut_in {
            // Whether each block is a mark, and not the edge.
            let is_mark = |half: u64, theirs: u32| u64::from(half & u64::from(theirs) != 0);
            is_mark(halves[0], track.theirs >> at >> 1) << 1
                | is_mark(halves[1], behind(track.theirs))
        } else {
            u64::from(patterns.has_fouls)
        };
        let key = (rest << (reach + 1) | halves[0]) << (reach + 1) | halves[1];
        let Some(known) = self.by_side.get_mut(key as usize) else {
            return patterns.classify(track, at);
        };
        if *known == 0 {
            *known = patterns.classify(track, at) + 1;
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
