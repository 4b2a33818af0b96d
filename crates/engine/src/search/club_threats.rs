//! The counterpart of [`threats`](super::threats) for renju and caro. There a four may have no
//! block or two, and what looks like a winning move may be forbidden.
//!
//! A win of O's here overlooks that renju is drawn if X runs out of allowed cells on the way.

use noughts_rules::{Direction, Mark};

use super::board::Board;
use super::fouls::Trial;
use super::pattern::{Grade, bits};
use super::score;
use super::spot::Threat;
use super::square::{Square, SquareSet};
use super::threats::Tactics;
use crate::terms::Blocking;

impl Board {
    #[inline(always)]
    pub(super) fn club_tactics(&self) -> Tactics {
        let (us, them) = (self.side(), self.side().other());
        let win_in = |plies| Tactics::Settled(score::win_at(self.ply() + plies));
        if !self.threats(us, Threat::Five).is_empty() {
            return win_in(1);
        }
        if self.any_move().is_none() {
            return Tactics::Settled(0);
        }
        if !self.threats(them, Threat::Five).is_empty() {
            return match self.blocks() {
                [None, None] => Tactics::Settled(-score::win_at(self.ply() + 2)),
                [Some(block), None] | [None, Some(block)] => Tactics::MustBlock(block),
                [Some(gap), Some(flank)] => Tactics::TwoBlocks([gap, flank]),
            };
        }
        let terms = self.terms();
        if self.allowed(us, Threat::OpenFour).next().is_some()
            || (terms.has_fouls(them) && self.trap().is_some())
        {
            return win_in(3);
        }
        let double_three =
            !terms.has_fouls(us) && !self.threats(us, Threat::DoubleThree).is_empty();
        if self.club_four_three(us).is_some() || (double_three && !self.has_four(them)) {
            return win_in(5);
        }
        Tactics::Open
    }

    #[inline(always)]
    fn allowed(&self, side: Mark, threat: Threat) -> impl Iterator<Item = Square> + '_ {
        self.threats(side, threat).iter().filter(move |&square| !self.is_forbidden(square, side))
    }

    /// The first cell that the side to move may take.
    #[inline(always)]
    pub(super) fn any_move(&self) -> Option<Square> {
        (0..self.terms().shape.height() as u32).find_map(|row| {
            let empty = bits(self.ray(Square::new(0, row), Direction::Row).empty());
            let mut squares = empty.map(|column| Square::new(column, row));
            squares.find(|&square| !self.is_forbidden(square, self.side()))
        })
    }

    /// The moves that stop all of the opponent's threats: a cell where it would win, and a flank.
    #[inline(always)]
    pub(super) fn blocks(&self) -> [Option<Square>; 2] {
        let (us, them) = (self.side(), self.side().other());
        let mut blocks = None;
        for gap in self.threats(them, Threat::Five).iter() {
            for direction in self.rays_of(gap, them, Grade::Five) {
                let stops = [Some(gap), self.stops(gap, them, direction, 0).next()];
                let earlier: [Option<Square>; 2] = blocks.unwrap_or(stops);
                blocks = Some(earlier.map(|block| block.filter(|_| stops.contains(&block))));
            }
        }
        blocks.unwrap_or_default().map(|block| block.filter(|&it| !self.is_forbidden(it, us)))
    }

    #[inline(always)]
    pub(super) fn rays_of(
        &self,
        square: Square,
        side: Mark,
        least: Grade,
    ) -> impl Iterator<Item = Direction> + '_ {
        let spot = self.spot(square);
        Direction::ALL.into_iter().filter(move |&ray| spot.grade(side, ray) >= least)
    }

    /// The cells that would each spoil all those lines through `square` that would lack `missing`
    /// marks if `side` took it.
    #[inline(always)]
    fn stops(
        &self,
        square: Square,
        side: Mark,
        direction: Direction,
        missing: u32,
    ) -> impl Iterator<Item = Square> + use<> {
        let (track, at) = (self.ray(square, direction).track(side), square.on_ray(direction).1);
        bits(self.patterns(side).stops(track, at, missing))
            .map(move |bit| square.along(direction, bit))
    }

    /// A four-three that no block holds up with a four, and the ray of its four.
    #[inline(always)]
    fn club_four_three(&self, side: Mark) -> Option<(Square, Direction)> {
        self.allowed(side, Threat::FourThree).find_map(|square| {
            let direction = self.rays_of(square, side, Grade::Four).next()?;
            let four = Trial { square, side, earlier: None };
            let fails = |block| {
                let blocked = Trial { square: block, side: side.other(), earlier: Some(&four) };
                let is_three = |ray| self.is_true_three(square, ray, &blocked);
                self.threat(block, side.other()) < Threat::Four
                    && (!self.terms().has_fouls(side)
                        || self.rays_of(square, side, Grade::OpenThree).any(is_three))
            };
            self.stops(square, side, direction, 1).all(fails).then_some((square, direction))
        })
    }

    /// As [`Board::defences`], but forbidden cells are left in.
    #[inline(always)]
    pub(super) fn club_defences(&self) -> Option<SquareSet> {
        let (us, them) = (self.side(), self.side().other());
        let upsets = |square, grade| {
            let mut cells = SquareSet::from_iter([square]);
            self.follow_ups(square, them, grade, &mut cells);
            if self.terms().blocking == Blocking::Flanks {
                for ray in self.rays_of(square, them, grade) {
                    let (track, at) = (self.ray(square, ray).track(them), square.on_ray(ray).1);
                    let missing =
                        if self.spot(square).grade(them, ray) < Grade::Four { 2 } else { 1 };
                    let flanks = self.patterns(them).flanks(track, at, missing);
                    cells.extend(bits(flanks).map(|bit| square.along(ray, bit)));
                }
            }
            cells
        };
        let mut open_fours = self.allowed(them, Threat::OpenFour);
        let mut defences;
        if let Some(first) = open_fours.next() {
            defences = upsets(first, Grade::Four);
            open_fours.for_each(|square| defences.intersect(&upsets(square, Grade::Four)));
            if defences.is_empty() {
                defences.insert(first);
            }
        } else {
            let (square, direction) = self.club_four_three(them)?;
            defences = upsets(square, Grade::OpenThree);
            defences.extend(self.gaps(square, them, direction, 1));
            for block in self.stops(square, them, direction, 1) {
                self.follow_ups(block, us, Grade::Three, &mut defences);
            }
        }
        defences.extend(self.fours(us));
        Some(defences)
    }

    /// As [`Board::each_candidate`].
    #[inline(always)]
    pub(super) fn each_club_candidate(&self, mut visit: impl FnMut(Square)) {
        let mut any = false;
        self.each_within(
            self.club_defences(),
            #[inline(always)]
            |square| {
                if !self.is_forbidden(square, self.side()) {
                    any = true;
                    visit(square);
                }
            },
        );
        if !any && let Some(square) = self.any_move() {
            visit(square);
        }
    }
}
