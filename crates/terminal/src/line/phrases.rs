//! The words that games and puzzles share in line mode.

use std::io;

use noughts_play::wording::{cell_list, choice_label, game_name, goal};
use noughts_rules::{Choice, Game, Mark, Shape, Variant};

use super::console::Console;
use crate::diagram::diagram;

pub(super) fn name_in_ascii(variant: Variant) -> String {
    game_name(variant).replace('×', "x")
}

/// Names the game, and shows how its cells are named.
pub(super) fn welcome(console: &Console, variant: Variant) -> io::Result<()> {
    console.say(format_args!("Welcome to {}!", name_in_ascii(variant)))?;
    console.say(goal(variant))?;
    guide(console, variant.shape)
}

pub(super) fn guide(console: &Console, shape: Shape) -> io::Result<()> {
    if shape.is_numbered() {
        let numbers = diagram(shape, |cell| shape.cell_name(cell));
        console.say(format_args!("Type the number of a cell to take it:\n\n{numbers}"))
    } else {
        let centre = shape.centre();
        console.say(format_args!("Type a column's letter and a row's number, such as {centre}."))
    }
}

pub(super) fn move_prompt(shape: Shape, mark: Mark) -> String {
    let ends = [0, shape.area() - 1].into_iter().flat_map(|index| shape.cell_at(index));
    let ends: Vec<String> = ends.map(|cell| shape.cell_name(cell)).collect();
    format!("Player '{mark}', enter your move ({}): ", ends.join("-"))
}

/// `Ada, choose (x = Play X, o = Play O): `.
pub(super) fn choice_prompt(name: &str, choices: &[Choice]) -> String {
    let option = |&choice: &Choice| format!("{choice} = {}", choice_label(choice));
    format!("{name}, choose ({}): ", choices.iter().map(option).collect::<Vec<_>>().join(", "))
}

pub(super) fn moves_so_far(game: &Game) -> String {
    match game.moves() {
        [] => "No moves yet.".into(),
        moves => format!("Moves: {}.", cell_list(game.shape(), moves.iter().copied())),
    }
}
