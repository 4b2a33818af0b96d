//! The moves of a position, or the reason why it needs none.

use noughts_rules::Mark;

use super::numbers::ProofNumbers;
use super::threat_sequence::SequenceFinder;
use super::{Cells, Node};
use crate::solver::bits::Bits;
use crate::solver::board::{Board, Threats};
use crate::solver::pairing::{Pairer, is_too_light};
use crate::terms::Blocking;

/// Pairings are looked for on boards that fit this many words.
const PAIRING_WORDS: usize = 2;

#[derive(Clone, Copy, Debug)]
pub(super) enum Expansion {
    /// The answer, and a move to go with it.
    Settled(ProofNumbers, Option<usize>),
    Open(Options),
}

/// The moves that have to be searched.
#[derive(Clone, Copy, Debug)]
pub(super) struct Options {
    pub(super) cells: Cells,
    /// What the question is after any of them.
    pub(super) next: Node,
    /// The most moves that the attacker needs against the defences that were left out.
    pub(super) others_lose_in: u16,
    /// Whether the defender is under no pressure, so that nearly every cell is among them.
    pub(super) is_quiet: bool,
}

#[derive(Debug)]
pub(super) struct Expander {
    attacker: Mark,
    pub(super) finder: SequenceFinder,
    pairer: Pairer<PAIRING_WORDS>,
    lines: Vec<Bits<PAIRING_WORDS>>,
}

impl Expander {
    pub(super) fn new(attacker: Mark, area: usize) -> Expander {
        Expander {
            attacker,
            finder: SequenceFinder::new(area),
            pairer: Pairer::new(),
            lines: Vec::new(),
        }
    }

    /// `is_new` is false if the position is known to have been left open before.
    pub(super) fn expand(&mut self, board: &mut Board, node: Node, is_new: bool) -> Expansion {
        let attacker = self.attacker;
        let filled = |side, moves, cell| {
            let numbers =
                if side == attacker { ProofNumbers::won(moves) } else { ProofNumbers::HELD };
            Expansion::Settled(numbers, Some(cell))
        };
        if node.moves == 0 || !board.can_move(node.mover) {
            return Expansion::Settled(ProofNumbers::HELD, None);
        }
        if let Some(cell) = board.threats(node.mover).cell() {
            return filled(node.mover, 1, cell);
        }
        match board.threats(node.mover.other()) {
            Threats::One(cell) | Threats::Several(cell)
                if board.terms().blocking != Blocking::Plain =>
            {
                let blocks = board.allowed(board.stops(node.mover.other()), node.mover);
                return if blocks.is_empty() {
                    filled(node.mover.other(), 1, cell)
                } else {
                    self.open(node, blocks, 1)
                };
            }
            Threats::Several(cell) => return filled(node.mover.other(), 1, cell),
            Threats::One(cell) => return self.open(node, Cells::one(cell), 1),
            Threats::None => {}
        }
        if is_new && let Some(sequence) = self.finder.find(board, node.mover, node.moves) {
            return filled(node.mover, sequence.moves, sequence.first);
        }
        if node.mover == attacker {
            self.attacks(board, node, is_new)
        } else {
            self.defences(board, node)
        }
    }

    fn open(&self, node: Node, cells: Cells, others_lose_in: u16) -> Expansion {
        let next = node.after(self.attacker);
        Expansion::Open(Options { cells, next, others_lose_in, is_quiet: false })
    }

    fn attacks(&mut self, board: &mut Board, node: Node, is_new: bool) -> Expansion {
        if node.moves <= 2 || (is_new && node.is_complete() && self.is_blocked(board, node)) {
            return Expansion::Settled(ProofNumbers::HELD, None);
        }
        // A move outside the zone of a sequence of the defender's loses to it.
        let must_defend = self.finder.find(board, self.attacker.other(), node.moves).is_some();
        let building = |most| {
            let lines = (2..=most).flat_map(|lacks| board.lacking(self.attacker, lacks));
            lines.flat_map(|line| board.gaps(line)).collect()
        };
        let cells = if must_defend {
            self.finder.zone
        } else if !node.is_complete() {
            let started = board.shape().k() as u16 - 1;
            let cells: Cells = building(started.min(node.moves).min(4));
            if cells.is_empty() {
                board.most_central(node.mover).into_iter().collect()
            } else {
                cells
            }
        } else if node.moves == 3 && board.terms().blocking != Blocking::Fouls {
            // A win in three starts with a threat, or with a move that prepares a fork. Under renju
            // it may also start with one that changes what is forbidden.
            building(3)
        } else {
            relevant_cells(board, node)
        };
        self.open(node, board.allowed(cells, node.mover), 0)
    }

