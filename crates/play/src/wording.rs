//! The words that every interface shares, and that need no game in progress.

use std::fmt::Display;
use std::time::Duration;

use noughts_rules::record::Termination;
use noughts_rules::{
    Cell, Choice, Mark, MoveError, Opening, Outcome, Position, Rule, RuleKind, Shape, TimeControl,
    Variant,
};

use crate::presets;

/// What is said while a seat is open.
pub const WAITING: &str = "Waiting for a player";
/// What is said once the game can only be drawn.
pub const NO_LINE_LEFT: &str = "Neither side can make a line now.";

/// `Tic-tac-toe`, or `9×7` for a board with no name.
pub fn board_title(shape: Shape) -> String {
    presets::board_name(shape).map_or_else(|| size(shape), str::to_owned)
}

/// `9×7`.
pub fn size(shape: Shape) -> String {
    format!("{}×{}", shape.width(), shape.height())
}

/// `Tic-tac-toe`, `Gomoku (exact)` or `9×9, 5 in a row`.
pub fn game_name(Variant { shape, rule, opening, .. }: Variant) -> String {
    let unnamed = || format!("{}, {} in a row", size(shape), shape.k());
    let name = presets::board_name(shape).map_or_else(unnamed, str::to_owned);
    let rule = (rule != Rule::default()).then(|| rule.to_string());
    let opening = (opening != Opening::default()).then(|| opening.to_string());
    let unusual: Vec<String> = rule.into_iter().chain(opening).collect();
    if unusual.is_empty() { name } else { format!("{name} ({})", unusual.join(", ")) }
}

/// What wins: `3 in a row`, or `exactly 5 in a row`.
pub fn winning_run(variant: Variant) -> String {
    let k = variant.shape.k();
    match variant.rule.kind() {
        RuleKind::Freestyle => format!("{k} in a row"),
        RuleKind::Exact => format!("exactly {k} in a row"),
        RuleKind::Renju => format!("{k} in a row under renju"),
        RuleKind::Caro => format!("exactly {k} in a row with an open end"),
    }
}

/// What sets a rule apart, for someone who is choosing one.
pub fn rule_summary(rule: Rule) -> &'static str {
    match rule.kind() {
        RuleKind::Freestyle => "A longer line wins too.",
        RuleKind::Exact => "A line that is too long does not win.",
        RuleKind::Renju => "X may not make six, two fours or two open threes.",
        RuleKind::Caro => "A line that is too long, or blocked at both ends, does not win.",
    }
}

/// What sets an opening apart, for someone who is choosing one.
pub fn opening_summary(opening: Opening) -> &'static str {
    match opening {
        Opening::Free => "X starts anywhere.",
        Opening::Swap2 => "One player places three marks, and the other picks a side.",
    }
}

/// The words on the button for `choice`.
pub fn choice_label(choice: Choice) -> &'static str {
    match choice {
        Choice::Take(Mark::X) => "Play X",
        Choice::Take(Mark::O) => "Play O",
        Choice::PlaceTwo => "Place two more",
    }
}

/// Why `cell` is forbidden, if it is, with the cells of each line that is to blame.
pub fn foul(position: &Position, cell: Cell) -> Option<String> {
    let (foul, lines) = position.foul(cell)?;
    let lines: Vec<_> = lines.into_iter().map(|line| cell_list(position.shape(), line)).collect();
    Some(format!("{} ({}).", MoveError::Forbidden(cell, foul), lines.join("; ")))
}

/// What wins, as a sentence.
pub fn goal(variant: Variant) -> String {
    format!("Get {}: across, down or diagonally.", winning_run(variant))
}

/// `Ada wins`, `Ada wins on time` or `It's a draw`, with no full stop. `name` names the winner.
pub fn result<N: Display>(
    outcome: Outcome,
    ending: Termination,
    name: impl FnOnce(Mark) -> N,
) -> String {
    let cause = match ending {
        Termination::Resignation => " by resignation",
        Termination::Time => " on time",
        Termination::Agreement => " by agreement",
        Termination::Forfeit => " by forfeit",
        _ => "",
    };
    match outcome {
        Outcome::Win(winner) => format!("{} wins{cause}", name(winner)),
        Outcome::Draw => format!("It's a draw{cause}"),
    }
}

/// `Blitz (5m+3s)`, or `2m+0s` for a clock with no name.
pub fn clock_name(control: TimeControl) -> String {
    let preset = presets::clocks().find(|&(_, preset)| preset == control);
    preset.map_or_else(|| control.to_string(), |(name, _)| format!("{name} ({control})"))
}

/// A clock's face: `1:02:03`, `4:59`, and `0:09.4` in the last ten seconds. It is rounded up, so
/// it shows zero only when the flag has fallen.
pub fn time_left(left: Duration) -> String {
    let tenths = left.as_millis().div_ceil(100);
    match tenths.div_ceil(10) {
        _ if tenths < 100 => format!("0:0{}.{}", tenths / 10, tenths % 10),
        seconds @ ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        seconds => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}

/// `1 move` or `2 moves`.
pub fn count(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// `1, 5, 9`.
pub fn cell_list(shape: Shape, cells: impl IntoIterator<Item = Cell>) -> String {
    cells.into_iter().map(|cell| shape.cell_name(cell)).collect::<Vec<_>>().join(", ")
}

/// An error's words as a sentence, with a capital and a full stop.
pub fn sentence(words: impl Display) -> String {
    let mut text = words.to_string();
    // A cell's name, such as b2, keeps its small letter.
    if text.as_bytes().get(1).is_some_and(|second| !second.is_ascii_digit())
        && let Some(first) = text.get_mut(..1)
    {
        first.make_ascii_uppercase();
    }
    if text.ends_with(['.', '?', '!']) { text } else { text + "." }
}
