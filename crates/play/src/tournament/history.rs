//! What the rounds so far mean for the next.

use super::Tournament;

/// Each list but `present` has a place for every entrant.
#[derive(Clone)]
pub(super) struct History {
    pub(super) rounds: usize,
    pub(super) starters: usize,
    pub(super) present: Vec<usize>,
    pub(super) half_points: Vec<u32>,
    pub(super) had_bye: Vec<bool>,
    /// Games as X less games as O.
    pub(super) balance: Vec<i32>,
    was_x_last: Vec<bool>,
    met: Vec<Vec<bool>>,
}

impl History {
    pub(super) fn of(tournament: &Tournament) -> History {
        let count = tournament.entrants.len();
        let mut history = History {
            rounds: tournament.round(),
            starters: tournament.starters(),
            present: tournament.present().collect(),
            half_points: vec![0; count],
            had_bye: vec![false; count],
            balance: vec![0; count],
            was_x_last: vec![false; count],
            met: vec![vec![false; count]; count],
        };
        for standing in tournament.standings() {
            history.half_points[standing.player] = standing.half_points;
        }
        for pairing in &tournament.pairings {
            let (x, Some(o)) = (pairing.x, pairing.o) else {
                history.had_bye[pairing.x] = true;
                continue;
            };
            history.meet([x, o]);
            history.balance[x] += 1;
            history.balance[o] -= 1;
            (history.was_x_last[x], history.was_x_last[o]) = (true, false);
        }
        history
    }

    pub(super) fn entrants(&self) -> usize {
        self.met.len()
    }

    pub(super) fn meet(&mut self, [a, b]: [usize; 2]) {
        (self.met[a][b], self.met[b][a]) = (true, true);
    }

    pub(super) fn may_meet(&self, a: usize, b: usize) -> bool {
        a != b && !self.met[a][b]
    }

    pub(super) fn opponents_left(&self, player: usize) -> usize {
        self.present.iter().filter(|&&other| self.may_meet(player, other)).count()
    }

    /// Puts first the one who has had X less, or else less lately.
    pub(super) fn give_marks(&self, mut pair: [usize; 2]) -> [usize; 2] {
        pair.sort_by_key(|&player| (self.balance[player], self.was_x_last[player]));
        pair
    }
}
