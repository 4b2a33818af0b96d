//! A Swiss or round-robin tournament: who is in it, who meets whom, and how they stand.
//!
//! It plays no games. Its driver starts one for each new [`Pairing`], writes the results back, and
//! calls [`Tournament::advance`] after every change.

mod history;
mod matching;
mod roster;
mod round_robin;
mod spreadsheet;
mod standings;
mod swiss;

use std::collections::HashSet;

use fastrand::Rng;
use noughts_rules::Outcome;
use serde::{Deserialize, Serialize};

use history::History;
pub use roster::{Entrant, Presence};
pub use spreadsheet::csv;
pub use standings::{Standing, standings};

/// The most players, with those who wait to be admitted and those who have left.
pub const MAX_PLAYERS: usize = 512;
/// The most of them that may be the machine.
pub const MAX_LEVELS: usize = 32;
/// The most rounds, under either system.
pub const MAX_ROUNDS: usize = 100;

/// How players are paired.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum System {
    /// A few rounds, in which players on equal points meet.
    #[default]
    Swiss,
    /// Everyone meets everyone.
    RoundRobin,
}

/// How far a tournament has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Stage {
    /// Players are joining.
    #[default]
    Open,
    /// The first round has begun.
    Playing,
    /// The last has ended.
    Finished,
}

/// One game, or a bye. Players are indices of [`Tournament::entrants`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pairing {
    /// From 1.
    pub round: usize,
    /// Who moves first. Under swap2 they may end up with the other mark.
    pub x: usize,
    /// `None` for a bye.
    pub o: Option<usize>,
    /// A win for X is one for `x`, whichever mark they had.
    pub result: Option<Outcome>,
    /// Whether the result is the organiser's, and not the game's.
    pub declared: bool,
}

/// All of a tournament, as plain data that a store can keep in its own form.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tournament {
    /// How players are paired.
    pub system: System,
    /// The most rounds, if the organiser chose that.
    pub rounds: Option<usize>,
    /// Whether each pair plays a second game, with the marks swapped.
    pub two_games: bool,
    /// Decides between pairings that are equally good.
    pub seed: u64,
    /// In the order in which they came.
    pub entrants: Vec<Entrant>,
    /// In the order in which they were made. None is ever removed.
    pub pairings: Vec<Pairing>,
    /// How far it has come.
    pub stage: Stage,
    /// Whether the next round waits for the organiser.
    pub paused: bool,
}

/// Why a tournament refuses a change. The words are in lower case, with no full stop.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum TournamentError {
    #[error("this tournament is full; it holds {MAX_PLAYERS} players")]
    Full,
    #[error("a tournament can have at most {MAX_LEVELS} machines")]
    TooManyLevels,
    #[error("auto would play each opponent differently; choose a fixed level")]
    Auto,
    #[error("{0} is taken; choose another name, or if it is yours, ask the organiser for it back")]
    NameTaken(String),
    #[error("you have already joined as {0}")]
    Joined(String),
    #[error("nobody in this tournament is called {0}")]
    NoSuchPlayer(String),
    #[error("a tournament needs at least two players")]
    TooFew,
    #[error("this tournament has not started")]
    NotStarted,
    #[error("this tournament is over")]
    Over,
}

/// Who meets whom in one round, X first, and who sits out.
#[derive(Debug, Default)]
struct Round {
    pairs: Vec<[usize; 2]>,
    byes: Vec<usize>,
}

impl Pairing {
    /// Whether its game has yet to end.
    pub fn is_open(&self) -> bool {
        self.o.is_some() && self.result.is_none()
    }

    /// Whether `player` is one of its two.
    pub fn has(&self, player: usize) -> bool {
        self.x == player || self.o == Some(player)
    }

    /// Gives it a result, whatever becomes or became of its game.
    pub fn declare(&mut self, result: Outcome) {
        (self.result, self.declared) = (Some(result), true);
    }
}

impl Tournament {
    /// The round that is being played or was played last; 0 before the first.
    pub fn round(&self) -> usize {
        self.pairings.last().map_or(0, |pairing| pairing.round)
    }

    /// How many rounds there will be, if nobody else comes or goes.
    pub fn planned_rounds(&self) -> usize {
        let possible = match (self.stage, self.system) {
            (Stage::Finished, _) => 0,
            (_, System::Swiss) => round_robin::length(self.admitted().count()),
            (_, System::RoundRobin) => self.round() + round_robin::rounds_left(&History::of(self)),
        };
        possible.min(self.most_rounds()).max(self.round())
    }

