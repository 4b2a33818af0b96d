use std::sync::Arc;
use std::time::Duration;

use tokio::sync::watch;

use crate::games::Games;
use crate::meters::Meters;
use crate::quotas::Census;
use crate::site::Site;

/// What every request can reach. Cloning it is cheap.
#[derive(Clone)]
pub(crate) struct App(Arc<Parts>);

pub(crate) struct Parts {
    pub(crate) games: Games,
    pub(crate) site: Arc<Site>,
    pub(crate) meters: Meters,
    pub(crate) connections: Census,
    pub(crate) sockets: Census,
    pub(crate) client_timeout: Duration,
    /// Turns true when the server stops, which then waits for every receiver to be dropped.
    pub(crate) stopping: watch::Sender<bool>,
}

impl From<Parts> for App {
    fn from(parts: Parts) -> Self {
        App(Arc::new(parts))
    }
}

impl std::ops::Deref for App {
    type Target = Parts;

    fn deref(&self) -> &Parts {
        &self.0
    }
}
