//! What is kept between runs, as JSON files in the data folder.
//!
//! Storage never stops a game: whatever goes wrong becomes a notice for the player.

mod folder;
mod games;
mod progress;
mod scores;
mod seats;
mod settings;
mod studies;
#[cfg(test)]
mod tests;

pub use folder::Store;
pub use games::KeptSession;
pub(crate) use scores::Tally;
pub(crate) use settings::{Characters, Settings, Starter, ThemeName};
pub(crate) use studies::{KeptStudy, ListedStudy};
