//! A game, at this keyboard or on a server.

mod controls;
mod page;
mod status;

pub(in crate::screen) use page::GamePage;
