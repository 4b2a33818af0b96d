//! What a match tells of itself.

use std::time::Duration;

use noughts_rules::record::Record;
use noughts_rules::{Cell, Foul, Mark, Outcome};

use crate::{Decision, Score};

/// What a contestant did to forfeit a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// Its time and the margin passed with no answer.
    #[error("did not answer in time")]
    Silent,
    /// It exited, or closed its output.
    #[error("stopped running")]
    Died,
    /// It gave this in place of an answer.
    #[error("answered '{0}'")]
    Said(String),
    /// It played at an `x,y` that the board does not have.
    #[error("played {},{}, which is off the board", .0[0], .0[1])]
    OffBoard([i64; 2]),
    /// It played on a mark.
    #[error("played {0}, which is taken")]
    Taken(Cell),
    /// It made a move that renju forbids.
    #[error("played {0}, which is forbidden: it makes {1}")]
    Forbidden(Cell, Foul),
    /// It could not be run, for this reason.
    #[error("could not be started ({0})")]
    NotStarted(String),
}

/// A game that was lost by a fault.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forfeit {
    /// Which game, from 1.
    pub game: usize,
    /// Whose fault: 0 for the first contestant, 1 for the second.
    pub side: usize,
    /// What it did.
    pub fault: Fault,
    /// The last command that called for a program's answer.
    pub command: Option<String>,
    /// The last lines between the referee, after `>`, and a program, after `<`. `INFO` is left out.
    pub exchange: Vec<String>,
    /// The last lines that a program wrote to its standard error, free of control characters.
    pub stderr: Vec<String>,
}

/// How a contestant kept to the clock and the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conduct {
    /// How many moves it made.
    pub moves: u32,
    /// How long they took in all.
    pub time: Duration,
    /// How long the slowest took.
    pub slowest: Duration,
    /// How many came late, but within the margin.
    pub overruns: u32,
    /// How many games it forfeited.
    pub forfeits: u32,
}

impl Conduct {
    pub(super) fn time_move(&mut self, took: Duration, allowed: Duration) {
        let overruns = u32::from(took > allowed);
        self.add(Conduct { moves: 1, time: took, slowest: took, overruns, forfeits: 0 });
    }

    fn add(&mut self, more: Conduct) {
        self.moves += more.moves;
        self.time += more.time;
        self.slowest = self.slowest.max(more.slowest);
        self.overruns += more.overruns;
        self.forfeits += more.forfeits;
    }

    /// How long a move took on average.
    pub fn mean(&self) -> Duration {
        self.time / self.moves.max(1)
    }
}

/// A finished game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Played {
    /// Which game, from 1. Games 1 and 2 share an opening, and so on.
    pub number: usize,
    /// Its moves, names and result.
    pub record: Record,
    /// The mark of the first contestant.
    pub first_mark: Mark,
    /// Who won, on the board or by forfeit.
    pub outcome: Outcome,
    /// The fault that ended it, if one did.
    pub forfeit: Option<Forfeit>,
    /// How each contestant behaved in it.
    pub conduct: [Conduct; 2],
}

impl Played {
    /// What the first contestant scored: 0, 1 or 2.
    pub(super) fn half_points(&self) -> usize {
        match self.outcome {
            Outcome::Draw => 1,
            Outcome::Win(winner) => 2 * usize::from(winner == self.first_mark),
        }
    }
}

/// A match so far.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// The results of the first contestant.
    pub score: Score,
    /// How each contestant behaved.
    pub conduct: [Conduct; 2],
    /// Every forfeit.
    pub forfeits: Vec<Forfeit>,
    /// What the sequential test decided, if there was one and it did.
    pub decision: Option<Decision>,
}

impl Report {
    /// Counts a game. `first` is what the first game of its pair scored, if this is the second.
    pub(super) fn add(&mut self, played: &Played, first: Option<usize>) {
        self.score.add(played.half_points(), first);
        self.conduct.iter_mut().zip(played.conduct).for_each(|(sum, more)| sum.add(more));
        self.forfeits.extend(played.forfeit.clone());
    }
}
