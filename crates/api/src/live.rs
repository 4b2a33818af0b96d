//! The socket at `GET /api/games/{id}/live`, which needs no token.
//!
//! It sends the [`State`](crate::State) as text on connecting and after every change. It may skip
//! versions, but never goes back. After any close but [`CLOSE_DELETED`], connect again.

/// The close code that says the game was deleted.
pub const CLOSE_DELETED: u16 = 4404;
/// The close code that says this server is stopping.
pub const CLOSE_RESTART: u16 = 1012;
/// A text message that the server answers with [`PONG`], for clients that cannot send ping frames.
pub const PING: &str = "ping";
/// The answer to [`PING`], and the only text from the server that is not a state.
pub const PONG: &str = "pong";
