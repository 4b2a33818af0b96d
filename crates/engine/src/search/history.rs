//! Which moves have refuted a line lately. They are tried sooner.

use noughts_rules::Direction;

use super::board::Board;
use super::spot::PAIR_SLOTS;
use super::square::{SQUARES, Square};
use super::tuning::{Depth, PLY, Tuning};

/// The size that a record tends to.
const FULL: i32 = 1 << 13;
/// How many records there are for cells with their patterns. Those that collide share one.
const SPOTS: usize = 1 << 13;
/// Such a record is seen seldom, so it moves this many times as fast as a cell's.
const SPOT_RATE: i32 = 3;

/// One side's history.
#[derive(Debug)]
pub(super) struct History {
    cells: [i16; SQUARES],
    spots: [i16; SPOTS],
    /// The last refutation that came one move after each cell, and two moves after it.
    answers: [[Square; SQUARES]; 2],
}

impl History {
    pub(super) fn new() -> History {
        let answers = [[Square::default(); SQUARES]; 2];
        History { cells: [0; SQUARES], spots: [0; SPOTS], answers }
    }

    /// Notes that `refutation` cut off a search of `board` to `depth`, where `failed` did not.
    pub(super) fn record(
        &mut self,
        board: &Board,
        depth: Depth,
        refutation: Square,
        failed: &[Square],
    ) {
        let step = (depth * depth * 24 / (PLY * PLY) + 64).min(FULL / 4);
        let steps = failed.iter().map(|&square| (square, -step)).chain([(refutation, step)]);
        for (square, step) in steps {
            shift(&mut self.cells[square.index()], step);
            shift(&mut self.spots[spot_slot(board, square)], SPOT_RATE * step);
        }
        for (answers, earlier) in self.answers.iter_mut().zip(board.recent()) {
            answers[earlier.unwrap_or_default().index()] = refutation;
        }
    }

    /// What each move on `board` adds to its logit.
    #[inline(always)]
    pub(super) fn bonus(&self, board: &Board, tuning: &Tuning) -> impl Fn(Square) -> i32 {
        let recent = board.recent().map(|earlier| earlier.unwrap_or_default().index());
        let (reply, sequel) = (self.answers[0][recent[0]], self.answers[1][recent[1]]);
        #[inline(always)]
        move |square| {
            let records = i32::from(self.cells[square.index()]) * tuning.history_weight
                + i32::from(self.spots[spot_slot(board, square)]) * tuning.spot_weight;
            (records >> FULL.ilog2())
                + tuning.reply_bonus * i32::from(square == reply)
                + tuning.sequel_bonus * i32::from(square == sequel)
        }
    }
}

/// Moves a record by `step`, or by less as it nears its limit.
fn shift(record: &mut i16, step: i32) {
    let old = i32::from(*record);
    *record = (old + step - old * step.abs() / FULL) as i16;
}

#[inline(always)]
fn spot_slot(board: &Board, square: Square) -> usize {
    let pairs = Direction::ALL.map(|direction| board.spot(square).pair(direction) as u64);
    let word = pairs.iter().fold(square.index() as u64, |all, it| all * PAIR_SLOTS as u64 + it);
    (word.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - SPOTS.ilog2())) as usize
}

#[cfg(test)]
mod tests {
    use noughts_rules::{Position, Rule, Shape};

    use super::*;

    #[test]
    fn a_refutation_rises_most_as_the_answer_to_the_same_move_and_what_failed_sinks() {
        let [good, bad, other] = [5, 6, 7].map(|column| Square::new(column, 5));
        let mut board = Board::new(&Position::new(Shape::GOMOKU, Rule::Freestyle));
        let (mut history, tuning) = (History::new(), Tuning::MIXING);
        board.play(Square::new(7, 7));
        for _ in 0..1_000 {
            history.record(&board, 100 * PLY, good, &[bad]);
        }
        let [here, sunk, untouched] = [good, bad, other].map(history.bonus(&board, &tuning));
        assert!(sunk < 0 && untouched == 0, "{sunk} and {untouched}");
        board.undo();
        board.play(Square::new(12, 3));
        let elsewhere = history.bonus(&board, &tuning)(good);
        assert!(0 < elsewhere && elsewhere < here, "{elsewhere} and {here}");
    }
}
