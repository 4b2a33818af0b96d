//! Work on another thread, so that a view stays live.

use std::sync::mpsc::{self, Receiver};

use noughts_engine::{Limits, Stop};

use crate::setup::Setup;

/// Dropping a task stops its search and discards its answers, so a stale one is never seen.
#[derive(Debug)]
pub(crate) struct Task<T> {
    reports: Receiver<T>,
    stop: Stop,
}

impl<T: Send + 'static> Task<T> {
    /// Runs `work`, which may report any number of times.
    pub(crate) fn spawn(
        setup: &Setup,
        work: impl FnOnce(Limits, &(dyn Fn(T) + Sync)) + Send + 'static,
    ) -> Task<T> {
        let (sender, reports) = mpsc::channel();
        let (stop, waker) = (Stop::default(), setup.waker.clone());
        let limits = setup.limits.clone().with_stop(stop.clone());
        std::thread::spawn(move || {
            work(limits, &|report| {
                if sender.send(report).is_ok() {
                    waker.wake();
                }
            });
        });
        Task { reports, stop }
    }

    /// The newest report since the last call.
    pub(crate) fn latest(&self) -> Option<T> {
        self.reports.try_iter().last()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.stop.stop();
    }
}
