//! Work on another thread, so that the screen stays live.

use std::sync::mpsc::{self, Receiver};

use noughts_engine::{Limits, Stop};

use super::context::Context;

/// Dropping a task stops its search and discards its answers, so a stale one is never seen.
#[derive(Debug)]
pub(super) struct Task<T> {
    reports: Receiver<T>,
    stop: Stop,
}

impl<T: Send + 'static> Task<T> {
    /// Runs `work`, which may report any number of times.
    pub(super) fn spawn(
        context: &Context,
        work: impl FnOnce(Limits, &(dyn Fn(T) + Sync)) + Send + 'static,
    ) -> Task<T> {
        let (sender, reports) = mpsc::channel();
        let (stop, wake) = (Stop::default(), context.waker());
        let limits = context.setup.limits.clone().with_stop(stop.clone());
        std::thread::spawn(move || {
            work(limits, &|report| {
                if sender.send(report).is_ok() {
                    wake();
                }
            });
        });
        Task { reports, stop }
    }

    /// The newest report since the last call.
    pub(super) fn latest(&self) -> Option<T> {
        self.reports.try_iter().last()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.stop.stop();
    }
}
