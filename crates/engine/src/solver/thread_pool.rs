//! The threads that work on one question for one turn.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;

use super::budget::Budget;
use super::key::Key;
use super::proof_table::{Entry, ProofTable};

/// How many words of lines a worker handles between two looks at the clock.
const POLL_WORDS: usize = 8192;
/// A shorter turn is not worth starting a thread for.
const SHARED_TURN: u64 = 256;
const CLAIMS: usize = 1 << 12;

/// The search gave up, because its turn ended or another worker found its answer.
#[derive(Clone, Copy, Debug)]
pub(super) struct Halt;

struct ThreadPool<'a> {
    budget: &'a Budget,
    most_nodes: u64,
    nodes: AtomicU64,
    done: AtomicBool,
    /// Hashes of the moves that are being searched; empty if there is one worker.
    claims: Vec<AtomicU64>,
}

/// One thread's access to the table and the limits.
pub(super) struct Worker<'a> {
    pool: &'a ThreadPool<'a>,
    pub(super) table: &'a ProofTable,
    pub(super) nodes: u64,
    counted: u64,
    poll_every: u64,
    filled: u64,
}

/// Runs `search` on each thread for `nodes` in all, and returns the first result.
pub(super) fn take_turn<T: Send>(
    table: &mut ProofTable,
    budget: &mut Budget,
    nodes: u64,
    search: impl Fn(&mut Worker) -> Result<T, Halt> + Sync,
) -> Option<T> {
    let helpers = (budget.threads - 1).min((nodes / SHARED_TURN) as usize);
    let claims = (0..CLAIMS * helpers.min(1)).map(|_| AtomicU64::new(0)).collect();
    let pool =
        ThreadPool { budget, most_nodes: nodes, nodes: 0.into(), done: false.into(), claims };
    let work = || {
        let mut worker =
            Worker { pool: &pool, table, nodes: 0, counted: 0, poll_every: 1, filled: 0 };
        let result = search(&mut worker).ok();
        pool.done.store(true, Relaxed);
        (result, worker.nodes, worker.filled)
    };
    let (result, nodes, filled) = if helpers == 0 {
        work()
    } else {
        thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
            let threads: Vec<_> = (0..helpers).map_while(spawn).collect();
            let own = work();
            let others = threads.into_iter().map(|thread| {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            others.fold(own, |a, b| (a.0.or(b.0), a.1 + b.1, a.2 + b.2))
        })
    };
    budget.nodes += nodes;
    table.note_filled(filled);
    result
}

impl Worker<'_> {
    /// Says about how many words of lines a node handles, so that limits are noticed in time.
    pub(super) fn expect_node_cost(&mut self, words: usize) {
        self.poll_every = (POLL_WORDS / words.max(64)) as u64;
    }

    /// Counts one node, or ends the search.
    #[inline]
    pub(super) fn visit(&mut self) -> Result<(), Halt> {
        if self.nodes >= self.pool.most_nodes {
            return Err(Halt);
        }
        self.nodes += 1;
        if self.nodes - self.counted >= self.poll_every { self.poll() } else { Ok(()) }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Halt> {
        let pool = self.pool;
        let fresh = self.nodes - std::mem::replace(&mut self.counted, self.nodes);
        let spent = pool.nodes.fetch_add(fresh, Relaxed) + fresh > pool.most_nodes;
        if spent || pool.done.load(Relaxed) || pool.budget.is_interrupted() {
            return Err(Halt);
        }
        Ok(())
    }

    /// Stores what was found in the nodes visited `since` that count.
    pub(super) fn remember(&mut self, key: Key, entry: Entry, since: u64) {
        self.filled += u64::from(self.table.put(key, entry, self.nodes - since));
    }

    pub(super) fn is_parallel(&self) -> bool {
        !self.pool.claims.is_empty()
    }

    /// Whether another worker is probably searching what `hash` stands for. Claims only steer the
    /// order of moves, so a lost or mistaken one does no harm.
    pub(super) fn is_claimed(&self, hash: u64) -> bool {
        self.claim_of(hash).is_some_and(|claim| claim.load(Relaxed) == hash)
    }

    pub(super) fn claim(&self, hash: u64) {
        if let Some(claim) = self.claim_of(hash) {
            claim.store(hash, Relaxed);
        }
    }

    pub(super) fn release(&self, hash: u64) {
        if let Some(claim) = self.claim_of(hash) {
            let _ = claim.compare_exchange(hash, 0, Relaxed, Relaxed);
        }
    }

    fn claim_of(&self, hash: u64) -> Option<&AtomicU64> {
        self.pool.claims.get(hash as usize % CLAIMS)
    }
}