    /// Whether the defender can take a cell of every line. It needs no line of its own for that,
    /// and spare moves do it no harm, but it can count only on cells that stay allowed to it.
    fn is_blocked(&mut self, board: &Board, node: Node) -> bool {
        if board.shape().area() > 64 * PAIRING_WORDS {
            return false;
        }
        self.lines.clear();
        let lines = board.live_lines(self.attacker, node.moves);
        self.lines.extend(lines.map(|line| board.gaps(line).collect::<Bits<PAIRING_WORDS>>()));
        if board.terms().has_fouls(self.attacker.other()) {
            let risky = board.risky_cells(node.moves).collect();
            self.lines.iter_mut().for_each(|line| *line -= risky);
            if !self.lines.iter().all(|line| line.has_several()) {
                return false;
            }
        }
        self.pairer.group(&self.lines);
        self.pairer.pair(&self.lines, Bits::NONE).is_some() || is_too_light(&self.lines)
    }

    /// Asks what the attacker would do if the defender passed. If it has a threat sequence, only
    /// moves in the zone of that sequence can defend.
    fn defences(&mut self, board: &mut Board, node: Node) -> Expansion {
        let Some(sequence) = self.finder.find(board, self.attacker, node.moves) else {
            // The attacker has no fork, and no mark of the defender's can give it one. Under renju
            // one can: O's by freeing a cell for X, and X's by making a block forbidden.
            if node.moves <= if board.terms().blocking == Blocking::Fouls { 1 } else { 2 } {
                return Expansion::Settled(ProofNumbers::HELD, None);
            }
            let cells = board.allowed(relevant_cells(board, node), node.mover);
            let next = node.after(self.attacker);
            return Expansion::Open(Options { cells, next, others_lose_in: 0, is_quiet: true });
        };
        let mut open = board.allowed(self.finder.zone, node.mover);
        let mut others_lose_in = sequence.moves;
        for cell in open.iter() {
            if !open.has(cell) {
                continue;
            }
            board.play(cell, node.mover);
            if let Some(sequence) = self.finder.find(board, self.attacker, node.moves) {
                others_lose_in = others_lose_in.max(sequence.moves);
                // Under freestyle, what loses together with this move loses without it too.
                if board.is_monotone() {
                    open &= self.finder.zone;
                }
                open -= Cells::one(cell);
            }
            board.undo();
        }
        if open.is_empty() {
            return Expansion::Settled(ProofNumbers::won(others_lose_in), Some(sequence.first));
        }
        self.open(node, open, others_lose_in)
    }
}

/// The empty cells on or beside a line that either side can fill in time. The others differ in
/// nothing that matters, so one stands for them all; under `freestyle` it is needed only if there
/// is no other move, since a mark on a line is at least as good as a wasted one. Under
/// `renju` a line also matters while it could play a part in a foul.
fn relevant_cells(board: &Board, node: Node) -> Cells {
    let matters =
        |line| Mark::BOTH.iter().any(|&mark| board.lacks(line, mark, node.moves).is_some());
    let has_fouls = board.terms().has_fouls(Mark::X);
    let (mut cells, mut idle) = (Cells::NONE, None);
    for cell in board.empty_cells() {
        let lines = || board.lines_through(cell).chain(board.lines_flanked_by(cell));
        if lines().any(matters) || (has_fouls && lines().any(|line| board.can_foul(line, u16::MAX)))
        {
            cells.insert(cell);
        } else {
            idle = Some(cell);
        }
    }
    if let Some(cell) = idle.filter(|_| cells.is_empty() || !board.is_monotone()) {
        cells.insert(cell);
    }
    cells
}
