//! The web server of noughts: pages, a JSON API and live sockets, on SQLite or PostgreSQL.
//!
//! The database is the truth. A change is checked, committed, and only then acknowledged and
//! broadcast, so a server may be killed at any moment and any number may share one PostgreSQL.
//!
//! ```
//! use noughts_server::{Config, Database, Server};
//!
//! # tokio::runtime::Runtime::new()?.block_on(async {
//! # let folder = tempfile::tempdir()?;
//! let mut config = Config::new(Database::sqlite(folder.path().join("games.sqlite")));
//! config.listen = "127.0.0.1:0".parse()?;
//! let server = Server::bind(config).await?;
//! println!("open http://{}", server.address());
//!
//! let time_to_stop = async {};
//! server.run(time_to_stop).await;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! # })?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis_cache;
mod app;
mod caller;
mod config;
mod database;
mod error;
mod games;
mod http;
mod libpq;
mod logs;
mod metrics;
mod network;
mod quotas;
mod search_pool;
mod server;
mod site;
mod storage;
mod token;

pub use config::Config;
pub use database::Database;
pub use error::Error;
pub use logs::{LogFormat, log_to_stderr};
pub use server::{Server, stop_signal};
pub use site::{PublicUrl, TrustedProxy};
pub use storage::Copied;
