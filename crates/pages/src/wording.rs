//! The words that several pages share.

use noughts_api::{Seat, State, Timestamp};
use noughts_rules::{Mark, Rule, Shape, Status};

const PRESETS: [(&str, &str); 4] =
    [("3,3,3", "Tic-tac-toe"), ("4,4,4", "4×4"), ("7,6,4", "Four in a row"), ("15,15,5", "Gomoku")];

/// The boards that are offered by name.
pub(crate) fn presets() -> impl Iterator<Item = Shape> {
    PRESETS.into_iter().flat_map(|(shape, _)| shape.parse())
}

/// `Tic-tac-toe`, or `9×7` for a board with no name.
pub(crate) fn title(shape: Shape) -> String {
    match presets().zip(PRESETS).find(|&(preset, _)| preset == shape) {
        Some((_, (_, name))) => name.to_owned(),
        None => format!("{}×{}", shape.width(), shape.height()),
    }
}

/// What wins: `exactly 5 in a row`.
pub(crate) fn goal(shape: Shape, rule: Rule) -> String {
    let exactly = if rule == Rule::Exact { "exactly " } else { "" };
    format!("{exactly}{} in a row wins", shape.k())
}

/// Who plays `mark`. Two machines are told apart by their marks.
pub(crate) fn player(state: &State, mark: Mark) -> String {
    match (state.seat(mark), state.seat(mark.other())) {
        (Some(Seat::Person(name)), _) => name.to_string(),
        (Some(Seat::Machine(_)), Some(Seat::Machine(_))) => format!("Machine {mark}"),
        (Some(Seat::Machine(_)), _) => "The machine".to_owned(),
        (None, _) => "Open seat".to_owned(),
    }
}

/// Where a game stands: `Turn for Ada`, `Ada wins`.
pub(crate) fn status(state: &State) -> String {
    let mover = Mark::after(state.moves.len());
    match (state.status, state.seat(mover)) {
        (Status::Won(winner), _) if state.resigned.is_some() => {
            format!("{} wins by resignation", player(state, winner))
        }
        (Status::Won(winner), _) => format!("{} wins", player(state, winner)),
        (Status::Draw, _) => "It's a draw".to_owned(),
        (Status::Playing, Some(Seat::Person(name))) => format!("Turn for {name}"),
        (Status::Playing, Some(Seat::Machine(_))) => "The machine is thinking…".to_owned(),
        (Status::Playing, None) => WAITING.to_owned(),
    }
}

pub(crate) const WAITING: &str = "Waiting for a player";

/// Makes a sentence of an error's message.
pub(crate) fn sentence(message: impl ToString) -> String {
    let mut text = message.to_string();
    // A cell's name, such as b2, keeps its small letter.
    if text.as_bytes().get(1).is_some_and(|second| !second.is_ascii_digit())
        && let Some(first) = text.get_mut(..1)
    {
        first.make_ascii_uppercase();
    }
    if text.ends_with(['.', '?', '!']) { text } else { text + "." }
}

/// `1 draw`, `2 draws`.
pub(crate) fn count(number: impl ToString, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// `2026-03-01 09:30 UTC`. The script turns it into local time.
pub(crate) fn moment(time: Timestamp) -> String {
    let to_the_minute: String = time.to_string().chars().take("2026-03-01T09:30".len()).collect();
    to_the_minute.replace('T', " ") + " UTC"
}

/// `just now`, `5 min ago`, `3 days ago`.
pub(crate) fn age(since: Timestamp, now: Timestamp) -> String {
    const HOUR: i64 = 60;
    const DAY: i64 = 24 * HOUR;
    match (now.unix_millis() - since.unix_millis()) / 60_000 {
        ..=0 => "just now".to_owned(),
        minutes @ ..HOUR => format!("{minutes} min ago"),
        minutes @ ..DAY => format!("{} h ago", minutes / HOUR),
        minutes => count(minutes / DAY, "day") + " ago",
    }
}
