//! A game between players: seats, turns, offers, clocks, endings and the running score.
//!
//! Every interface of noughts drives a [`LiveGame`]: [`LiveGame::apply`] takes an [`Action`] and
//! gives [`Event`]s or an [`ActionError`]. Nothing here does I/O or reads the time; the caller says
//! what the [`Moment`] is. The hidden items serve noughts' own crates, and may change.
//!
//! ```
//! use noughts_play::{Action, LiveGame, Moment, Player, Seat, Situation};
//! use noughts_rules::{Game, Variant, record::Record};
//!
//! let [ada, bo] = ["Ada", "Bo"].map(|name| Some(Player::Person(name.parse().ok())));
//! let record = Record::new(Game::from(Variant::CLASSIC)).with_clock(Some("1m+0s".parse()?));
//! let mut game = LiveGame::new(record, Situation::new([ada, bo], false), Moment::ZERO);
//! game.apply(Seat::First, Action::Move("b2".parse()?), Moment::from_millis(4_000))?;
//!
//! let events = game.tick(Moment::from_millis(64_000));
//! assert_eq!(game.tell(&events[0], None).as_deref(), Some("Ada wins on time."));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod clock;
mod event;
mod live_game;
mod looks;
mod narration;
mod player;
#[doc(hidden)]
pub mod presets;
mod score;
mod seat;
#[doc(hidden)]
pub mod study;
#[doc(hidden)]
pub mod tournament;
#[doc(hidden)]
pub mod wording;

pub use event::{Event, Offer, OfferKind};
pub use player::{Player, UnknownPlayer};
#[doc(hidden)]
pub use {
    action::{Action, ActionError},
    clock::{Clock, Moment, move_time},
    live_game::{LiveGame, Situation},
    looks::Looks,
    score::SeriesScore,
    seat::Seat,
};
