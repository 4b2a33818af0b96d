//! Knowing whether the database works, and saying so in the log without flooding it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering::Relaxed};
use std::time::Duration;

use noughts_api::Timestamp;
use sqlx::postgres::PgConnectOptions;
use sqlx::{ConnectOptions, Connection, PgConnection};
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use super::connection::{Fault, POSTGRES_DEADLINE};
use crate::metrics::Metrics;

const PROBE_INTERVAL: Duration = Duration::from_millis(250);
const QUIET_MILLIS: i64 = 5000;

pub(super) struct Health {
    metrics: Metrics,
    last_write_failed: AtomicBool,
    last_logged: AtomicI64,
}

impl Health {
    pub(super) fn new(metrics: Metrics) -> Health {
        Health { metrics, last_write_failed: false.into(), last_logged: 0.into() }
    }

    pub(super) fn failed(&self, fault: &Fault) {
        self.metrics.count("noughts_database_errors_total", 1);
        let now = Timestamp::now().unix_millis();
        let is_due = |last: i64| ((now - last).abs() >= QUIET_MILLIS).then_some(now);
        if self.last_logged.fetch_update(Relaxed, Relaxed, is_due).is_ok() {
            tracing::error!(%fault, "the database failed");
        }
    }

    pub(super) fn write_failed(&self, fault: &Fault) {
        self.last_write_failed.store(true, Relaxed);
        self.failed(fault);
    }

    pub(super) fn write_succeeded(&self) {
        if self.last_write_failed.swap(false, Relaxed) {
            tracing::info!("the database can be written again");
        }
    }

    pub(super) fn last_write_failed(&self) -> bool {
        self.last_write_failed.load(Relaxed)
    }
}

/// Keeps `away` true while PostgreSQL cannot be reached. The connection is outside the pools,
/// which hide a refused connection by trying again, and which may be merely busy.
pub(super) async fn watch_postgres(options: Arc<PgConnectOptions>, away: watch::Sender<bool>) {
    let mut connection = None;
    loop {
        let probed = timeout(POSTGRES_DEADLINE, probe(&options, connection.take())).await;
        match probed.map_err(|_| Fault::Silent).and_then(|probed| Ok(probed?)) {
            Ok(alive) => {
                connection = Some(alive);
                if away.send_if_modified(std::mem::take) {
                    tracing::info!("the database is back");
                }
            }
            Err(fault) => {
                if !away.send_replace(true) {
                    tracing::error!(%fault, "the database is away");
                }
            }
        }
        sleep(PROBE_INTERVAL).await;
    }
}

async fn probe(
    options: &PgConnectOptions,
    old: Option<PgConnection>,
) -> sqlx::Result<PgConnection> {
    if let Some(mut connection) = old
        && connection.ping().await.is_ok()
    {
        return Ok(connection);
    }
    options.connect().await
}
