//! Proofs that a side can never fill any of its lines, whatever else happens.
//!
//! Each takes the empty cells of the attacker's live lines, with the attacker to move. They hold
//! under both rules: a win under `exact` fills a live line too, and no mark of the defender's can
//! make its blocking worse.

use super::bits::Bits;

/// Erdős and Selfridge: give a line that lacks n marks the weight 2^-n. If the defender always
/// takes the cell on the greatest weight, the attacker's reply cannot add more than that removed.
/// A total below a half is below 1 after the attacker's move and stays so, but a filled line
/// weighs 1.
pub(super) fn is_too_light<const N: usize>(lines: &[Bits<N>]) -> bool {
    const ONE: u64 = 1 << 32;
    let mut total = 0;
    lines.iter().all(|line| {
        total += ONE >> line.len();
        total < ONE / 2
    })
}

/// Neighbouring lines along one row, column or diagonal, which one pair can serve together.
#[derive(Clone, Copy, Debug)]
struct Group<const N: usize> {
    /// The cells in all of the lines: at least two.
    shared: Bits<N>,
    /// The cells in any of them.
    covered: Bits<N>,
    /// The place of the last line in the list.
    last: usize,
}

/// Looks for pairings: pairs of cells, no two with a cell in common, such that every line holds a
/// pair. The defender answers a mark in a pair with its partner, so no line is ever filled.
#[derive(Debug)]
pub(super) struct Pairer<const N: usize> {
    groups: Vec<Group<N>>,
    /// The group that each cell of `used` serves.
    serves: Vec<u16>,
    used: Bits<N>,
    seen: Bits<N>,
}

impl<const N: usize> Pairer<N> {
    pub(super) fn new() -> Self {
        Pairer { groups: Vec::new(), serves: vec![0; 64 * N], used: Bits::NONE, seen: Bits::NONE }
    }

    /// Splits `lines`, each of at least two cells, into as few groups as it can.
    pub(super) fn group(&mut self, lines: &[Bits<N>]) {
        self.groups.clear();
        let Some(&first) = lines.first() else { return };
        let mut group = Group { shared: first, covered: first, last: 0 };
        for (at, &line) in lines.iter().enumerate().skip(1) {
            let shared = group.shared & line;
            if shared.has_several() {
                group = Group { shared, covered: group.covered | line, last: at };
            } else {
                self.groups.push(group);
                group = Group { shared: line, covered: line, last: at };
            }
        }
        self.groups.push(group);
    }

    /// A partial pairing: removes from the grouped `lines` each group that has a pair to itself, on
    /// no other line and not in `reserved`, and returns the pairs' cells.
    ///
    /// If `reserved` holds the cells of the defender's lines, this changes no answer. A defender
    /// that holds without those lines answers within the pairs, and the two marks touch nothing
    /// else. An attacker that wins without them wins with them.
    pub(super) fn remove_paired(&mut self, lines: &mut Vec<Bits<N>>, reserved: Bits<N>) -> Bits<N> {
        let mut pairs = Bits::NONE;
        loop {
            let (mut once, mut twice) = (Bits::NONE, reserved);
            for group in &self.groups {
                twice |= once & group.covered;
                once |= group.covered;
            }
            if !self.groups.iter().any(|group| (group.shared - twice).has_several()) {
                return pairs;
            }
            let (mut from, mut kept) = (0, 0);
            for group in &self.groups {
                let private = group.shared - twice;
                if private.has_several() {
                    pairs |= private - private.without_first().without_first();
                } else {
                    lines.copy_within(from..=group.last, kept);
                    kept += group.last + 1 - from;
                }
                from = group.last + 1;
            }
            lines.truncate(kept);
            self.group(lines);
        }
    }

    /// The cells of a pairing of the grouped lines, found as a matching of two cells to each group.
    /// It keeps out of `avoid` where that comes easily.
    pub(super) fn pair(&mut self, avoid: Bits<N>) -> Option<Bits<N>> {
        let cells = self.groups.iter().fold(Bits::NONE, |all, group| all | group.shared);
        if cells.len() < 2 * self.groups.len() {
            return None;
        }
        self.used = Bits::NONE;
        for group in 0..self.groups.len() {
            for _ in 0..2 {
                self.seen = Bits::NONE;
                if !self.find_cell(group, avoid) {
                    return None;
                }
            }
        }
        Some(self.used)
    }

    /// Gives `group` one more cell, if need be by having other groups move to other cells.
    fn find_cell(&mut self, group: usize, avoid: Bits<N>) -> bool {
        let shared = self.groups[group].shared;
        let free = shared - self.used;
        if let Some(cell) = (free - avoid).first().or(free.first()) {
            self.used.insert(cell);
            self.serves[cell] = group as u16;
            return true;
        }
        for cell in (shared - self.seen).iter() {
            let holder = usize::from(self.serves[cell]);
            if holder != group && !self.seen.has(cell) {
                self.seen.insert(cell);
                if self.find_cell(holder, avoid) {
                    self.serves[cell] = group as u16;
                    return true;
                }
            }
        }
        false
    }
}
