//! The machine player, exact solver and coach of noughts, for every m,n,k game.
//!
//! Every search takes [`Limits`] and blocks the thread that calls it. What the [`solver`] has
//! proved and what the search for a move merely believes, an [`Estimate`], are separate types.
//!
//! ```
//! use noughts_engine::{Limits, Machine};
//! use noughts_rules::{Game, Level, Rule, Shape};
//!
//! let game = Game::from_moves(Shape::CLASSIC, Rule::Freestyle, "a1 b2 b1")?;
//! let mut machine = Machine::new(Level::Best, 7);
//! let reply = machine.choose(game.position(), &Limits::default());
//! assert_eq!(reply, Some("c1".parse()?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod auto;
mod bench;
mod best;
pub mod coach;
mod host;
mod levels;
mod limits;
mod machine;
mod progress;
mod random;
mod scratch_board;
mod search;
pub mod solver;
mod strength;
mod swap2;
mod terms;
#[cfg(test)]
mod test_games;

pub use bench::{Bench, bench};
pub use limits::{Limits, Stop};
pub use machine::Machine;
#[cfg(feature = "training")]
#[doc(hidden)]
pub use search::training;
pub use search::{Candidate, Estimate, Estimator};
#[doc(hidden)]
pub use {progress::PlayerProgress, strength::Strength};
