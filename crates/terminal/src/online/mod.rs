//! A game on a server. Like a local [`Session`](crate::Session), it has a view in either mode.

mod address;
mod admission;
mod changes;
mod client;
mod connection;
mod game;
mod seeker;

pub use address::{Address, AddressError};
pub use admission::Visit;
pub use client::OnlineError;
pub use game::OnlineGame;
#[doc(hidden)]
pub use seeker::Seeker;
