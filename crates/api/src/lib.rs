//! The JSON messages that the noughts server and its clients exchange.
//!
//! A client sends a request such as [`NewGame`] or [`Move`], and gets back the game's [`State`] or
//! a [`Refusal`]. Each type names its route. The socket at `/api/games/{id}/live` sends states too.
//!
//! ```
//! use noughts_api::{NewGame, Seat};
//! use noughts_rules::Level;
//!
//! let request = NewGame::new(Some(Seat::Person("Ada".parse()?)), Some(Seat::Machine(Level::Hard)));
//! let json = serde_json::to_value(&request)?;
//! assert_eq!(json["x"]["name"], "Ada");
//! assert_eq!(json["o"]["machine"], "hard");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answers;
mod game_id;
mod list_query;
pub mod live;
mod player;
mod projection;
mod refusal;
mod requests;
mod schema;
mod state;
mod timestamp;
pub mod tournament;

pub use answers::{Admission, GameList, HeldSeats};
pub use game_id::{GameId, GameIdError};
pub use list_query::{Filter, ListQuery, Variants};
pub use noughts_play::{Event, Offer, OfferKind};
pub use player::{AutoStrength, Progress, Seek};
pub use refusal::{ErrorBody, ErrorCode, Refusal};
pub use requests::{
    Choose, Continue, Draw, DrawAnswer, Join, Move, NewGame, RematchAnswer, Rewind, TakeBack,
    TakeBackAnswer,
};
pub use state::{
    ClockState, DrawOffer, Rematch, Score, Seat, State, Swap2State, TakeBackOffer, VersionedEvent,
};
pub use timestamp::Timestamp;
