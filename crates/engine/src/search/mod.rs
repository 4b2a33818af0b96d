//! The search for a good move where no proof is in reach.
//!
//! A [`board`] keeps line [`pattern`]s up to date. They settle short fights ([`threats`],
//! [`fours`]) and feed the [`network`], whose values and move ratings steer [`alpha_beta`].
//! Threads search the same tree, and share the [`transposition`] table, the [`cache`] and [`claims`].

// Some items are public only through `training`.
#![cfg_attr(not(feature = "training"), allow(unreachable_pub))]

mod alpha_beta;
mod bank;
mod board;
mod cache;
mod claims;
mod club_threats;
mod correction;
mod dense;
mod embedding;
mod estimator;
mod evaluator;
mod expected;
mod fouls;
mod fours;
mod guide;
mod history;
mod network;
mod pace;
mod pattern;
mod picker;
mod ray;
mod root;
mod score;
mod spot;
mod square;
#[cfg(test)]
mod tests;
mod threats;
#[cfg(feature = "training")]
pub mod training;
mod transposition;
mod tuning;
mod vector;
mod worker;

use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use cache::EvaluationCache;
use claims::Claims;
pub use estimator::{Candidate, Estimate, Estimator};
pub(crate) use expected::ExpectedLine;
pub(crate) use guide::{Advice, Guide};
use network::Network;
use noughts_rules::{Position, Shape};
use pace::Pace;
pub(crate) use root::{Goal, SearchResult};
use transposition::TranspositionTable;
use tuning::Tuning;
use vector::Vectors;
use web_time::Instant;
use worker::{Shared, ThreadData, Worker};

use crate::Limits;
use crate::terms::Terms;

/// About how many entries a thread stores in a second, to size the table.
const ENTRIES_PER_SECOND: f64 = 1.5e6;
/// A table sized for more threads than this would take too much of the time to clear.
const MOST_FILLERS: usize = 4;
/// The table's size where neither time nor nodes say how much is needed.
const OPEN_ENDED_BYTES: usize = 64 << 20;

/// Which network a search uses. One that is shipped is read only when it is needed.
#[derive(Debug)]
enum Weights {
    Plain,
    Mixing,
    #[cfg(feature = "training")]
    Given(std::sync::Arc<Network>),
}

/// A search, with what it remembers from earlier ones. It takes no memory until it is run.
/// The default has the plain network, on which the levels below `best` are calibrated.
#[derive(Debug)]
pub(crate) struct Search {
    weights: Weights,
    tuning: Tuning,
    vectors: Vectors,
    /// The game that the table's entries belong to.
    game: Option<Terms>,
    table: TranspositionTable,
    cache: EvaluationCache,
    threads: Vec<ThreadData>,
}

impl Default for Search {
    fn default() -> Search {
        Search {
            weights: Weights::Plain,
            tuning: Tuning::PLAIN,
            vectors: Vectors::widest(),
            game: None,
            table: TranspositionTable::default(),
            cache: EvaluationCache::default(),
            threads: Vec::new(),
        }
    }
}

impl Search {
    /// The search with the mixing network, and the tuning for it.
    pub(crate) fn strongest() -> Search {
        Search { weights: Weights::Mixing, tuning: Tuning::MIXING, ..Search::default() }
    }

    /// Searches until the goal or a limit is reached. An unfinished game always yields a move.
    pub(crate) fn run(
        &mut self,
        position: &Position,
        goal: &Goal,
        limits: &Limits,
        progress: &mut dyn FnMut(&SearchResult),
    ) -> SearchResult {
        if position.status().is_over() {
            return SearchResult::default();
        }
        let start = Instant::now();
        self.prepare(position, limits);
        let shared = &Shared {
            table: &self.table,
            cache: &self.cache,
            claims: (self.threads.len() > 1).then(Claims::new),
            start,
            deadline: limits.time.and_then(|time| start.checked_add(time.min(Limits::LONGEST))),
            max_nodes: limits.nodes.unwrap_or(u64::MAX),
            stop: &limits.stop,
            nodes: 0.into(),
            done: false.into(),
        };
        let worker = |data| Worker::new(data, position, shared, self.tuning, self.vectors);
        let (first, others) = self.threads.split_at_mut(1);
        thread::scope(|scope| {
            // A thread that cannot be started only makes the search weaker.
            let start_helper = |(number, data)| {
                let seed = goal.seed.wrapping_add(number);
                let goal = Goal { seed, whole_lines: false, ..goal.clone() };
                let work = move || worker(data).deepen(&goal, None, &mut |_| {});
                thread::Builder::new().spawn_scoped(scope, work).ok()
            };
            let helpers: Vec<_> = (1..).zip(others).filter_map(start_helper).collect();
            let pace = goal.move_only.then(|| Pace::new(limits));
            let mut result = worker(&mut first[0]).deepen(goal, pace, progress);
            shared.done.store(true, Relaxed);
            for helper in helpers {
                let other = helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                if goal.move_only && other.depth > result.depth && !result.is_win() {
                    result = other;
                }
            }
            result
        })
    }

    fn prepare(&mut self, position: &Position, limits: &Limits) {
        let game = Some(Terms::of(position));
        if std::mem::replace(&mut self.game, game) != game {
            self.table = TranspositionTable::default();
            self.cache = EvaluationCache::default();
            self.threads.clear();
        }
        let threads = limits.usable_threads();
        let by_time = limits
            .time
            .map(|time| time.as_secs_f64() * ENTRIES_PER_SECOND * threads.min(MOST_FILLERS) as f64);
        let entries = [by_time, limits.nodes.map(|nodes| nodes as f64)].into_iter().flatten();
        let bytes =
            |entries: f64| (entries * 2.0 * TranspositionTable::ENTRY_BYTES as f64) as usize;
        let wanted = entries.map(bytes).min().unwrap_or(OPEN_ENDED_BYTES);
        let network = match &self.weights {
            // The site downloads for 3x3 only the weights that it reads.
            Weights::Mixing if position.shape() != Shape::CLASSIC => Network::mixing(),
            Weights::Plain | Weights::Mixing => Network::plain(),
            #[cfg(feature = "training")]
            Weights::Given(network) => network.clone(),
        };
        let memory = limits.usable_memory_mb().saturating_mul(1 << 20);
        if network.mixes() {
            self.table.prepare(wanted, memory / 2);
            self.cache.fit(self.table.bytes());
        } else {
            // A cache would make a node worth more, and the levels are calibrated in nodes.
            self.table.prepare(wanted, memory);
        }
        self.threads.resize_with(threads, || ThreadData::new(position, network.clone()));
    }
}
