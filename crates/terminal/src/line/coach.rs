//! The coach, in lines of text.

use std::io;

use noughts_engine::Limits;
use noughts_engine::coach::{self, Overlay, Review};
use noughts_rules::record::Record;
use noughts_rules::{Position, Swap2Step};

use super::console::Console;

const OVER: &str = "The game is over. Type review to see how it went.";
const WIDTH: usize = 78;

pub(super) fn hint(
    console: &Console,
    position: &Position,
    step: Option<Swap2Step>,
    limits: &Limits,
) -> io::Result<()> {
    let hint = match step {
        Some(step) => coach::swap2_hint(position, step, limits).map(|(_, words)| words),
        None => coach::hint(position, limits).map(|hint| hint.to_string()),
    };
    match hint {
        Some(hint) => console.say(format_args!("Hint: {hint}")),
        None => console.say(OVER),
    }
}

/// The values on the board, and then in words.
pub(super) fn analyze(console: &Console, position: &Position, limits: &Limits) -> io::Result<()> {
    if position.status().is_over() {
        return console.say(OVER);
    }
    console.progress("Analysing...");
    let overlay = coach::overlay(position, limits, |_| {});
    console.progress("");
    let (shape, rating) = (position.shape(), |cell| overlay.get(cell));
    let roomy = 4 * shape.width() + 2 <= WIDTH;
    console.labelled_board(position, |cell| match rating(cell) {
        Some(rating) if roomy => rating.short(),
        Some(rating) => rating.symbol().into(),
        None => ".".into(),
    })?;
    console.say(if roomy { Overlay::LEGEND } else { Overlay::SYMBOL_LEGEND })?;

    let mut groups: Vec<(String, Vec<String>)> = Vec::new();
    for (cell, rating) in &overlay.cells {
        let (words, name) = (rating.to_string(), shape.cell_name(*cell));
        match groups.iter_mut().find(|group| group.0 == words) {
            Some(group) => group.1.push(name),
            None => groups.push((words, vec![name])),
        }
    }
    for (words, cells) in groups {
        match cells.len() {
            ..=9 => console.say(format_args!("{}: {words}", cells.join(", ")))?,
            many => console.say(format_args!("each of {many} cells: {words}"))?,
        }
    }
    console.say(overlay.summary())
}

/// Judges the moves up to the cursor, and returns the ply from which to try again.
pub(super) fn review(
    console: &Console,
    record: &Record,
    limits: &Limits,
) -> io::Result<Option<usize>> {
    let (game, shape) = (&record.game, record.game.shape());
    if game.ply() <= record.unjudged() {
        return console.say(Review::NO_MOVES).map(|()| None);
    }
    let review = coach::review_record(record, limits, |so_far| console.progress(&so_far.status()));
    console.progress("");
    for played in &review.moves {
        let (number, mark, cell) = (played.number, played.mark, shape.cell_name(played.cell));
        let verdict = played.judgement.label();
        console.say(format_args!("{number}. {mark} {cell} ({verdict}). {}", played.comment))?;
    }
    if !shape.is_numbered() {
        console.say(format_args!(
            "\n{}\n{}",
            review.graph(WIDTH, 7).join("\n"),
            Review::GRAPH_LEGEND
        ))?;
    }
    if let Some(number) = review.decisive {
        let mut then = game.clone();
        then.go_to(number);
        console.say(format_args!("\nAfter move {number}:"))?;
        console.board(then.position())?;
    }
    review
        .summary
        .iter()
        .try_for_each(|paragraph| console.say(textwrap::fill(paragraph, WIDTH)))?;
    Ok(review.retry)
}
