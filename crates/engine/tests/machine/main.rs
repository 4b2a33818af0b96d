//! The machine's levels, through the crate's public interface.

mod auto;
mod levels;
mod perfect;
mod swap2;

use noughts_engine::{Limits, Machine};
use noughts_rules::{Cell, Game, Level, Position, Rule};

fn game(shape: &str, moves: &str) -> Game {
    Game::from_moves(shape.parse().expect("a valid game"), Rule::Freestyle, moves)
        .expect("legal moves")
}

/// Counted in nodes, so that a busy machine changes nothing.
fn limits(nodes: u64) -> Limits {
    Limits::default().with_nodes(nodes)
}

fn choice(level: Level, seed: u64, position: &Position) -> Cell {
    Machine::new(level, seed).choose(position, &limits(200_000)).expect("an unfinished game")
}
