//! Points and tie-breaks. They are counted in halves and quarters, so that a tie is exact.

use std::cmp::Reverse;
use std::collections::HashSet;

use noughts_rules::{Mark, Outcome};

use super::{Pairing, System};

/// One line of the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    /// Whose.
    pub player: usize,
    /// From 1. Players whom no tie-break parts share one.
    pub rank: usize,
    /// Two for a win and one for a draw.
    pub half_points: u32,
    /// Games won, which a bye is not.
    pub wins: u32,
    /// Games drawn.
    pub draws: u32,
    /// Games lost.
    pub losses: u32,
    /// Rounds with no opponent.
    pub byes: u32,
    buchholz_halves: u32,
    sonneborn_berger_quarters: u32,
}

impl Standing {
    /// One for a win, and a half for a draw.
    pub fn points(&self) -> f64 {
        f64::from(self.half_points) / 2.0
    }

    /// The points of all their opponents.
    pub fn buchholz(&self) -> f64 {
        f64::from(self.buchholz_halves) / 2.0
    }

    /// The points of the opponent in each win, and half of them in each draw.
    pub fn sonneborn_berger(&self) -> f64 {
        f64::from(self.sonneborn_berger_quarters) / 4.0
    }
}

/// The table of `players`, best first: by points, Buchholz, Sonneborn-Berger and wins. In a round
/// robin all have the same opponents, so Buchholz does not count there.
pub fn standings(
    system: System,
    players: impl IntoIterator<Item = usize>,
    pairings: &[Pairing],
    bye_points: u32,
) -> Vec<Standing> {
    let players: Vec<usize> = players.into_iter().collect();
    let count = players.iter().max().map_or(0, |last| last + 1);
    let mut lines: Vec<_> =
        (0..count).map(|player| Standing { player, ..Standing::default() }).collect();
    for bye in pairings.iter().filter(|pairing| pairing.o.is_none()) {
        lines[bye.x].byes += 1;
        lines[bye.x].half_points += 2 * bye_points;
    }
    let scores = || pairings.iter().filter_map(Pairing::scores).flatten();
    for (player, _, half_points) in scores() {
        let line = &mut lines[player];
        line.half_points += half_points;
        *[&mut line.losses, &mut line.draws, &mut line.wins][half_points as usize] += 1;
    }
    let mut counted = HashSet::new();
    for (player, opponent, half_points) in scores() {
        let theirs = lines[opponent].half_points;
        lines[player].sonneborn_berger_quarters += half_points * theirs;
        if counted.insert((player, opponent)) {
            lines[player].buchholz_halves += theirs;
        }
    }

    let merit = |line: &Standing| {
        let buchholz = if system == System::Swiss { line.buchholz_halves } else { 0 };
        Reverse((line.half_points, buchholz, line.sonneborn_berger_quarters, line.wins))
    };
    let mut table: Vec<_> = players.into_iter().map(|player| lines[player]).collect();
    table.sort_by_key(merit);
    let mut rank = 1;
    for tied in table.chunk_by_mut(|a, b| merit(a) == merit(b)) {
        tied.iter_mut().for_each(|line| line.rank = rank);
        rank += tied.len();
    }
    table
}

impl Pairing {
    /// For each player of a game with a result: who, against whom, and their half points.
    pub fn scores(&self) -> Option<[(usize, usize, u32); 2]> {
        let (o, for_x) = (
            self.o?,
            match self.result? {
                Outcome::Win(Mark::X) => 2,
                Outcome::Draw => 1,
                Outcome::Win(Mark::O) => 0,
            },
        );
        Some([(self.x, o, for_x), (o, self.x, 2 - for_x)])
    }
}
