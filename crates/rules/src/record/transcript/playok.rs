//! The records of PlayOK, whose gomoku is exactly five in a row.
//!
//! ```text
//! [Black "one"]
//! [GameType "61,15"]                      the kind of game, and the board's side
//!
//! 1. h8 i9 2. j10 white 3. -- g7 1-0      white, black and -- record a swap
//! ```
//!
//! The tags and the score go by seat. The seats take turns at every word, those of a swap too, so
//! the seat called Black may end up playing O.

use super::{Transcript, colour};
use crate::Mark;
use crate::move_list::words;
use crate::record::RecordError;
use crate::record::psq::lines;

const KIND: &str = "GameType";

pub(in crate::record) fn recognises(text: &str) -> bool {
    lines(text).map_while(tag).any(|(name, value)| name == KIND && value.starts_with("61"))
}

pub(in crate::record) fn to_sgf(text: &str) -> Result<String, RecordError> {
    let (mut sgf, mut lines) = (String::new(), lines(text).peekable());
    while lines.peek().is_some() {
        let mut transcript = Transcript::on_board("15");
        transcript.state("RU", "exact");
        let (mut names, mut result) = ([""; 2], None);
        while let Some((name, value)) = lines.next_if(|line| tag(line).is_some()).and_then(tag) {
            match name {
                "Black" => names[0] = value,
                "White" => names[1] = value,
                "Event" => transcript.state("EV", value),
                "Date" => transcript.state("DT", &value.replace('.', "-")),
                "Result" => result = Some(value),
                KIND => transcript.info[0].1 = value.split(',').nth(1).unwrap_or("15").into(),
                _ => {}
            }
        }
        // The words that are no moves: all so far, and those before the last move.
        let (mut skips, mut shift) = (0, 0);
        while let Some(line) = lines.next_if(|line| tag(line).is_none()) {
            for word in words(line) {
                match word {
                    "white" | "black" | "--" => skips += 1,
                    "1-0" | "0-1" | "1/2-1/2" | "*" => result = Some(word),
                    _ => transcript.play(None, word).map(|()| shift = skips)?,
                }
            }
        }
        let colours = [0, 1].map(|seat| colour(Mark::after(seat + shift)));
        transcript.state("PB", names[shift % 2]);
        transcript.state("PW", names[1 - shift % 2]);
        match result {
            Some("1-0") => transcript.state("RE", &format!("{}+", colours[0])),
            Some("0-1") => transcript.state("RE", &format!("{}+", colours[1])),
            Some("1/2-1/2") => transcript.state("RE", "0"),
            _ => {}
        }
        transcript.write(&mut sgf);
    }
    Ok(sgf)
}

fn tag(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.strip_prefix('[')?.strip_suffix("\"]")?.split_once('"')?;
    Some((name.trim(), value))
}
