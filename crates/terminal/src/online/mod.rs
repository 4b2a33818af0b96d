//! A game on a server. Like a local [`Session`](crate::Session), it has a view in either mode.

mod address;
mod admission;
mod changes;
mod client;
mod connection;
mod follower;
mod game;
mod seeker;

pub use address::{Address, AddressError};
pub use admission::Visit;
pub use client::OnlineError;
#[doc(hidden)]
pub use follower::Follower;
pub(crate) use follower::{Bulletin, Update};
pub use game::OnlineGame;
#[doc(hidden)]
pub use seeker::Seeker;
