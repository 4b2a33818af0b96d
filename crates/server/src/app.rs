use std::sync::Arc;
use std::time::Duration;

use axum::extract::FromRef;
use tokio::sync::watch;

use crate::games::Games;
use crate::metrics::Metrics;
use crate::quotas::Counter;
use crate::site::Site;

/// What every request can reach. Cloning it is cheap.
#[derive(Clone)]
pub(crate) struct App(Arc<Parts>);

pub(crate) struct Parts {
    pub(crate) games: Games,
    pub(crate) site: Arc<Site>,
    pub(crate) metrics: Metrics,
    pub(crate) connections: Counter,
    pub(crate) sockets: Counter,
    pub(crate) transfers: Counter,
    pub(crate) client_timeout: Duration,
    /// Turns true when the server stops, which then waits for every receiver to be dropped.
    pub(crate) stopping: watch::Sender<bool>,
}

impl From<Parts> for App {
    fn from(parts: Parts) -> Self {
        App(Arc::new(parts))
    }
}

impl FromRef<App> for Arc<Site> {
    fn from_ref(app: &App) -> Self {
        app.site.clone()
    }
}

impl std::ops::Deref for App {
    type Target = Parts;

    fn deref(&self) -> &Parts {
        &self.0
    }
}
