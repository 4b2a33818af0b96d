//! The search for a win by an unbroken run of fours, each of which leaves one reply.

use noughts_rules::Direction;

use super::pattern::Grade;
use super::score::{self, Score};
use super::spot::Threat;
use super::square::{Square, SquareSet};
use super::threats::Tactics;
use super::worker::Worker;

impl Worker<'_> {
    /// The score of such a win for the side to move in an open position, if one is found.
    pub(super) fn win_by_fours(&mut self) -> Option<Score> {
        self.try_fours(None, self.tuning.fours_length)
    }

    /// After the first four, only those in line with the last one are tried: any other could have
    /// been played first.
    fn try_fours(&mut self, last: Option<Square>, length: i32) -> Option<Score> {
        let side = self.board.side();
        if length <= 0 || self.stopped || !self.board.has_four(side) {
            return None;
        }
        let worthwhile = |&square: &Square| {
            // A four that builds nothing on a second ray is a dead end.
            let rays_with = |least| {
                let grade = |ray| self.board.spot(square).grade(side, ray);
                Direction::ALL.into_iter().filter(|&ray| grade(ray) >= least).count()
            };
            match last {
                None => rays_with(Grade::Three) >= 2,
                Some(last) => self.board.in_reach(last, square) && rays_with(Grade::Two) >= 2,
            }
        };
        let fours: SquareSet = self.board.fours(side).filter(worthwhile).collect();
        fours.iter().find_map(|square| self.press(square, length))
    }

    /// Plays one four and its block, and goes on from there.
    fn press(&mut self, four: Square, length: i32) -> Option<Score> {
        let side = self.board.side();
        self.play(four);
        let win = match self.tactics() {
            Tactics::MustBlock(block) => {
                self.play(block);
                let win = match self.tactics() {
                    Tactics::Open => self.try_fours(Some(four), length - 1),
                    // The block was a four too. The run goes on only if our block is another.
                    Tactics::MustBlock(reply) => {
                        let threat = self.board.threat(reply, side);
                        (threat >= Threat::Four).then(|| self.press(reply, length - 1)).flatten()
                    }
                    Tactics::Settled(score) => Some(score),
                };
                self.undo();
                win
            }
            Tactics::Settled(score) => Some(-score),
            Tactics::Open => None,
        };
        self.undo();
        win.filter(|&score| score::is_win(score))
    }
}
