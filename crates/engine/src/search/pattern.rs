//! What a mark on one empty cell would make along one ray, for one side.
//!
//! A *line* is k cells in a row that the side could still fill for a win. Patterns count the
//! marks missing from the lines through the cell, so they mean the same for every k. They are
//! named as in gomoku: a *four* is one mark short of a win, a *three* two short.

use noughts_rules::Mark;

use crate::terms::{Blocking, Terms};

/// What matters about a pattern in a fight. `*` is the cell, on a ray with k = 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    /// `o.*.o`: no line is left.
    Dead,
    /// `....*....`: four or more short.
    One,
    /// `...x*...`
    Two,
    /// `oxx*..`: one more mark makes a four.
    Three,
    /// `..xx*.`: one more mark makes an open four.
    OpenThree,
    /// `oxxx*.`: one cell then wins.
    Four,
    /// `.xxx*.`: two cells then win.
    OpenFour,
    /// `xxxx*`: a win.
    Five,
}

/// A pattern is a number below this: a [`Grade`], refined for the network by how many lines
/// are that near to a win and how many are one mark further off. The count is made odd, so that the
/// rows of a table of pairs do not compete for the same cache sets.
pub const PATTERNS: usize = (FIVE as usize + 1) | 1;

/// The first pattern of each grade.
const ONE: u8 = 1;
const TWO: u8 = ONE + 5;
const THREE: u8 = TWO + 5 * 4;
const OPEN_THREE: u8 = THREE + 4 * 3;
const FOUR: u8 = OPEN_THREE + 4 * 3;
const OPEN_FOUR: u8 = FOUR + 2 * 4;
const FIVE: u8 = OPEN_FOUR + 1;

impl Grade {
    /// The grade of a pattern.
    pub const fn of(pattern: u8) -> Grade {
        match pattern {
            0 => Grade::Dead,
            ONE..TWO => Grade::One,
            TWO..THREE => Grade::Two,
            THREE..OPEN_THREE => Grade::Three,
            OPEN_THREE..FOUR => Grade::OpenThree,
            FOUR..OPEN_FOUR => Grade::Four,
            OPEN_FOUR => Grade::OpenFour,
            FIVE.. => Grade::Five,
        }
    }
}

/// One side's view of a ray, a bit for each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Track {
    pub(super) own: u32,
    /// The opponent's marks, and every bit that is off the board.
    pub(super) blocked: u32,
    /// The opponent's marks alone.
    pub(super) theirs: u32,
}

impl Track {
    /// The length of the run that a mark at bit `at` would make.
    #[inline(always)]
    pub(super) fn run(self, at: u32) -> u32 {
        (self.own << (31 - at) << 1).leading_ones() + 1 + (self.own >> at >> 1).trailing_ones()
    }
}

/// k cells in a row, as bits.
#[derive(Clone, Copy, Debug)]
struct Line {
    /// Its empty cells.
    gaps: u32,
    /// The cells just past its ends.
    flanks: u32,
}

/// What makes a line for one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Patterns {
    k: u32,
    /// Whether its own mark on a flank spoils a line.
    exact: bool,
    /// Whether the opponent's marks on both flanks do.
    pub(super) can_be_shut_in: bool,
    pub(super) has_fouls: bool,
}

impl Patterns {
    pub(super) fn new(terms: Terms, side: Mark) -> Patterns {
        Patterns {
            k: terms.shape.k() as u32,
            exact: !terms.overlines_win[side.index()],
            can_be_shut_in: terms.blocking == Blocking::Flanks,
            has_fouls: terms.has_fouls(side),
        }
    }

    /// How far a mark affects patterns.
    #[inline(always)]
    pub(super) fn reach(&self) -> u32 {
        self.k - 1 + u32::from(self.exact)
    }

    /// The pattern at bit `at` of `track`.
    pub(super) fn classify(&self, track: Track, at: u32) -> u8 {
        let least = self.lines(track, at).map(|line| line.gaps.count_ones()).min();
        let Some(missing) = least else { return 0 };
        let count = |n| self.lacking(track, at, n).count() as u8;
        let (more, next) = (count(missing) - 1, count(missing + 1));
        let is_open_four = |track| self.stops(track, at, 1) == 0;
        match missing {
            0 => FIVE,
            1 if is_open_four(track) => OPEN_FOUR,
            1 => FOUR + more.min(1) * 4 + next.min(3),
            2 => {
                let opens = |gap: u32| is_open_four(Track { own: track.own | 1 << gap, ..track });
                let open = if self.has_fouls {
                    self.straight_fours(track, at) != 0
                } else {
                    bits(self.gaps(track, at, 2)).any(opens)
                };
                (if open { OPEN_THREE } else { THREE }) + more.min(3) * 3 + next.min(2)
            }
            3 => TWO + more.min(4) * 4 + next.min(3),
            4 => ONE + more.min(4),
            _ => ONE + more.min(1),
        }
    }

    /// The empty cells of the lines through `at` that would lack `missing` marks once `at` is
    /// marked.
    #[inline(always)]
    pub(super) fn gaps(&self, track: Track, at: u32, missing: u32) -> u32 {
        self.lacking(track, at, missing).fold(0, |all, line| all | line.gaps)
    }

    /// The empty flanks of those lines.
    #[inline(always)]
    pub(super) fn flanks(&self, track: Track, at: u32, missing: u32) -> u32 {
        self.lacking(track, at, missing).fold(0, |all, line| all | line.flanks) & !track.blocked
    }

