//! Starting and stopping.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use tokio::net::{TcpListener, TcpSocket};
use tokio::sync::watch;
use tokio::task::JoinSet;

use crate::app::{App, Parts};
use crate::games::Games;
use crate::metrics::Metrics;
use crate::quotas::{
    CONNECTIONS_PER_CLIENT, Counter, SOCKETS_PER_CLIENT, TRANSFERS, TRANSFERS_PER_CLIENT,
};
use crate::site::Site;
use crate::{Config, Error, http};

/// How long a stopping server waits for its requests and sockets.
const GRACE: Duration = Duration::from_secs(10);
/// Connections for plain requests, on top of those that are sockets.
const PLAIN_CONNECTIONS: usize = 4096;
/// Files kept back from connections, for the database.
const SPARE_FILES: usize = 64;

/// A server that has its address and its database, and is ready to [`run`](Server::run).
pub struct Server {
    listener: TcpListener,
    app: App,
    /// Dropping the set ends these tasks.
    background: JoinSet<()>,
}

impl Server {
    /// Takes the address, opens the database and brings its tables up to date.
    pub async fn bind(config: Config) -> Result<Server, Error> {
        let cannot_listen = |cause| Error::Listen { address: config.listen, cause };
        let listener = listen(config.listen).map_err(cannot_listen)?;
        let listening = listener.local_addr().map_err(cannot_listen)?;
        let site = Site::new(listening, config.public_url.clone(), config.trusted_proxies.clone());

        let wanted = config.max_sockets.saturating_add(PLAIN_CONNECTIONS);
        let connections =
            allow_files(wanted.saturating_add(SPARE_FILES)).saturating_sub(SPARE_FILES);
        let sockets = config.max_sockets.min(connections - connections / 8);
        let per_client = |most| config.rate_limits.then_some(most);

        let (metrics, mut background) = (Metrics::new(), JoinSet::new());
        let app = App::from(Parts {
            games: Games::open(&config, &metrics, &mut background).await?,
            site: Arc::new(site),
            metrics,
            connections: Counter::new(
                "connections",
                connections,
                per_client(CONNECTIONS_PER_CLIENT),
            ),
            sockets: Counter::new("live sockets", sockets, per_client(SOCKETS_PER_CLIENT)),
            transfers: Counter::new("large transfers", TRANSFERS, per_client(TRANSFERS_PER_CLIENT)),
            client_timeout: config.client_timeout,
            stopping: watch::Sender::new(false),
        });
        Ok(Server { listener, app, background })
    }

    /// Where this computer reaches the server, with the port that was chosen for port 0.
    pub fn address(&self) -> SocketAddr {
        let mut address = self.app.site.listening;
        match address.ip() {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
            IpAddr::V6(Ipv6Addr::UNSPECIFIED) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
            _ => {}
        }
        address
    }

    /// Where other devices reach it: the public URL, or else its address on the local network.
    pub fn shared_url(&self) -> Option<String> {
        let (url, only_here) = self.app.site.origin_to_share(None, false);
        (!only_here).then_some(url)
    }

    /// Serves until `stop` completes. Then it takes no more connections, finishes the requests in
    /// hand, and closes each socket so that its client connects again elsewhere.
    pub async fn run(self, stop: impl Future<Output = ()>) {
        let Server { listener, app, mut background } = self;
        tracing::info!(address = %app.site.listening, max_sockets = app.sockets.most, "started");
        tokio::select! {
            () = http::accept(listener, app.clone()) => {}
            () = stop => {}
        }
        tracing::info!("stopping");
        app.stopping.send_replace(true);
        if tokio::time::timeout(GRACE, app.stopping.closed()).await.is_err() {
            tracing::warn!(connections = app.connections.total(), "not all connections finished");
        }
        background.shutdown().await;
        app.games.close().await;
    }
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
    // On Unix this lets a restarted server have its port at once. On Windows it would let two
    // servers share one.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    // A long backlog, since all of a stopped server's clients arrive at the next one together.
    socket.listen(4096)
}

/// Raises the limit on open files towards `wanted`, and returns how many of those there may be.
#[cfg(unix)]
fn allow_files(wanted: usize) -> usize {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let current = current.unwrap_or(u64::MAX);
    let mut asked = maximum.unwrap_or(u64::MAX).min(wanted as u64);
    // macOS refuses limits well below the maximum that it reports.
    while asked > current
        && setrlimit(Resource::Nofile, Rlimit { current: Some(asked), maximum }).is_err()
    {
        asked /= 2;
    }
    asked.max(current).min(wanted as u64) as usize
}

#[cfg(not(unix))]
fn allow_files(wanted: usize) -> usize {
    wanted
}

/// Starts to listen for Ctrl-C, and on Unix for SIGTERM. The future completes at the first.
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    #[cfg(unix)]
    let (mut first, mut second) = {
        use tokio::signal::unix::{SignalKind, signal};
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?)
    };
    #[cfg(windows)]
    let (mut first, mut second) =
        (tokio::signal::windows::ctrl_c()?, tokio::signal::windows::ctrl_close()?);
    Ok(async move {
        tokio::select! {
            _ = first.recv() => {}
            _ = second.recv() => {}
        }
    })
}
