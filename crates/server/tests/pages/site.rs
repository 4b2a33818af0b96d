//! A server of a test's own, with an empty database.

use std::net::SocketAddr;

use noughts_server::{Config, Database, Server};
use tempfile::TempDir;
use tokio::sync::oneshot;
use tokio::task::JoinHandle;

use crate::visitor::Visitor;

pub(crate) struct Site {
    pub(crate) address: SocketAddr,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
    pub(crate) folder: TempDir,
}

impl Site {
    pub(crate) async fn new() -> Site {
        let (address, folder) = ("127.0.0.1:0".parse().unwrap(), TempDir::new().unwrap());
        let mut site = Site { address, running: None, folder };
        site.start().await;
        site
    }

    /// Starts the server, at the address and with the games that it had before.
    pub(crate) async fn start(&mut self) {
        let mut config = Config::new(Database::sqlite(self.folder.path().join("games.sqlite")));
        (config.listen, config.rate_limits) = (self.address, false);
        let server = Server::bind(config).await.unwrap();
        self.address = server.address();
        let (stop, stopped) = oneshot::channel();
        let task = tokio::spawn(server.run(async { stopped.await.unwrap_or_default() }));
        self.running = Some((stop, task));
    }

    pub(crate) async fn stop(&mut self) {
        let (stop, task) = self.running.take().unwrap();
        stop.send(()).unwrap();
        task.await.unwrap();
    }

    pub(crate) fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.address)
    }

    /// Someone with no cookies yet.
    pub(crate) fn visitor(&self) -> Visitor {
        Visitor::new(self.url(""))
    }

    /// Ada as X and Bob as O, each in a browser of their own, and the address of their game.
    pub(crate) async fn friends(&self) -> (Visitor, Visitor, String) {
        let (mut ada, mut bob) = (self.visitor(), self.visitor());
        let game = ada.post("/games", &[("opponent", "friend"), ("name", "Ada")]).await.address;
        bob.post(&format!("{game}/join"), &[("name", "Bob")]).await;
        (ada, bob, game)
    }
}
