//! Proves who wins four in a row on 6×5, then lets `best` show it against `hard`.

use std::error::Error;
use std::time::Duration;

use noughts_engine::solver::{Solver, Value};
use noughts_engine::{Limits, Machine};
use noughts_rules::{Game, Level, Rule, Shape, Status};

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = Game::new(Shape::new(6, 5, 4)?, Rule::Freestyle);
    let limits = Limits::default().with_time(Duration::from_secs(1));

    match Solver::new().solve(game.position(), &limits, |_| ()).value {
        Value::Win(mark, distance) => println!("{mark} wins within {} plies.", distance.at_most()),
        other => println!("No win was proved: {other:?}"),
    }

    let mut players = [Machine::new(Level::Best, 1), Machine::new(Level::Hard, 2)];
    while let Some(mark) = game.position().to_move()
        && let Some(cell) = players[mark.index()].choose(game.position(), &limits)
    {
        println!("{mark} plays {cell}.");
        if let Status::Won(winner) = game.play(cell)? {
            println!("{winner} wins.");
        }
    }
    Ok(())
}
