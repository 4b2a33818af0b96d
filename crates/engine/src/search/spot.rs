//! The patterns at one empty cell, in four directions and for both sides, and what they add up to.

use noughts_rules::{Direction, Mark};

use super::pattern::{Grade, PATTERNS};

/// The number of pairs of patterns. A pair is X's pattern times [`PATTERNS`], plus O's.
pub const PAIRS: usize = PATTERNS * PATTERNS;
/// The length of a table that a [`Reading`] can index with no bounds check.
pub(super) const PAIR_SLOTS: usize = PAIRS.next_power_of_two();

/// What a side would threaten by taking a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Threat {
    /// Nothing that decides a game by itself.
    #[default]
    None,
    /// Open threes on two rays.
    DoubleThree,
    /// A win on the next move, at one cell.
    Four,
    /// A four, and an open three on another ray.
    FourThree,
    /// A win on the next move, at either of two cells.
    OpenFour,
    /// The win itself.
    Five,
}

impl Threat {
    pub(super) const COUNT: usize = Threat::Five as usize + 1;
}

/// A tally adds up a side's four patterns: open threes in its low three bits and fours above them,
/// with an open four as two fours and a five as more than any number of them.
const FOUR: u16 = 8;
const FIVE: u16 = 9 * FOUR;

const GRADES: [Grade; PATTERNS] = {
    let mut grades = [Grade::Dead; PATTERNS];
    let mut pattern = 0;
    while pattern < PATTERNS {
        grades[pattern] = Grade::of(pattern as u8);
        pattern += 1;
    }
    grades
};

fn tally_of(grade: Grade) -> u32 {
    u32::from(match grade {
        Grade::OpenThree => 1,
        Grade::Four => FOUR,
        Grade::OpenFour => 2 * FOUR,
        Grade::Five => FIVE,
        _ => 0,
    })
}

static THREATS: [Threat; 1 << TALLY_BITS] = {
    let mut threats = [Threat::None; _];
    let mut tally = 0;
    while tally < 1 << TALLY_BITS {
        threats[tally as usize] = match (tally / FOUR, tally % FOUR) {
            _ if tally >= FIVE => Threat::Five,
            (2.., _) => Threat::OpenFour,
            (1, 1..) => Threat::FourThree,
            (1, 0) => Threat::Four,
            (0, 2..) => Threat::DoubleThree,
            (0, _) => Threat::None,
        };
        tally += 1;
    }
    threats
};

/// Both sides' patterns along one ray. The pair is in the low bits, with room to add four of them,
/// and each side's tally lies above it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Reading(pub(super) u32);

const PAIR_BITS: u32 = (4 * PAIR_SLOTS).ilog2();
const TALLY_BITS: u32 = 9;

impl Reading {
    pub(super) fn new([x, o]: [u8; 2]) -> Reading {
        let pair = u32::from(x) * PATTERNS as u32 + u32::from(o);
        let tally = |pattern| tally_of(Grade::of(pattern));
        Reading(pair | (tally(x) | tally(o) << TALLY_BITS) << PAIR_BITS)
    }

    /// An overline of X's tallies as two fours, so that one test finds what may be forbidden.
    pub(super) fn with_overline(self) -> Reading {
        Reading(self.0 + (tally_of(Grade::OpenFour) << PAIR_BITS))
    }

    #[inline(always)]
    pub(super) fn pair(self) -> usize {
        self.0 as usize % PAIR_SLOTS
    }

    /// Whether putting `other` in its place could change a threat.
    #[inline(always)]
    pub(super) fn tallies_differ(self, other: Reading) -> bool {
        (self.0 ^ other.0) >> PAIR_BITS != 0
    }
}

/// A reading for each direction. The default, dead all round, stands for a cell that is taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(16))]
pub(super) struct Spot(pub(super) [Reading; 4]);

impl Spot {
    #[inline(always)]
    pub(super) fn pair(&self, direction: Direction) -> usize {
        self.0[direction as usize].pair()
    }

    #[inline(always)]
    pub(super) fn grade(&self, side: Mark, direction: Direction) -> Grade {
        GRADES[split(self.pair(direction))[side.index()]]
    }

    /// X's threat and O's.
    #[inline(always)]
    pub(super) fn threats(&self) -> [Threat; 2] {
        let [a, b, c, d] = self.0;
        let tallies = ((a.0 + b.0 + c.0 + d.0) >> PAIR_BITS) as usize;
        [THREATS[tallies % THREATS.len()], THREATS[tallies >> TALLY_BITS]]
    }
}

/// X's pattern and O's.
#[inline(always)]
pub(super) fn split(pair: usize) -> [usize; 2] {
    [pair / PATTERNS, pair % PATTERNS]
}

/// The same pair with the sides swapped.
pub fn swapped(pair: usize) -> usize {
    let [x, o] = split(pair);
    o * PATTERNS + x
}
