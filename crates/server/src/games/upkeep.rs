//! What a server does without being asked.

use std::sync::Arc;
use std::time::Duration;

use noughts_api::GameId;
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::Games;
use crate::Config;
use crate::quotas::Client;
use crate::storage::{Change, HEARTBEAT, News};

/// Every watched game is read again this often, in case word of a change was lost.
const POLL: Duration = Duration::from_secs(3);
const GAMES_PER_READ: usize = 500;

impl Games {
    pub(super) fn start_upkeep(
        &self,
        news: mpsc::Receiver<News>,
        config: &Config,
        background: &mut JoinSet<()>,
    ) {
        let (doubts, doubted) = mpsc::channel(1024);
        let (missed, was_missed) = mpsc::channel(1);
        background.spawn(self.clone().relay(news, doubts, missed));
        background.spawn(self.clone().read_doubted(doubted));
        background.spawn(self.clone().poll_watched(was_missed));
        background.spawn(self.clone().run_clocks());
        background.spawn(self.clone().drop_flags());
        background.spawn(self.clone().claim_machine_turns());
        background.spawn(self.clone().advance_tournaments());
        background.spawn(self.clone().free_memory());
        if let Some(age) = config.remove_studies {
            background.spawn(self.clone().remove_old_studies(age));
        }
        background
            .spawn(self.clone().remove_expired(config.remove_abandoned, config.remove_finished));
    }

    /// This never waits for the database, since the writers wait for it.
    async fn relay(
        self,
        mut news: mpsc::Receiver<News>,
        doubts: mpsc::Sender<Vec<(GameId, u64)>>,
        missed: mpsc::Sender<()>,
    ) {
        while let Some(news) = news.recv().await {
            match news {
                News::Committed(changes) => {
                    let now = self.0.storage.now();
                    for (change, client) in changes {
                        self.0.watchers.publish(&change, now);
                        self.0.machine.follow(change, client);
                    }
                }
                News::ChangedElsewhere(ids) => {
                    self.0.metrics.count("noughts_notices_total", 1);
                    let seen = self.0.watchers.versions(&ids);
                    if !seen.is_empty() && doubts.try_send(seen).is_err() {
                        let _ = missed.try_send(());
                    }
                }
                News::Missed => drop(missed.try_send(())),
            }
        }
    }

    async fn read_doubted(self, mut doubted: mpsc::Receiver<Vec<(GameId, u64)>>) {
        let mut doubts = Vec::new();
        while doubted.recv_many(&mut doubts, GAMES_PER_READ).await > 0 {
            self.catch_up(&std::mem::take(&mut doubts).concat()).await;
        }
    }

    async fn poll_watched(self, mut missed: mpsc::Receiver<()>) {
        while timeout(POLL, missed.recv()).await != Ok(None) {
            self.catch_up(&self.0.watchers.all_versions()).await;
        }
    }

    /// A read that fails is left to the next poll.
    async fn catch_up(&self, seen: &[(GameId, u64)]) {
        for seen in seen.chunks(GAMES_PER_READ) {
            let Ok(changes) = self.0.storage.changes_since(seen).await else { return };
            let now = self.0.storage.now();
            changes.iter().for_each(|change| self.0.watchers.publish(change, now));
        }
    }

    async fn run_clocks(self) {
        loop {
            sleep(HEARTBEAT).await;
            let _ = self.0.storage.beat().await;
        }
    }

    async fn drop_flags(self) {
        loop {
            sleep(self.0.storage.drop_flags().await.unwrap_or(HEARTBEAT)).await;
        }
    }

    async fn claim_machine_turns(self) {
        // With nobody else on the database, a turn that is open at the start was left by a crash.
        let mut early = !self.0.storage.is_shared();
        loop {
            for game in self.0.storage.claim_machine_turns(early).await.unwrap_or_default() {
                self.0.machine.follow(Change::Saved(Arc::new(game)), Client::NOBODY);
            }
            early = false;
            sleep(HEARTBEAT).await;
        }
    }

    async fn advance_tournaments(self) {
        loop {
            sleep(HEARTBEAT).await;
            self.0.storage.advance_tournaments().await;
        }
    }

    async fn free_memory(self) {
        loop {
            sleep(Duration::from_secs(5)).await;
            self.0.rates.forget_idle_clients();
            self.0.metrics.compact();
        }
    }

    async fn remove_expired(self, abandoned: Option<Duration>, finished: Option<Duration>) {
        let shortest = abandoned.into_iter().chain(finished).min().unwrap_or(Duration::MAX);
        loop {
            if let Ok(games @ 1..) = self.0.storage.delete_expired(abandoned, finished).await {
                tracing::info!(games, "removed old games");
            }
            sleep(sweep_interval(shortest)).await;
        }
    }
}

/// How often to look for things that are kept for `age`.
pub(super) fn sweep_interval(age: Duration) -> Duration {
    (age / 10).clamp(Duration::from_secs(1), Duration::from_secs(3600))
}
