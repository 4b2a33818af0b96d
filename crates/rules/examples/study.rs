//! Plays a game, takes back the losing move, tries a better one, and writes both lines as SGF.

use std::error::Error;

use noughts_rules::record::{self, ReadOptions, Record};
use noughts_rules::{Game, Rule, Shape};

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = Game::from_moves(Shape::CLASSIC, Rule::Freestyle, "b2 b1 a1 c3 a3 a2 c1")?;
    for line in game.position().winning_lines() {
        let cells: Vec<String> = line.iter().map(ToString::to_string).collect();
        println!("X won along {}.", cells.join(" "));
    }

    game.go_to(1);
    if let Err(refusal) = game.play("b2".parse()?) {
        println!("Refused: {refusal}");
    }
    game.play("a1".parse()?)?;

    let sgf = Record::new(game).to_sgf();
    print!("{sgf}");
    let loaded = record::read(sgf.as_bytes(), ReadOptions::default())?;
    print!("The main line is now {}", loaded.record.to_move_list());
    Ok(())
}
