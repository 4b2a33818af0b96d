//! The properties that describe a whole game.

use std::time::Duration;

use super::AGREEMENT;
use super::replay::point;
use super::syntax::Collection;
use crate::record::reader::Reader;
use crate::record::{Clocks, Ending, Note, Record, RecordError, Termination};
use crate::text::{excerpt, parse_number};
use crate::{Mark, Outcome, PlayerName, Rule, Shape, Swap2, TimeControl, printable};

/// Looks properties up along a game's main line, since not every program keeps them in the root.
pub(super) struct Header<'a> {
    collection: &'a Collection<'a>,
    root: usize,
}

impl<'a> Header<'a> {
    pub(super) fn new(collection: &'a Collection<'a>, root: usize) -> Header<'a> {
        Header { collection, root }
    }

    fn value(&self, name: &[u8]) -> Option<&'a [u8]> {
        let mut properties = self.collection.main_line(self.root);
        properties.find(|property| property.name() == name).map(|property| property.value)
    }

    /// A property as one line of text, unless it is missing or blank.
    fn text(&self, name: &[u8]) -> Option<String> {
        let escaped = str::from_utf8(self.value(name)?).ok()?.replace("\r\n", "\n");
        let mut chars = escaped.chars();
        let mut text = String::new();
        while let Some(c) = chars.next() {
            let c = if c == '\\' { chars.next().filter(|&c| c != '\n') } else { Some(c) };
            text.extend(c.map(|c| if c.is_ascii_whitespace() { ' ' } else { c }));
        }
        Some(text.trim().to_owned()).filter(|text| !text.is_empty())
    }

    pub(super) fn shape(&self, reader: &mut Reader) -> Result<Shape, RecordError> {
        let number = |text: &str, meaning| {
            let malformed = || RecordError::Value { text: excerpt(text), meaning };
            parse_number(text.trim()).ok_or_else(malformed)
        };
        let k = self.text(b"NK").map(|k| number(&k, "a number in a row (NK)")).transpose()?;
        let Some(size) = self.text(b"SZ") else {
            let side = if self.needs_go_board() { 19 } else { 15 };
            return Ok(reader.sizeless(Shape::new(side, side, k.unwrap_or(5))?));
        };
        let (width, height) = size.split_once([':', 'x']).unwrap_or((&size, &size));
        let meaning = "a board size (SZ)";
        reader.sized((number(width, meaning)?, number(height, meaning)?), k)
    }

    /// Whether a stone lies outside 15×15.
    fn needs_go_board(&self) -> bool {
        let later = self.collection.games.iter().find(|&&game| game > self.root);
        let end = later.copied().unwrap_or(self.collection.sequences.len());
        let sequences = &self.collection.sequences[self.root..end];
        let properties = sequences.iter().flat_map(|sequence| &sequence.properties);
        properties
            .filter(|property| matches!(property.name(), b"B" | b"W" | b"AB" | b"AW"))
            .flat_map(|property| property.value.split(|&byte| byte == b':').filter_map(point))
            .any(|cell| (15..19).contains(&cell.column().max(cell.row())))
    }

    /// Referees write the rule as the number that the Gomocup protocol gives it.
    pub(super) fn rule(&self, reader: &mut Reader) -> Option<Rule> {
        let text = self.text(b"RU")?;
        if let Some(rule) =
            text.parse().ok().or_else(|| Rule::from_gomocup_number(text.parse().ok()?))
        {
            return Some(rule);
        }
        match text.to_lowercase().as_str() {
            "free-style" | "free" | "gomoku" => Some(Rule::Freestyle),
            "standard" => Some(Rule::Exact),
            // Programs for Go write the rules of Go whatever is played.
            "japanese" | "chinese" | "korean" | "aga" | "nz" | "goe" | "jp" | "cn" => None,
            _ => {
                let is_used = reader.options.rule.is_none();
                reader.notes.extend(is_used.then(|| Note::UnknownRule(excerpt(&text))));
                None
            }
        }
    }

    /// Adds all that is not a move to a record whose cursor is at the end of its main line.
    pub(super) fn describe(&self, record: &mut Record) {
        record.names = [b"PB", b"PW"].map(|name| PlayerName::lossy(&self.text(name)?));
        record.comment = self.text(b"GC").map(|comment| printable(&comment));
        if record.termination().is_none() {
            record.ending = self.text(b"RE").and_then(|result| ending(&result));
        }
        if self.value(b"NV").is_some() {
            self.describe_in_our_terms(record);
        }
    }

    fn describe_in_our_terms(&self, record: &mut Record) {
        if self.text(b"NE").as_deref() == Some(AGREEMENT) {
            record.ending =
                record.ending.and_then(|it| Termination::Agreement.ending(it.outcome()));
        }
        record.clocks = self.clocks();
        if let Some(ply) = self.text(b"NP").and_then(|ply| parse_number(&ply)) {
            record.game.go_to(ply);
        }
        if let Some(opening) = self.text(b"NO").and_then(|opening| opening.parse().ok()) {
            record.game.set_opening(opening);
            let stated = self.text(b"NS").unwrap_or_default();
            let (marks, opener) = stated.split_once(':').unwrap_or_default();
            record.set_swap2(Swap2 { two_more: marks == "5", opener: opener.parse().ok() });
        }
    }

    fn clocks(&self) -> Option<Clocks> {
        let full = Clocks::from(self.text(b"NC")?.parse::<TimeControl>().ok()?);
        let millis = |text: &str| text.trim().parse().ok().map(Duration::from_millis);
        let left = self.text(b"NL").and_then(|left| {
            let (x, o) = left.split_once(':')?;
            Some([millis(x)?, millis(o)?])
        });
        Some(Clocks { left: left.unwrap_or(full.left), ..full })
    }
}

fn ending(result: &str) -> Option<Ending> {
    let result = result.to_lowercase();
    let (winner, cause) = match result.split_once('+') {
        Some(("b", cause)) => (Mark::X, cause),
        Some(("w", cause)) => (Mark::O, cause),
        // Chinese servers write "Black wins", "White wins" and "draw" in words.
        _ if result == "黑胜" => (Mark::X, ""),
        _ if result == "白胜" => (Mark::O, ""),
        _ => {
            return matches!(&*result, "0" | "draw" | "和棋")
                .then_some(Ending::Declared(Outcome::Draw));
        }
    };
    Some(match cause {
        "r" | "resign" => Ending::Resigned(winner.other()),
        "t" | "time" => Ending::TimedOut(winner.other()),
        "f" | "forfeit" => Ending::Forfeited(winner.other()),
        _ => Ending::Declared(Outcome::Win(winner)),
    })
}
