//! One set of limits, shared among many searches.

use std::time::Duration;

use web_time::Instant;

use crate::Limits;

#[derive(Debug)]
pub(super) struct SharedBudget {
    limits: Limits,
    started: Instant,
    /// How much of the node limit has been handed out, from 0 to 1.
    nodes_given: f64,
}

impl SharedBudget {
    /// `usual` is the time if `limits` name neither a time nor a number of nodes.
    pub(super) fn new(limits: &Limits, usual: Duration) -> SharedBudget {
        let mut limits = limits.clone();
        limits.time = limits.time.or(limits.nodes.is_none().then_some(usual));
        // The solver and the estimator each keep a table.
        limits.memory_mb = limits.usable_memory_mb().div_ceil(2);
        SharedBudget { limits, started: Instant::now(), nodes_given: 0.0 }
    }

    /// How much has been used, from 0 to 1.
    pub(super) fn used(&self) -> f64 {
        let by_time =
            self.limits.time.map_or(0.0, |time| self.started.elapsed().div_duration_f64(time));
        if self.limits.stop.is_stopped() { 1.0 } else { by_time.min(1.0).max(self.nodes_given) }
    }

    /// Limits for a search that may take `share` of the whole, or what is left if that is less.
    /// Time that it does not use stays for later; nodes count as used.
    pub(super) fn take(&mut self, share: f64) -> Limits {
        let share = share.min(1.0 - self.used()).max(0.0);
        let mut limits = self.limits.clone();
        let scaled = |time: Duration| Duration::try_from_secs_f64(time.as_secs_f64() * share);
        limits.time = limits.time.map(|time| scaled(time).unwrap_or(time));
        if let Some(nodes) = &mut limits.nodes {
            *nodes = (*nodes as f64 * share) as u64;
            self.nodes_given += share;
        }
        limits
    }

    /// Limits for one of `searches` that share what is left before `until` of the whole is used.
    pub(super) fn split(&mut self, until: f64, searches: usize) -> Limits {
        self.take((until - self.used()) / searches.max(1) as f64)
    }
}