    /// The cells where one mark of the opponent's would spoil all of those lines.
    #[inline(always)]
    pub(super) fn stops(&self, track: Track, at: u32, missing: u32) -> u32 {
        self.lacking(track, at, missing).fold(u32::MAX, |all, Line { gaps, flanks }| {
            let is_half_shut = self.can_be_shut_in && flanks & track.theirs != 0;
            all & if is_half_shut { gaps | flanks & !track.blocked } else { gaps }
        })
    }

    /// Whether a mark at `at` would make a run so long that it is forbidden.
    #[inline(always)]
    pub(super) fn is_overline(&self, track: Track, at: u32) -> bool {
        self.has_fouls && track.run(at) > self.k
    }

    /// How many fours a mark at `at` would make, as renju counts: `.xxx*.` is one, `x.x*x.x` two.
    #[inline(always)]
    pub(super) fn fours(&self, track: Track, at: u32) -> u32 {
        let gaps = self.gaps(track, at, 1);
        gaps.count_ones() - (gaps & gaps >> self.k).count_ones()
    }

    /// The cells that would make `.xxxx.` together with `at`. That takes two neighbouring lines,
    /// which share one of their two gaps.
    #[inline(always)]
    pub(super) fn straight_fours(&self, track: Track, at: u32) -> u32 {
        let (mut cells, mut last) = (0, 0);
        for Line { gaps, .. } in self.lacking(track, at, 2) {
            let ends = gaps ^ last;
            if ends.count_ones() == 2 && ends & ends >> self.k != 0 {
                cells |= gaps & last;
            }
            last = gaps;
        }
        cells
    }

    #[inline(always)]
    fn lacking(&self, track: Track, at: u32, missing: u32) -> impl Iterator<Item = Line> {
        self.lines(track, at).filter(move |line| line.gaps.count_ones() == missing)
    }

    /// Each line through `at`, once `at` is marked.
    #[inline(always)]
    fn lines(&self, track: Track, at: u32) -> impl Iterator<Item = Line> {
        let own = u64::from(track.own | 1 << at);
        ((at + 1).saturating_sub(self.k)..at + 1).filter_map(move |start| {
            let line = ((1u64 << self.k) - 1) << start;
            let ends = (line << 1 | line >> 1) & !line;
            let spoilt = line & u64::from(track.blocked) != 0 || (self.exact && ends & own != 0);
            let (gaps, flanks) = ((line & !own) as u32, ends as u32);
            let is_shut_in = || self.can_be_shut_in && (flanks & track.theirs).count_ones() == 2;
            (!spoilt && !is_shut_in()).then_some(Line { gaps, flanks })
        })
    }
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(super) fn bits(word: impl Into<u64>) -> impl Iterator<Item = u32> {
    let mut word = word.into();
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(bit)
    })
}

#[cfg(test)]
mod tests {
    use noughts_rules::{Position, Rule, Shape};

    use super::*;

    fn grade(ray: &str, rule: Rule) -> Grade {
        let mask = |c| ray.bytes().rev().fold(0, |mask, b| mask << 1 | u32::from(b == c));
        let theirs = mask(b'o');
        let track = Track { own: mask(b'x'), blocked: theirs | u32::MAX << ray.len(), theirs };
        Grade::of(
            Patterns::new(Terms::of(&Position::new(Shape::GOMOKU, rule)), Mark::X)
                .classify(track, mask(b'*').ilog2()),
        )
    }

    #[test]
    fn each_diagram_has_its_grade() {
        use Grade::*;
        let diagrams = [
            ("o.*.o", Dead),
            ("....*....", One),
            ("...x*...", Two),
            ("oxx*..", Three),
            (".xx*.", Three),
            ("x.x.*", Three),
            ("..xx*.", OpenThree),
            (".x.x*.", OpenThree),
            ("oxxx*.", Four),
            (".xxx*.", OpenFour),
            ("x.x*x.x", OpenFour),
            ("xxxx*", Five),
        ];
        for (ray, expected) in diagrams {
            assert_eq!(grade(ray, Rule::Freestyle), expected, "{ray}");
        }
    }

    #[test]
    fn under_exact_a_line_that_touches_another_mark_is_worthless() {
        assert_eq!(grade("xxx*xx", Rule::Freestyle), Grade::Five);
        assert_eq!(grade("xxx*xx", Rule::Exact), Grade::Dead);
        assert_eq!(grade("x.xxx*.", Rule::Exact), Grade::Four);
    }

    #[test]
    fn under_caro_a_mark_past_the_end_counts_and_the_edge_does_not() {
        assert_eq!(grade("oxxxx*o", Rule::Caro), Grade::Dead);
        assert_eq!(grade("oxxxx*", Rule::Caro), Grade::Five);
        assert_eq!(grade("o.xxx*..", Rule::Caro), Grade::Four);
        assert_eq!(grade("o.xxx*.", Rule::Caro), Grade::Four);
        assert_eq!(grade(".xxx*.", Rule::Caro), Grade::OpenFour);
    }

    #[test]
    fn under_renju_a_three_is_not_open_for_leading_to_two_fours() {
        assert_eq!(grade("ox.x*..xo", Rule::Exact), Grade::OpenThree);
        assert_eq!(grade("ox.x*..xo", Rule::Renju), Grade::Three);
    }
}
