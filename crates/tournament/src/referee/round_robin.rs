//! A match between each two of many contestants.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread;

use fastrand::Rng;
use noughts_engine::Stop;
use noughts_rules::Game;

use super::{Arbiter, Contestant, Match, Played};

/// A round robin. Every pair plays the same openings, and all play one before any plays the next.
#[derive(Clone, Debug)]
pub struct RoundRobin {
    /// The match that each pair plays, but for its contestants and any sequential test.
    pub terms: Match,
    /// Who plays.
    pub contestants: Vec<Contestant>,
}

/// Two contestants, by their places in [`RoundRobin::contestants`].
type Pair = [usize; 2];

impl RoundRobin {
    /// How many games there are in all.
    pub fn games(&self) -> usize {
        self.pairs().len() * self.terms.games
    }

    /// Plays each game for whose pair and number `is_done` is false, and calls `progress` on this
    /// thread after it. A program that cannot be started forfeits.
    pub fn run(
        &self,
        stop: &Stop,
        is_done: impl Fn(Pair, usize) -> bool + Sync,
        mut progress: impl FnMut(Pair, Played),
    ) {
        let (pairs, next) = (self.pairs(), AtomicUsize::new(0));
        let openings = vec![OnceLock::new(); self.terms.games.div_ceil(2)];
        let work = |finished: Sender<(Pair, Played)>| -> Option<()> {
            while !stop.is_stopped() {
                let task = next.fetch_add(1, Ordering::Relaxed);
                let (nth, pair) = (task.checked_div(pairs.len())?, pairs[task % pairs.len()]);
                let (opening, contest) = (openings.get(nth)?, self.match_of(pair));
                let mut arbiter = Arbiter::new(&contest, stop);
                for number in contest.numbers(nth).filter(|&number| !is_done(pair, number)) {
                    let opening: &Game =
                        opening.get_or_init(|| contest.opening(nth, &mut contest.rng(nth), stop));
                    // A game's choices are the same whether or not the one before it is skipped.
                    let mut rng = Rng::with_seed(contest.rng(task).u64(..) ^ number as u64).fork();
                    finished.send((pair, arbiter.play(number, opening, &mut rng)?)).ok()?;
                }
            }
            None
        };
        thread::scope(|scope| {
            let (sender, finished) = mpsc::channel();
            for sender in std::iter::repeat_n(sender, self.terms.concurrency.max(1)) {
                scope.spawn(|| work(sender));
            }
            finished.into_iter().for_each(|(pair, played)| progress(pair, played));
        });
    }

    /// Neighbours first, so that all have played a few games at any time.
    fn pairs(&self) -> Vec<Pair> {
        let count = self.contestants.len();
        let mut pairs: Vec<Pair> = (0..count).flat_map(|b| (0..b).map(move |a| [a, b])).collect();
        pairs.sort_by_key(|&[a, b]| (b - a).min(count + a - b));
        pairs
    }

    fn match_of(&self, pair: Pair) -> Match {
        Match { contestants: pair.map(|it| self.contestants[it].clone()), ..self.terms.clone() }
    }
}