    /// The table of all who have been admitted, best first.
    pub fn standings(&self) -> Vec<Standing> {
        standings(self.system, self.admitted(), &self.pairings, self.bye_points())
    }

    /// Lets [`Tournament::advance`] pair the first round. Asking again changes nothing.
    pub fn start(&mut self) -> Result<(), TournamentError> {
        if self.stage == Stage::Open {
            if self.present().count() < 2 {
                return Err(TournamentError::TooFew);
            }
            self.stage = Stage::Playing;
        }
        Ok(())
    }

    /// Holds back the next round, or lets it come.
    pub fn pause(&mut self, paused: bool) -> Result<(), TournamentError> {
        self.check_not_over()?;
        self.paused = paused;
        Ok(())
    }

    /// Ends it now. Games that go on are drawn.
    pub fn finish(&mut self) -> Result<(), TournamentError> {
        if self.stage == Stage::Open {
            return Err(TournamentError::NotStarted);
        }
        let open = self.pairings.iter_mut().filter(|pairing| pairing.is_open());
        open.for_each(|pairing| pairing.declare(Outcome::Draw));
        (self.stage, self.paused) = (Stage::Finished, false);
        Ok(())
    }

    /// Adds the pairings that are due: second games, or else the next round. With none left to
    /// make, the tournament is over.
    pub fn advance(&mut self) {
        if self.stage != Stage::Playing {
            return;
        }
        self.add_second_games();
        self.forfeit_games_of_leavers();
        if self.pairings.iter().any(Pairing::is_open) {
            return;
        }
        let round = self.round() + 1;
        if self.paused && (2..=self.planned_rounds()).contains(&round) {
            return;
        }
        let Some(Round { pairs, byes }) = self.pair(round) else {
            (self.stage, self.paused) = (Stage::Finished, false);
            return;
        };
        let games = pairs.into_iter().map(|[x, o]| (x, Some(o)));
        let all = games.chain(byes.into_iter().map(|x| (x, None)));
        self.pairings.extend(all.map(|(x, o)| Pairing {
            round,
            x,
            o,
            result: None,
            declared: false,
        }));
    }

    fn pair(&self, round: usize) -> Option<Round> {
        let rounds_after = self.most_rounds().checked_sub(round)?;
        let history = History::of(self);
        match self.system {
            System::Swiss => swiss::pair(
                &history,
                rounds_after,
                &mut Rng::with_seed(self.seed ^ round as u64).fork(),
            ),
            System::RoundRobin => round_robin::pair(&history),
        }
    }

    fn add_second_games(&mut self) {
        let round = self.round();
        let current = || self.pairings.iter().filter(|it| self.two_games && it.round == round);
        let made: HashSet<_> = current().map(|it| (it.x, it.o)).collect();
        let second = |first: &Pairing| {
            let (x, o) = (first.o?, Some(first.x));
            let is_due = first.result.is_some() && !made.contains(&(x, o));
            is_due.then_some(Pairing { round, x, o, result: None, declared: false })
        };
        let due: Vec<_> = current().filter_map(second).collect();
        self.pairings.extend(due);
    }

    /// Enough for one player to have beaten all the other winners, and at least three.
    fn most_rounds(&self) -> usize {
        let usual = match self.system {
            System::Swiss => (self.starters().next_power_of_two().ilog2() as usize).max(3),
            System::RoundRobin => MAX_ROUNDS,
        };
        self.rounds.unwrap_or(usual).min(MAX_ROUNDS)
    }

    /// How many were in the first round, or would be. They are the first of the entrants.
    fn starters(&self) -> usize {
        let first_round = self.pairings.iter().take_while(|it| it.round == 1);
        first_round.map(|it| it.x.max(it.o.unwrap_or(0)) + 1).max().unwrap_or(self.entrants.len())
    }

    /// In a round robin everyone has as many games, so a bye is only a rest.
    fn bye_points(&self) -> u32 {
        match self.system {
            System::Swiss => 1 + u32::from(self.two_games),
            System::RoundRobin => 0,
        }
    }

    fn check_not_over(&self) -> Result<(), TournamentError> {
        if self.stage == Stage::Finished { Err(TournamentError::Over) } else { Ok(()) }
    }
}
