//! First guesses at how hard a move will be to prove or refute.

use noughts_rules::Mark;

use super::standing::Standing;
use crate::solver::board::Board;
use crate::solver::tune;

/// What a line through a cell adds to its promise, by the marks that the line lacks, from 2 to 5.
type Weights = [u32; 4];

fn promise(board: &Board, cell: usize, mover: Mark, own: Weights, other: Weights) -> u32 {
    let weigh = |line, mark, weights: Weights| {
        let lacks = board.lacks(line, mark, u16::MAX);
        lacks.map_or(0, |lacks| weights[usize::from(lacks.clamp(2, 5)) - 2])
    };
    let lines = board.lines_through(cell);
    lines.map(|line| weigh(line, mover, own) + weigh(line, mover.other(), other)).sum()
}

pub(super) fn toll(board: &Board, cell: usize, attacker: Mark) -> u32 {
    let last = board.last_move(attacker);
    // By direction, the lines that lack 2, 3, 4 and more marks.
    let mut counts = [[0u8; 4]; 4];
    let (mut spoils, mut follows) = (0.0, last.is_none());
    for (line, direction) in board.lines_by_direction(cell) {
        if let Some(lacks) = board.lacks(line, attacker, u16::MAX) {
            counts[direction][usize::from(lacks.clamp(2, 5)) - 2] += 1;
            follows |= last.is_some_and(|last| board.holds(line, last));
        } else if let Some(lacks) = board.lacks(line, attacker.other(), 3) {
            spoils += if lacks == 2 { tune!("Q2", 0.4) } else { tune!("Q3", 0.15) };
        }
    }
    let mut worth = counts.map(|counts| match counts {
        [(1..), ..] => tune!("F4", 2.0),
        [_, (2..), ..] => tune!("F3", 2.2),
        [_, 1, ..] => tune!("C3", 1.2),
        [_, _, n @ (1..), _] => tune!("F2", 0.3) * f64::from(n.min(3)),
        [.., n] => tune!("F1", 0.03) * f64::from(n),
    });
    worth.sort_unstable_by(|a, b| b.total_cmp(a));
    let total = worth[0] * tune!("W0", 1.0) + worth[1] + worth[2] + worth[3] + spoils + if follows { tune!("FO", 0.7) } else { 0.0 };
    (16.0 * (tune!("TB", 1.0) + ((tune!("TC", 4.0) - total) * tune!("TS", 2.0)).exp2())) as u32
}

/// The more lines a defence spoils or builds, the likelier it is to hold.
pub(super) fn defence(board: &Board, cell: usize, defender: Mark) -> Standing {
    let promise = promise(board, cell, defender, [tune!("R2", 0.0) as u32, tune!("R3", 30.0) as u32, 10, 1], [60, 40, 15, 2]);
    Standing::open(tune!("DP", 16.0) as u32, (tune!("DS", 1000.0) as u32) / (promise + 10) + 1)
}

/// Whether a defence is a threat and nothing else: it spoils no attack and starts no other.
pub(super) fn is_idle_threat(board: &Board, cell: usize, defender: Mark) -> bool {
    let (mut threatens, mut directions) = (false, 0u8);
    for (line, direction) in board.lines_by_direction(cell) {
        if board.lacks(line, defender.other(), 3).is_some() {
            return false;
        }
        if let Some(lacks) = board.lacks(line, defender, 3) {
            threatens |= lacks == 2;
            directions |= 1 << direction;
        }
    }
    threatens && directions.is_power_of_two()
}
