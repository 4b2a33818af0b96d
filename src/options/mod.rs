//! Flags that several commands share.

mod duration;
mod position;
mod search;

pub(crate) use position::{PositionOptions, note};
pub(crate) use search::{SearchOptions, SeedOption};
