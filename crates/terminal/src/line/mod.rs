//! Line mode: plain text in and out, for scripts, screen readers and any terminal.

mod coach;
mod command;
mod console;
mod dialogue;
mod input;
mod phrases;
mod puzzle;
mod report;
mod scores;
mod tournament;
mod waiting;

pub use dialogue::{join, play};
pub use puzzle::{PuzzlesError, solve};
#[doc(hidden)]
pub use {tournament::follow, waiting::seek};
