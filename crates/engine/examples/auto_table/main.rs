//! Lets scripted players meet level `auto`, and prints a Markdown table of their scores.
//!
//! ```text
//! cargo run --release -p noughts-engine --example auto_table
//! cargo run --release -p noughts-engine --example auto_table -- 7,6,4
//! ```

mod scripted;

use std::error::Error;

use noughts_rules::{Rule, Variant};
use scripted::PLAYERS;

/// How many newcomers of each kind there are, and how many of each one's games are scored.
const NEWCOMERS: u64 = 20;
const GAMES: usize = 40;

fn main() -> Result<(), Box<dyn Error>> {
    let mut games: Vec<String> = std::env::args().skip(1).collect();
    if games.is_empty() {
        games.extend(["3,3,3", "5,5,4", "gomoku"].map(String::from));
    }
    println!("| game | player | mean score | least | most | mean strength |");
    println!("| --- | --- | ---: | ---: | ---: | ---: |");
    for game in games {
        let variant = Variant::new(game.parse()?, Rule::Freestyle);
        for player in PLAYERS {
            let (mut scores, strengths): (Vec<f32>, Vec<f32>) =
                (0..NEWCOMERS).map(|seed| player.meet_auto(variant, GAMES, seed)).unzip();
            scores.sort_by(f32::total_cmp);
            let mean = |values: &[f32]| values.iter().sum::<f32>() / values.len() as f32;
            let (name, least, most) = (player.name, scores[0], scores[scores.len() - 1]);
            let (score, strength) = (mean(&scores), mean(&strengths));
            println!(
                "| {game} | {name} | {score:.0}% | {least:.0}% | {most:.0}% | {strength:.0} |"
            );
        }
    }
    Ok(())
}
