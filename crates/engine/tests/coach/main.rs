//! The coach, held against the rules and plain minimax.

mod attempts;
mod consistency;
mod courses;
mod hints;
mod lines;
mod minimax;
mod progress;
mod puzzles;
mod reasons;
mod reviews;

use noughts_engine::Limits;
use noughts_rules::{Cell, Game, Position, Rule};

fn game(shape: &str, moves: &str) -> Game {
    Game::from_moves(shape.parse().expect("a valid game"), Rule::Freestyle, moves)
        .expect("legal moves")
}

fn position(shape: &str, moves: &str) -> Position {
    game(shape, moves).position().clone()
}

fn after(position: &Position, cell: Cell) -> Position {
    let mut next = position.clone();
    next.play(cell).expect("a legal move");
    next
}

/// Counted in nodes, so that a busy machine changes nothing.
fn limits(nodes: u64) -> Limits {
    Limits::default().with_nodes(nodes)
}

/// Plays up to `moves` random moves.
fn play_at_random(game: &mut Game, moves: usize, rng: &mut fastrand::Rng) {
    for _ in 0..moves {
        if let Some(cell) = rng.choice(game.position().legal_moves().collect::<Vec<_>>()) {
            game.play(cell).expect("a legal move");
        }
    }
}
