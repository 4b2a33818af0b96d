//! The moves of a position, or the reason why it needs none.

use noughts_rules::Mark;

use super::series::SeriesFinder;
use super::{Cells, Node, Standing};
use crate::solver::bits::Bits;
use crate::solver::board::{Board, Threats};
use crate::solver::pairing::{Pairer, is_too_light};
use crate::solver::tune;

/// Pairings are looked for on boards that fit this many words.
const PAIRING_WORDS: usize = 2;

/// A move to try, with what is known or guessed of the position after it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Child {
    pub(super) cell: usize,
    pub(super) standing: Standing,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Expansion {
    /// The answer, and a move to go with it.
    Settled(Standing, Option<usize>),
    /// The children have been listed.
    Open {
        /// What the question is after any of them.
        next: Node,
        /// The most moves that the attacker needs against the defences that were left out.
        others_lose_in: u16,
    },
}

#[derive(Debug)]
pub(super) struct Expander {
    attacker: Mark,
    pub(super) series: SeriesFinder,
    pairer: Pairer<PAIRING_WORDS>,
    lines: Vec<Bits<PAIRING_WORDS>>,
}

impl Expander {
    pub(super) fn new(attacker: Mark, area: usize) -> Expander {
        let series = SeriesFinder::new(attacker, area);
        Expander { attacker, series, pairer: Pairer::new(), lines: Vec::new() }
    }

    /// `is_new` is false if the position is known to have been left open before.
    pub(super) fn expand(
        &mut self,
        board: &mut Board,
        node: Node,
        is_new: bool,
        children: &mut Vec<Child>,
    ) -> Expansion {
        let filled = |side, cell| {
            let standing = if side == self.attacker { Standing::won(1) } else { Standing::HELD };
            Expansion::Settled(standing, Some(cell))
        };
        let next = node.after(self.attacker);
        if node.moves == 0 || board.empty_count() == 0 {
            return Expansion::Settled(Standing::HELD, None);
        }
        if let Some(cell) = board.threats(node.mover).cell() {
            return filled(node.mover, cell);
        }
        match board.threats(node.mover.other()) {
            Threats::Several(cell) => filled(node.mover.other(), cell),
            Threats::One(cell) => {
                children.push(Child { cell, standing: Standing::open(1, 1) });
                Expansion::Open { next, others_lose_in: 1 }
            }
            Threats::None if node.mover == self.attacker => {
                self.attacks(board, node, is_new, children)
            }
            Threats::None => self.defences(board, node, children),
        }
    }

    fn attacks(
        &mut self,
        board: &mut Board,
        node: Node,
        is_new: bool,
        children: &mut Vec<Child>,
    ) -> Expansion {
        if is_new {
            if let Some(series) = self.series.find(board, node.moves) {
                return Expansion::Settled(Standing::won(series.moves), Some(series.first));
            }
            if node.moves <= 2 || (node.is_complete() && self.is_blocked(board, node)) {
                return Expansion::Settled(Standing::HELD, None);
            }
        }
        // A win in three starts with a threat, or with a move that prepares a fork.
        let cells = if node.quiet == 0 || node.moves == 3 {
            let lines = board.lacking(self.attacker, 2).chain(board.lacking(self.attacker, 3));
            lines.flat_map(|line| board.gaps(line)).collect()
        } else {
            relevant_cells(board, node)
        };
        children.extend(
            cells.iter().map(|cell| Child { cell, standing: self.guess_attack(board, cell) }),
        );
        Expansion::Open { next: node.after(self.attacker), others_lose_in: 0 }
    }

    fn is_blocked(&mut self, board: &Board, node: Node) -> bool {
        if board.shape().area() > 64 * PAIRING_WORDS {
            return false;
        }
        self.lines.clear();
        let lines = board.live_lines(self.attacker, node.moves);
        self.lines.extend(lines.map(|line| board.gaps(line).collect::<Bits<PAIRING_WORDS>>()));
        self.pairer.group(&self.lines);
        self.pairer.pair(Bits::NONE).is_some() || is_too_light(&self.lines)
    }

