//! A board with its panel: the layout that games, reviews and puzzles all use.

mod cell_entry;
mod content;
mod graph;
mod layout;
mod move_list;
mod panel;
mod stage;

pub(super) use content::{Players, Scene};
pub(super) use graph::Bar;
pub(super) use stage::Stage;
