//! Telling the other servers on a PostgreSQL database which games have changed.
//!
//! A notice is only a wake-up. It is the sender's name and some ids, and it can be lost, so a
//! server reads its watched games again whenever it starts to listen, and slowly all the time.

use std::sync::Arc;
use std::time::Duration;

use noughts_api::GameId;
use sqlx::PgPool;
use sqlx::postgres::{PgConnectOptions, PgListener, PgPoolOptions};
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};

use super::connection::{POSTGRES_DEADLINE, Pool, Value};
use super::news::News;
use super::sql;

const CHANNEL: &str = "noughts";
/// A notice must be under 8,000 bytes.
const IDS_PER_NOTICE: usize = 7900 / (GameId::LENGTH + 1);
/// Notifying takes a lock that the whole cluster shares, so each server does it only this often.
const PAUSE: Duration = Duration::from_millis(3);
/// A connection that died without a word looks like a quiet one, so a quiet one is tested.
const LONGEST_SILENCE: Duration = Duration::from_secs(15);

/// Sends notices outside the transactions that they tell of.
pub(super) async fn send(pool: Pool, name: GameId, mut changed: mpsc::Receiver<Vec<GameId>>) {
    let mut batches = Vec::new();
    while changed.recv_many(&mut batches, 1024).await > 0 {
        let ids: Vec<GameId> = batches.drain(..).flatten().collect();
        if let Ok(mut connection) = pool.acquire().await {
            for ids in ids.chunks(IDS_PER_NOTICE) {
                let words: Vec<&str> = [&name].into_iter().chain(ids).map(GameId::as_str).collect();
                let notice = words.join(" ");
                let values = [Value::Text(CHANNEL), Value::Text(&notice)];
                if connection.execute(sql::NOTIFY, &values).await.is_err() {
                    break;
                }
            }
        }
        sleep(PAUSE).await;
    }
}

pub(super) async fn receive(
    options: Arc<PgConnectOptions>,
    name: GameId,
    news: mpsc::Sender<News>,
) {
    let options = (*options).clone().application_name("noughts listener");
    loop {
        // A new pool each time, since the old one may be stuck with a dead connection.
        let pool = PgPoolOptions::new().max_connections(1).acquire_timeout(POSTGRES_DEADLINE);
        if let Some(listener) = subscribe(&pool.connect_lazy_with(options.clone())).await {
            let _ = news.send(News::Missed).await;
            relay(listener, name, &news).await;
            tracing::warn!("the connection that listens for other servers was lost");
        }
        sleep(Duration::from_millis(100)).await;
    }
}

async fn subscribe(pool: &PgPool) -> Option<PgListener> {
    let mut listener = PgListener::connect_with(pool).await.ok()?;
    listener.eager_reconnect(false);
    timeout(POSTGRES_DEADLINE, listener.listen(CHANNEL)).await.ok()?.ok()?;
    Some(listener)
}

/// Returns `None` when the connection is lost.
async fn relay(mut listener: PgListener, name: GameId, news: &mpsc::Sender<News>) -> Option<()> {
    loop {
        let Ok(received) = timeout(LONGEST_SILENCE, listener.try_recv()).await else {
            let probe = sqlx::raw_sql(sql::PROBE_READING.postgres).execute(&mut listener);
            timeout(POSTGRES_DEADLINE, probe).await.ok()?.ok()?;
            continue;
        };
        let notice = received.ok()??;
        let mut words = notice.payload().split(' ').filter_map(|word| word.parse().ok());
        if words.next() != Some(name) {
            news.send(News::ChangedElsewhere(words.collect())).await.ok()?;
        }
    }
}
