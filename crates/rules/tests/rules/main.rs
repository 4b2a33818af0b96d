//! The rules, through the crate's public interface.

mod club_rules;
mod counts;
mod history;
mod notation;
mod records;
mod set_ups;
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
    let rule = Rule::ALL[rng.usize(..Rule::ALL.len())];
    let mut game = Game::new(shape.parse().expect("a valid game"), rule);
    while let Some(cell) = rng.choice(game.position().legal_moves().collect::<Vec<_>>()) {
        game.play(cell).expect("a legal move");
    }
    game
}
