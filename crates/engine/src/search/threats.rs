//! What the threats on the board settle without a search, and which moves they leave.

use noughts_rules::{Direction, Mark};

use super::board::Board;
use super::pattern::Grade;
use super::score::{self, Score};
use super::spot::Threat;
use super::square::{Square, SquareSet};
use crate::terms::Blocking;

/// What the threats leave to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tactics {
    /// The result is certain.
    Settled(Score),
    /// Any other move loses at once.
    MustBlock(Square),
    /// Any move but these loses at once. The second shuts a line in.
    TwoBlocks([Square; 2]),
    /// There is a choice to make.
    Open,
}

impl Board {
    #[inline(always)]
    pub(super) fn is_plain(&self) -> bool {
        self.terms().blocking == Blocking::Plain
    }

    #[inline(always)]
    pub(super) fn tactics(&self) -> Tactics {
        if self.is_plain() { self.plain_tactics() } else { self.club_tactics() }
    }

    #[inline(always)]
    fn plain_tactics(&self) -> Tactics {
        let (us, them) = (self.side(), self.side().other());
        let win_in = |plies| Tactics::Settled(score::win_at(self.ply() + plies));
        if !self.threats(us, Threat::Five).is_empty() {
            return win_in(1);
        }
        let mut losing_cells = self.threats(them, Threat::Five).iter();
        if let Some(block) = losing_cells.next() {
            return match losing_cells.next() {
                Some(_) => Tactics::Settled(-score::win_at(self.ply() + 2)),
                None => Tactics::MustBlock(block),
            };
        }
        if !self.threats(us, Threat::OpenFour).is_empty() {
            return win_in(3);
        }
        // One mark cannot stop threes on two rays, so only a four can hold off the open four.
        let double_three = !self.threats(us, Threat::DoubleThree).is_empty();
        if self.winning_four_three(us).is_some() || (double_three && !self.has_four(them)) {
            return win_in(5);
        }
        if self.is_full() { Tactics::Settled(0) } else { Tactics::Open }
    }

    #[inline(always)]
    pub(super) fn has_four(&self, side: Mark) -> bool {
        !(self.threats(side, Threat::Four).is_empty()
            && self.threats(side, Threat::FourThree).is_empty()
            && self.threats(side, Threat::OpenFour).is_empty())
    }

    /// The cells at which `side` would threaten to win on its next move.
    #[inline(always)]
    pub(super) fn fours(&self, side: Mark) -> impl Iterator<Item = Square> + '_ {
        let cells = |threat| self.threats(side, threat).iter();
        cells(Threat::OpenFour).chain(cells(Threat::FourThree)).chain(cells(Threat::Four))
    }

    /// The cells left to fill on the rays where `side` would have `grade` or more at `square`.
    #[inline(always)]
    pub(super) fn follow_ups(&self, square: Square, side: Mark, grade: Grade, set: &mut SquareSet) {
        let missing = if grade >= Grade::Four { 1 } else { 2 };
        for direction in Direction::ALL {
            if self.spot(square).grade(side, direction) >= grade {
                set.extend(self.gaps(square, side, direction, missing));
            }
        }
    }

    /// A four-three whose forced block makes no four, and that block. With the move, `side` wins.
    #[inline(always)]
    fn winning_four_three(&self, side: Mark) -> Option<(Square, Square)> {
        for square in self.threats(side, Threat::FourThree).iter() {
            let is_four = |&ray: &Direction| self.spot(square).grade(side, ray) == Grade::Four;
            let direction = Direction::ALL.into_iter().find(is_four)?;
            let block = self.gaps(square, side, direction, 1).next()?;
            if self.threat(block, side.other()) < Threat::Four {
                return Some((square, block));
            }
        }
        None
    }

    /// If the opponent threatens an open four or a winning four-three, every move that might not
    /// lose to it. The set is never empty: where nothing helps, it holds the threatened cell.
    #[inline(always)]
    pub(super) fn defences(&self) -> Option<SquareSet> {
        let (us, them) = (self.side(), self.side().other());
        let mut open_fours = self.threats(them, Threat::OpenFour).iter();
        let mut defences;
        if let Some(first) = open_fours.next() {
            defences = self.stop_open_four(first);
            open_fours.for_each(|square| defences.intersect(&self.stop_open_four(square)));
            if defences.is_empty() {
                defences.insert(first);
            }
        } else {
            let (square, block) = self.winning_four_three(them)?;
            defences = SquareSet::from_iter([square, block]);
            self.follow_ups(square, them, Grade::OpenThree, &mut defences);
            // These would make the forced block a four of our own.
            self.follow_ups(block, us, Grade::Three, &mut defences);
        }
        defences.extend(self.fours(us));
        Some(defences)
    }

    /// An open four needs its own cell and two winning cells, so a defence takes one of them.
    #[inline(always)]
    fn stop_open_four(&self, square: Square) -> SquareSet {
        let mut cells = SquareSet::from_iter([square]);
        self.follow_ups(square, self.side().other(), Grade::Four, &mut cells);
        cells
    }

    /// Whether the opponent has an open four or a four-three to play.
    #[inline(always)]
    pub(super) fn is_threatened(&self) -> bool {
        let them = self.side().other();
        !(self.threats(them, Threat::OpenFour).is_empty()
            && self.threats(them, Threat::FourThree).is_empty())
    }

    /// Calls `visit` with each move worth trying in an open position, and at least once.
    #[inline(always)]
    pub(super) fn each_candidate(&self, visit: impl FnMut(Square)) {
        if self.is_plain() {
            self.each_within(self.defences(), visit);
        } else {
            self.each_club_candidate(visit);
        }
    }

    /// Calls `visit` with each of `defences`, or if there is no threat, each cell near the marks.
    #[inline(always)]
    pub(super) fn each_within(&self, defences: Option<SquareSet>, mut visit: impl FnMut(Square)) {
        match defences {
            Some(defences) => {
                for square in defences.iter() {
                    visit(square);
                }
            }
            None if self.ply() == 0 => self.each_empty(visit),
            None => self.each_near(visit),
        }
    }
}
