//! Group commit. Whatever arrives while one batch is being written makes up the next, so a lone
//! move waits for nothing and a crowd shares one sync of the disk.

use std::sync::Arc;
use std::time::Instant;

use tokio::sync::{mpsc, oneshot};

use super::batch;
use super::connection::Pool;
use super::health::Health;
use super::news::{Change, News, unavailable};
use super::uptime::Uptime;
use super::write::{Write, Written};
use crate::metrics::Metrics;
use crate::quotas::Client;

const LARGEST_BATCH: usize = 256;
pub(super) const QUEUE: usize = 4096;

pub(super) struct Request {
    pub(super) write: Write,
    pub(super) client: Client,
    pub(super) answer: oneshot::Sender<Written>,
}

#[derive(Clone)]
pub(super) struct Writer {
    pub(super) pool: Pool,
    pub(super) uptime: Arc<Uptime>,
    pub(super) health: Arc<Health>,
    pub(super) metrics: Metrics,
    pub(super) news: mpsc::Sender<News>,
    /// Where to leave word for the other servers, if there can be any.
    pub(super) notices: Option<mpsc::Sender<Vec<noughts_api::GameId>>>,
}

impl Writer {
    pub(super) async fn run(self, mut queue: mpsc::Receiver<Request>) {
        let mut requests = Vec::new();
        while queue.recv_many(&mut requests, LARGEST_BATCH).await > 0 {
            let wanted = requests.drain(..).filter(|request| !request.answer.is_closed());
            let (writes, waiting): (Vec<_>, Vec<_>) =
                wanted.map(|request| ((request.write, request.client), request.answer)).unzip();

            let started = Instant::now();
            match batch::commit(&self.pool, &self.uptime, writes).await {
                Ok(committed) => {
                    self.metrics.time("noughts_commit_seconds", started.elapsed());
                    self.metrics.count("noughts_moves_total", committed.moves);
                    committed.damage.iter().for_each(|fault| self.health.failed(fault));
                    self.announce(committed.changes).await;
                    for (asker, answer) in waiting.into_iter().zip(committed.answers) {
                        let _ = asker.send(answer);
                    }
                }
                Err(fault) => {
                    self.health.write_failed(&fault);
                    // Those next in line would each wait as long to fail in the same way.
                    let queued = std::iter::from_fn(|| queue.try_recv().ok()).take(QUEUE);
                    for asker in waiting.into_iter().chain(queued.map(|request| request.answer)) {
                        let _ = asker.send(Err(unavailable()));
                    }
                }
            }
        }
    }

    /// This is the writer's job and not the asker's, who may have gone by now.
    pub(super) async fn announce(&self, changes: Vec<(Change, Client)>) {
        if changes.is_empty() {
            return;
        }
        self.health.write_succeeded();
        if let Some(notices) = &self.notices {
            // A notice that does not fit is lost, and made up for by the others' slow poll.
            let _ = notices.try_send(changes.iter().map(|(change, _)| change.id()).collect());
        }
        let _ = self.news.send(News::Committed(changes)).await;
    }
}
