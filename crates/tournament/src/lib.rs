//! Matches between programs: the machine as a Gomocup [`Brain`], and a referee that plays a
//! [`Match`] between levels and outside engines and measures the difference in Elo.
//!
//! ```
//! use noughts_engine::Stop;
//! use noughts_rules::{Level, Rule, Shape};
//! use noughts_tournament::{Contestant, Match, Player};
//!
//! let sides = [Level::Medium, Level::Medium].map(|level| Contestant::new(Player::Level(level)));
//! let mut contest = Match::new(Shape::CLASSIC, Rule::Freestyle, sides);
//! contest.games = 4;
//! let report = contest.run(&Stop::default(), |_game, _so_far| {})?;
//! assert_eq!((report.score.games(), report.score.draws), (4, 4));
//! # Ok::<(), noughts_tournament::LaunchError>(())
//! ```

mod brain;
mod openings;
mod ratings;
mod referee;
mod score;
mod wire;

pub use brain::Brain;
pub use openings::{Openings, OpeningsError};
pub use referee::{
    Conduct, Contestant, Fault, Forfeit, LaunchError, Match, Played, Player, PlayerError, Report,
};
pub use score::{Decision, Elo, Score, Sprt};
#[doc(hidden)]
pub use {ratings::ratings, referee::RoundRobin};
