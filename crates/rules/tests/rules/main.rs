//! The rules, through the crate's public interface.

mod counts;
mod history;
mod notation;
mod records;
mod wins;

use noughts_rules::{Game, Rule};

fn game(shape: &str, rule: Rule, moves: &str) -> Game {
    Game::from_moves(shape.parse().expect("a valid game"), rule, moves).expect("legal moves")
}

fn classic(moves: &str) -> Game {
    game("classic", Rule::Freestyle, moves)
}

/// A seeded game on a random board under a random rule, played at random to its end.
fn random_game(seed: u64, longest_side: usize) -> Game {
    let mut rng = fastrand::Rng::with_seed(seed);
    let (width, height) = (rng.usize(1..=longest_side), rng.usize(1..=longest_side));
    let longest_k = width.max(height).min(if rng.bool() { 5 } else { 26 });
    let shape = format!("{width},{height},{}", rng.usize(1..=longest_k));
    let mut game = game(&shape, Rule::ALL[rng.usize(..Rule::ALL.len())], "");
    let mut cells: Vec<_> = game.shape().cells().collect();
    rng.shuffle(&mut cells);
    while cells.pop().is_some_and(|cell| game.play(cell).is_ok()) {}
    game
}
