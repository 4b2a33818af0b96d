//! Learns during a game how the network misjudges the positions that follow each move. A mark may
//! matter in a fight that is too deep for the network, and it then does so in many positions.

use super::board::Board;
use super::score::{MAX_ESTIMATE, Score};
use super::square::SQUARES;
use super::tuning::{Depth, PLY, Tuning};

/// The size that a record tends to if the network always errs the same way.
const FULL: i32 = 1024;
/// A larger error counts as this one.
const MAX_ERROR: Score = 300;

/// A record for each side to move, and each cell that the other may have just taken.
#[derive(Debug)]
pub(super) struct Corrections([[i32; SQUARES]; 2]);

impl Corrections {
    pub(super) fn new() -> Corrections {
        Corrections([[0; SQUARES]; 2])
    }

    /// The network's `estimate` of `board`, moved towards what searches have found.
    #[inline(always)]
    pub(super) fn apply(&self, board: &Board, tuning: &Tuning, estimate: Score) -> Score {
        let record = self.0[board.side().index()][last_move(board)];
        (estimate + record * tuning.correction / FULL).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }

    /// Notes that a search of `board` to `depth` ended `error` above the corrected estimate.
    pub(super) fn learn(&mut self, board: &Board, tuning: &Tuning, error: Score, depth: Depth) {
        let step = error.clamp(-MAX_ERROR, MAX_ERROR) * (depth + PLY) / PLY;
        let step = (step * tuning.correction_rate / 64).clamp(-FULL / 4, FULL / 4);
        let record = &mut self.0[board.side().index()][last_move(board)];
        *record += step - *record * step.abs() / FULL;
    }
}

#[inline(always)]
fn last_move(board: &Board) -> usize {
    board.recent()[0].unwrap_or_default().index()
}

#[cfg(test)]
mod tests {
    use noughts_rules::{Position, Rule, Shape};

    use super::super::square::Square;
    use super::*;

    fn after(column: u32) -> Board {
        let mut board = Board::new(&Position::new(Shape::GOMOKU, Rule::Freestyle));
        board.play(Square::new(column, 7));
        board
    }

    #[test]
    fn errors_after_one_move_shift_the_estimates_after_it_alone_and_within_a_limit() {
        let (mut corrections, tuning) = (Corrections::new(), Tuning::MIXING);
        for _ in 0..1_000 {
            corrections.learn(&after(7), &tuning, 5_000, 100 * PLY);
        }
        assert_eq!(corrections.apply(&after(7), &tuning, 10), 10 + tuning.correction);
        assert_eq!(corrections.apply(&after(7), &tuning, MAX_ESTIMATE), MAX_ESTIMATE);
        assert_eq!(corrections.apply(&after(8), &tuning, 10), 10);
        assert_eq!(corrections.apply(&after(7), &Tuning::PLAIN, 10), 10);
    }
}