    /// Asks what the attacker would do if the defender passed. If it has a series of threats, only
    /// moves in the zone of that series can defend.
    fn defences(&mut self, board: &mut Board, node: Node, children: &mut Vec<Child>) -> Expansion {
        let next = node.after(self.attacker);
        let Some(series) = self.series.find(board, node.moves) else {
            // The attacker has no fork, and no mark of the defender's can give it one.
            if node.moves <= 2 || node.quiet == 0 {
                return Expansion::Settled(Standing::HELD, None);
            }
            let guess = |cell| Child { cell, standing: self.guess_defence(board, cell) };
            children.extend(relevant_cells(board, node).iter().map(guess));
            return Expansion::Open { next: next.after_quiet_move(), others_lose_in: 0 };
        };
        let (mut open, mut others_lose_in) = (self.series.zone, series.moves);
        for cell in open.iter() {
            if !open.has(cell) {
                continue;
            }
            board.play(cell, node.mover);
            if let Some(series) = self.series.find(board, node.moves) {
                others_lose_in = others_lose_in.max(series.moves);
                // Under freestyle, what loses together with this move loses without it too.
                if board.is_freestyle() {
                    open &= self.series.zone;
                }
                open -= Cells::one(cell);
            }
            board.undo();
        }
        if open.is_empty() {
            return Expansion::Settled(Standing::won(others_lose_in), Some(series.first));
        }
        children.extend(
            open.iter().map(|cell| Child { cell, standing: self.guess_defence(board, cell) }),
        );
        Expansion::Open { next, others_lose_in }
    }

    /// Moves that bring more lines nearer to completion are guessed to be easier to prove.
    fn guess_attack(&self, board: &Board, cell: usize) -> Standing {
        let own = promise(
            board,
            cell,
            self.attacker,
            [tune!("P2", 6.0), tune!("P3", 6.0), tune!("P4", 1.5), tune!("P5", 0.2)],
        );
        let other = promise(
            board,
            cell,
            self.attacker.other(),
            [tune!("Q2", 3.0), tune!("Q3", 1.0), tune!("Q4", 0.0), 0.0],
        );
        let proof = tune!("PS", 20.0) / (own + other + 1.0);
        Standing::open(
            (proof.powf(tune!("PE", 2.0)) * 8.0).clamp(1.0, 2000.0) as u32,
            tune!("PD", 4.0) as u32,
        )
    }

    fn guess_defence(&self, board: &Board, cell: usize) -> Standing {
        let own = promise(board, cell, self.attacker, [6.0, 4.0, 1.5, 0.2]);
        let other = promise(board, cell, self.attacker.other(), [3.0, 3.0, 1.0, 0.1]);
        Standing::open(
            tune!("DP", 4.0) as u32,
            (tune!("DS", 100.0) / (own + other + 1.0)) as u32 + 1,
        )
    }
}

fn promise(board: &Board, cell: usize, mark: Mark, weights: [f64; 4]) -> f64 {
    let lacks = board.lines_through(cell).filter_map(|line| board.lacks(line, mark, u16::MAX));
    lacks.map(|lacks| weights[usize::from(lacks.clamp(2, 5)) - 2]).sum()
}

/// The empty cells on or beside a line that either side can fill in time. The others differ in
/// nothing that matters, so one stands for them all; under `freestyle` it is needed only if there
/// is no other move, since a mark on a line is at least as good as a wasted one.
fn relevant_cells(board: &Board, node: Node) -> Cells {
    let matters =
        |line| Mark::BOTH.iter().any(|&mark| board.lacks(line, mark, node.moves).is_some());
    let (mut cells, mut idle) = (Cells::NONE, None);
    for cell in board.empty_cells() {
        if board.lines_through(cell).chain(board.lines_flanked_by(cell)).any(matters) {
            cells.insert(cell);
        } else {
            idle = Some(cell);
        }
    }
    if let Some(cell) = idle.filter(|_| cells.is_empty() || !board.is_freestyle()) {
        cells.insert(cell);
    }
    cells
}
