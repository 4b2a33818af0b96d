//! The words that line mode and the full screen share, beyond those of every interface.

use noughts_engine::Strength;
use noughts_play::LiveGame;
use noughts_play::wording::{count, foul, game_name, result};
use noughts_rules::record::Ending;
use noughts_rules::{Cell, Level, Mark, Position};

/// `cell`, or what to tell a person who may not take it.
pub(crate) fn check_cell(position: &Position, cell: Cell) -> Result<Cell, String> {
    if position.get(cell).is_some() {
        let name = position.shape().cell_name(cell);
        return Err(format!("Cell {name} is already taken. Choose an empty one."));
    }
    foul(position, cell).map_or(Ok(cell), Err)
}

/// Why the game is over, if the board does not show it.
pub(crate) fn cause(live: &LiveGame) -> Option<String> {
    Some(match live.ending()? {
        Ending::Resigned(loser) => format!("{} resigned.", live.name(loser)),
        ending => result(ending.outcome(), live.termination()?, |mark| live.name(mark)) + ".",
    })
}

/// `Tic-tac-toe: Ada v The machine (easy), 3 moves`.
pub(crate) fn describe_game(live: &LiveGame) -> String {
    let (game, [x, o]) = (live.game(), Mark::BOTH.map(|mark| live.full_name(mark)));
    format!("{}: {x} v {o}, {}", game_name(game.variant()), count(game.ply(), "move"))
}

pub(crate) fn climbed(strength: Strength) -> String {
    format!("You are at {strength}.")
}

pub(crate) fn describe_level(level: Level) -> &'static str {
    match level {
        Level::Auto => "The machine matches your skill.",
        Level::Random => "The machine plays anywhere at all.",
        Level::Easy => "A small child can beat the machine.",
        Level::Medium => "The machine wins and blocks, but can be tricked.",
        Level::Hard => "The machine looks ahead, and seldom errs.",
        _ => "The machine plays as well as it can.",
    }
}

pub(crate) const RESET_PROGRESS: &str =
    "Forget the climb against auto, the lessons and the puzzles?";
pub(crate) const PAIRED: &str = "Someone has come to play you.";
/// What stands in a forbidden cell. A cross would pass for X.
pub(crate) const FORBIDDEN: char = '!';
