//! Line mode: plain text in and out, for scripts, screen readers and any terminal.

mod coach;
mod command;
mod console;
mod local;
mod online;
mod puzzle;

use std::io;

use noughts_rules::{Game, Mark, Position, Shape};

pub use local::play;
pub use online::join;
pub use puzzle::{PuzzlesError, solve};

use crate::diagram;
use crate::session::Score;
use crate::wording::{cell_list, game_name, goal};
use console::Console;

/// Names the game, and shows how its cells are named.
fn welcome(console: &Console, position: &Position) -> io::Result<()> {
    let (shape, rule) = (position.shape(), position.rule());
    console.say(format_args!("Welcome to {}!", game_name(shape, rule).replace('×', "x")))?;
    console.say(goal(shape, rule))?;
    guide(console, shape)
}

fn guide(console: &Console, shape: Shape) -> io::Result<()> {
    if shape.is_numbered() {
        let numbers = diagram(shape, |cell| shape.cell_name(cell));
        console.say(format_args!("Type the number of a cell to take it:\n\n{numbers}"))
    } else {
        let centre = shape.centre();
        console.say(format_args!("Type a column's letter and a row's number, such as {centre}."))
    }
}

fn move_prompt(shape: Shape, mark: Mark) -> String {
    let ends = [0, shape.area() - 1].into_iter().flat_map(|index| shape.cell_at(index));
    let ends: Vec<String> = ends.map(|cell| shape.cell_name(cell)).collect();
    format!("Player '{mark}', enter your move ({}): ", ends.join("-"))
}

/// The last move of `game`, in words.
fn last_move(game: &Game, by_machine: bool) -> String {
    let cell = cell_list(game.shape(), game.last_move());
    if by_machine {
        format!("AI chooses position {cell}")
    } else {
        format!("Player '{}' takes position {cell}", Mark::after(game.ply()).other())
    }
}

fn moves_so_far(game: &Game) -> String {
    match game.moves() {
        [] => "No moves yet.".into(),
        moves => format!("Moves: {}.", cell_list(game.shape(), moves.iter().copied())),
    }
}

fn score_line([x, o]: [String; 2], Score { wins, draws }: Score) -> String {
    format!("Score: X ({x}) {}, O ({o}) {}, draws {draws}", wins[0], wins[1])
}
