//! What a person can type in line mode.

use noughts_play::wording::sentence;
use noughts_rules::{Cell, CellError, Position};

use crate::wording::check_cell;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Command {
    /// Any text that is no command.
    Cell(String),
    /// A command with the wrong words after it, and how to use it.
    Misused(&'static str),
    Undo(usize),
    Redo(usize),
    Switch,
    Hint,
    Analyze,
    Review,
    Retry,
    Board,
    Moves,
    Save(String),
    Load(String),
    Scores,
    ResetScores,
    Progress,
    ResetProgress,
    Restart,
    Resign,
    Draw,
    /// Accept an offer, or else decline or withdraw it.
    Answer(bool),
    /// Play on from just before the move of this number.
    From(usize),
    Clock,
    /// Play the machine while waiting for someone.
    Machine,
    Next,
    Help,
    Quit,
    Yes,
    No,
}

impl Command {
    pub(super) fn parse(line: &str) -> Command {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let rest = rest.trim();
        let counted = |command: fn(usize) -> Command| {
            let usage = "Give a number from 1, as in: undo 2, or redo 2";
            count(rest).map_or(Command::Misused(usage), command)
        };
        match (word.to_lowercase().as_str(), rest) {
            ("undo", _) => counted(Command::Undo),
            ("redo", _) => counted(Command::Redo),
            ("save" | "load", "") => Command::Misused("Name a file, as in: save game.sgf"),
            ("save", file) => Command::Save(file.into()),
            ("load", file) => Command::Load(file.into()),
            ("scores", word) if word.eq_ignore_ascii_case("reset") => Command::ResetScores,
            ("scores" | "score", "") => Command::Scores,
            ("progress", word) if word.eq_ignore_ascii_case("reset") => Command::ResetProgress,
            ("progress", "") => Command::Progress,
            ("switch", "") => Command::Switch,
            ("hint", "") => Command::Hint,
            ("analyze" | "analyse", "") => Command::Analyze,
            ("review", "") => Command::Review,
            ("retry", "") => Command::Retry,
            ("board", "") => Command::Board,
            ("moves", "") => Command::Moves,
            ("restart", "") => Command::Restart,
            ("resign", "") => Command::Resign,
            ("draw", "") => Command::Draw,
            ("accept", "") => Command::Answer(true),
            ("decline" | "withdraw", "") => Command::Answer(false),
            ("from", _) => match count(rest).filter(|_| !rest.is_empty()) {
                Some(number) => Command::From(number),
                None => Command::Misused("Give the number of a move, as in: from 3"),
            },
            ("clock" | "clocks", "") => Command::Clock,
            ("machine", "") => Command::Machine,
            ("next", "") => Command::Next,
            ("help" | "?", "") => Command::Help,
            ("quit" | "exit" | "q", "") => Command::Quit,
            ("yes" | "y", "") => Command::Yes,
            ("no" | "n", "") => Command::No,
            _ => Command::Cell(line.into()),
        }
    }
}

/// No number is 1, and one too large to hold is as many as there are.
fn count(text: &str) -> Option<usize> {
    let digits = text.bytes().all(|byte| byte.is_ascii_digit());
    let number = if text.is_empty() { 1 } else { text.parse().unwrap_or(usize::MAX) };
    (digits && number > 0).then_some(number)
}

/// The allowed cell that `text` names, or else what to tell the person.
pub(super) fn empty_cell(position: &Position, text: &str) -> Result<Cell, String> {
    let shape = position.shape();
    match shape.parse_cell(text) {
        Ok(cell) => check_cell(position, cell),
        Err(error @ CellError::OffBoard { .. }) => Err(sentence(format_args!("Position {error}"))),
        Err(_) => Err(not_a_cell(position)),
    }
}

pub(super) fn not_a_cell(position: &Position) -> String {
    let shape = position.shape();
    let kind = if shape.is_numbered() { "a number" } else { "a letter and a number" };
    let example = shape.cell_name(position.legal_moves().next().unwrap_or(shape.centre()));
    format!("That is not a cell. Type {kind} such as {example}, or help.")
}
