//! Flags that several commands share.

mod duration;
mod position;
mod search;

pub(crate) use duration::parse_duration;
pub(crate) use position::{PositionOptions, RecordOptions, file_name, note, read_bounded};
pub(crate) use search::{SearchOptions, SeedOption};
