//! The search for a good move where no proof is in reach.
//!
//! A [`board`] keeps line [`pattern`]s up to date. They settle short fights ([`threats`],
//! [`fours`]) and feed the [`network`], whose values and move ratings steer [`alpha_beta`].
//! Threads search the same tree, and help each other only through the [`transposition`] table.

// Some items are public only through `training`.
#![cfg_attr(not(feature = "training"), allow(unreachable_pub))]

mod alpha_beta;
mod board;
mod club_threats;
mod dense;
mod estimator;
mod evaluator;
mod expected;
mod fouls;
mod fours;
mod network;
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

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

pub use estimator::{Candidate, Estimate, Estimator};
pub(crate) use expected::ExpectedLine;
use network::Network;
use noughts_rules::Position;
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
/// An iteration that starts after this share of the time seldom gets far enough to matter.
const LAST_START: f64 = 0.8;

/// A search, with what it remembers from earlier ones. It takes no memory until it is run.
#[derive(Debug)]
pub(crate) struct Search {
    network: Option<Arc<Network>>,
    tuning: Tuning,
    vectors: Vectors,
    /// The game that the table's entries belong to.
    game: Option<Terms>,
    table: TranspositionTable,
    threads: Vec<ThreadData>,
}

impl Default for Search {
    fn default() -> Search {
        Search {
            network: None,
            tuning: Tuning::default(),
            vectors: Vectors::widest(),
            game: None,
            table: TranspositionTable::default(),
            threads: Vec::new(),
        }
    }
}

impl Search {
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
        let after = |share| {
            limits.time.and_then(|time| start.checked_add(time.min(Limits::LONGEST).mul_f64(share)))
        };
        self.prepare(position, limits);
        let shared = &Shared {
            table: &self.table,
            deadline: after(1.0),
            max_nodes: limits.nodes.unwrap_or(u64::MAX),
            stop: &limits.stop,
            nodes: 0.into(),
            done: false.into(),
        };
        let worker = |data| Worker::new(data, position, shared, self.tuning, self.vectors);
        let (first, others) = self.threads.split_at_mut(1);
        thread::scope(|scope| {
            for (number, data) in (1..).zip(others) {
                let seed = goal.seed.wrapping_add(number);
                let goal = Goal { seed, whole_lines: false, ..goal.clone() };
                // A thread that cannot be started only makes the search weaker.
                let _ = thread::Builder::new()
                    .spawn_scoped(scope, move || worker(data).deepen(&goal, None, &mut |_| {}));
            }
            let last_start = after(LAST_START).filter(|_| goal.move_only);
            let result = worker(&mut first[0]).deepen(goal, last_start, progress);
            shared.done.store(true, Relaxed);
            result
        })
    }

    fn prepare(&mut self, position: &Position, limits: &Limits) {
        let game = Some(Terms::of(position));
        if std::mem::replace(&mut self.game, game) != game {
            self.table = TranspositionTable::default();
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
        self.table.prepare(wanted, limits.usable_memory_mb().saturating_mul(1 << 20));
        let network = self.network.get_or_insert_with(Network::shipped);
        self.threads.resize_with(threads, || ThreadData::new(position, Arc::clone(network)));
    }
}
