//! Playing a match.

mod arbiter;
mod contestant;
mod external_engine;
mod launch_error;
mod mover;
mod process;
mod report;
mod round_robin;

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use fastrand::Rng;
use noughts_engine::Stop;
use noughts_rules::{Game, Opening, Rule, Shape, TimeControl, Variant};

use crate::{Openings, Sprt};
use arbiter::Arbiter;
pub use contestant::{Contestant, Player, PlayerError};
pub use launch_error::LaunchError;
pub use report::{Conduct, Fault, Forfeit, Played, Report};
pub use round_robin::RoundRobin;

/// The terms of a match between two contestants.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Match {
    /// The board and k.
    pub shape: Shape,
    /// Which runs win.
    pub rule: Rule,
    /// Under swap2 the players make the openings, and [`Match::openings`] is not used.
    #[doc(hidden)]
    pub opening: Opening,
    /// Who plays. Results are those of the first.
    pub contestants: [Contestant; 2],
    /// How many games, unless the sequential test decides sooner.
    pub games: usize,
    /// Where the games start.
    pub openings: Openings,
    /// How many games go on at once.
    pub concurrency: usize,
    /// How late a program's move may be before it forfeits the game.
    pub margin: Duration,
    /// The clocks of each game, which hold besides the time for a move and have no margin.
    pub clock: Option<TimeControl>,
    /// A test that ends the match as soon as the result is clear.
    pub sprt: Option<Sprt>,
    /// Decides the openings, and the random choices of the levels.
    pub seed: u64,
}

/// A game, with what the first game of its pair scored if it is the second.
type Finished = (Played, Option<usize>);

impl Match {
    /// How many games there are, unless it is changed.
    pub const DEFAULT_GAMES: usize = 20;

    /// One game at a time from level openings, with a margin of a second.
    pub fn new(shape: Shape, rule: Rule, contestants: [Contestant; 2]) -> Match {
        Match {
            shape,
            rule,
            opening: Opening::Free,
            contestants,
            games: Self::DEFAULT_GAMES,
            openings: Openings::default(),
            concurrency: 1,
            margin: Duration::from_secs(1),
            clock: None,
            sprt: None,
            seed: 0,
        }
    }

    /// Which game is played.
    #[doc(hidden)]
    pub fn variant(&self) -> Variant {
        Variant::new(self.shape, self.rule).with_opening(self.opening)
    }

    /// Plays the match, and calls `progress` on this thread after each game. Games that are under
    /// way when `stop` is raised do not count. The sequential test raises it too.
    pub fn run(
        &self,
        stop: &Stop,
        mut progress: impl FnMut(&Played, &Report),
    ) -> Result<Report, LaunchError> {
        let arbiters = self.concurrency.max(1).min(self.games.div_ceil(2));
        let arbiters: Result<Vec<_>, _> =
            (0..arbiters).map(|_| Arbiter::new(self, stop).launched()).collect();
        let (arbiters, next_pair) = (arbiters?, &AtomicUsize::new(0));
        let mut report = Report::default();
        thread::scope(|scope| {
            let (sender, finished) = mpsc::channel();
            for arbiter in arbiters {
                let sender = sender.clone();
                scope.spawn(move || self.play_pairs(arbiter, next_pair, stop, &sender));
            }
            drop(sender);
            for (played, first) in finished {
                report.add(&played, first);
                report.decision = self.sprt.and_then(|test| test.decide(&report.score));
                progress(&played, &report);
                if report.decision.is_some() {
                    stop.stop();
                    break;
                }
            }
        });
        Ok(report)
    }

    /// Takes pairs of games and plays them until there are none left.
    fn play_pairs(
        &self,
        mut arbiter: Arbiter<'_>,
        next_pair: &AtomicUsize,
        stop: &Stop,
        finished: &Sender<Finished>,
    ) -> Option<()> {
        loop {
            let pair = next_pair.fetch_add(1, Ordering::Relaxed);
            if 2 * pair >= self.games {
                return None;
            }
            let mut rng = self.rng(pair);
            let opening = self.opening(pair, &mut rng, stop);
            let mut first = None;
            for number in self.numbers(pair) {
                let played = arbiter.play(number, &opening, &mut rng)?;
                let scored = played.half_points();
                finished.send((played, first.replace(scored))).ok()?;
            }
        }
    }

    /// Each pair of games has its own choices, whichever arbiter takes it, and near seeds share none.
    fn rng(&self, pair: usize) -> Rng {
        Rng::with_seed(Rng::with_seed(self.seed).u64(..) ^ pair as u64).fork()
    }

    fn opening(&self, pair: usize, rng: &mut Rng, stop: &Stop) -> Game {
        let empty = Game::from(self.variant());
        match self.opening {
            Opening::Free => self.openings.get(pair, empty, rng, stop),
            Opening::Swap2 => empty,
        }
    }

    /// The numbers of the games of `pair`.
    fn numbers(&self, pair: usize) -> RangeInclusive<usize> {
        2 * pair + 1..=self.games.min(2 * pair + 2)
    }
}
