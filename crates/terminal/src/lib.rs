//! The terminal interfaces of noughts.
//!
//! [`line`](mod@line) mode and the full [`screen`] are two views of one controller, whose game is
//! a [`Session`] at this keyboard or is [`online`]. Unfinished games, scores and settings are kept in
//! a [`Store`].
//!
//! ```
//! use noughts_rules::{Game, Level, Mark, Rule, Shape, record::Record};
//! use noughts_terminal::{Player, Session};
//!
//! let record = Record::new(Game::new(Shape::CLASSIC, Rule::Freestyle));
//! let mut session = Session::new(record, Player::Person(None), Player::Machine(Level::Easy));
//! session.play("b2".parse()?)?;
//! assert_eq!(session.machine_to_move(), Some(Level::Easy));
//!
//! session.rematch();
//! assert_eq!(session.player(Mark::X), &Player::Machine(Level::Easy));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod controller;
mod diagram;
mod files;
pub mod line;
mod message;
pub mod online;
mod puzzles;
mod saving;
pub mod screen;
mod session;
mod setup;
mod store;
mod task;
mod waker;
mod wording;

pub use diagram::diagram;
pub use noughts_play::{Player, UnknownPlayer};
#[doc(hidden)]
pub use puzzles::PuzzleKind;
pub use puzzles::Puzzles;
pub use session::Session;
pub use setup::{Setup, has_screen};
pub use store::{KeptSession, Store};
