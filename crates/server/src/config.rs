use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use noughts_engine::Machine;

use crate::{Database, PublicUrl, TrustedProxy};

/// How a [`Server`](crate::Server) runs. Start from [`Config::new`], and change what differs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// Where the games are kept.
    pub database: Database,
    /// The address to listen on; 127.0.0.1:3000 by default.
    pub listen: SocketAddr,
    /// The address that visitors type, where a proxy stands between.
    pub public_url: Option<PublicUrl>,
    /// The proxies whose `X-Forwarded-For` and `X-Forwarded-Proto` are believed.
    pub trusted_proxies: Vec<TrustedProxy>,
    /// Whether each client's rates and sockets are limited, as they are by default.
    pub rate_limits: bool,
    /// The most open sockets in all.
    pub max_sockets: usize,
    /// How long a client may take to send its headers, or leave an answer unread. A whole request
    /// has three times as long, and a socket is pinged at twice this interval.
    pub client_timeout: Duration,
    /// The longest that the machine thinks about a move.
    pub machine_time: Duration,
    /// The most games that may wait for the machine to think.
    pub machine_queue: usize,
    /// Unfinished games that have not changed for this long are deleted. By default none are.
    pub remove_abandoned: Option<Duration>,
    /// Finished games that have not changed for this long are deleted. By default none are.
    pub remove_finished: Option<Duration>,
    /// Studies that have not changed for this long are deleted. By default none are.
    pub remove_studies: Option<Duration>,
}

impl Config {
    /// The default of [`Config::max_sockets`].
    pub const MAX_SOCKETS: usize = 20_000;
    /// The default of [`Config::machine_queue`].
    pub const MACHINE_QUEUE: usize = 256;

    /// The defaults, which suit one home or one classroom as well as a public site.
    pub fn new(database: Database) -> Config {
        Config {
            database,
            listen: (Ipv4Addr::LOCALHOST, 3000).into(),
            public_url: None,
            trusted_proxies: Vec::new(),
            rate_limits: true,
            max_sockets: Config::MAX_SOCKETS,
            client_timeout: Duration::from_secs(10),
            machine_time: Machine::DEFAULT_TIME,
            machine_queue: Config::MACHINE_QUEUE,
            remove_abandoned: None,
            remove_finished: None,
            remove_studies: None,
        }
    }
}
