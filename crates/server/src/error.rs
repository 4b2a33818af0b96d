use std::io;
use std::net::SocketAddr;

/// Why a server cannot start, or a database cannot be copied. No message holds a password.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting is wrong, and the caller can mend it.
    #[error("{0}")]
    Setting(String),
    /// The address cannot be listened on.
    #[error("cannot listen on {address}: {cause}; choose another address with --listen")]
    #[non_exhaustive]
    Listen {
        /// The address.
        address: SocketAddr,
        /// What the system said.
        cause: io::Error,
    },
    /// The database was last used by a later version.
    #[error("{0} was written by a newer version of noughts; upgrade noughts to use it")]
    NewerDatabase(String),
    /// The database cannot be opened, read or written.
    #[error("cannot use {database}: {cause}")]
    #[non_exhaustive]
    Database {
        /// Which database.
        database: String,
        /// What went wrong.
        cause: String,
    },
}
