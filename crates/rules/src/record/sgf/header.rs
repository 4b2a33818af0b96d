//! The properties that describe a whole game.

use std::time::Duration;

use super::AGREEMENT;
use crate::record::reader::Reader;
use crate::record::tree::{point, written};
use crate::record::{Clocks, Ending, Note, Record, RecordError, Termination, Tree};
use crate::text::{excerpt, parse_number};
use crate::{Mark, Outcome, PlayerName, Rule, Shape, Swap2, TimeControl, Variant, printable};

/// The properties that count as ours only beside `NV`.
const OUR_TERMS: [&str; 6] = ["NP", "NC", "NL", "NE", "NO", "NS"];

/// Settles which game a tree that was just parsed is of, and makes its root say so.
pub(super) fn settle(tree: &mut Tree, reader: &mut Reader) -> Result<(), RecordError> {
    let header = Header(tree);
    let (shape, stated) = (header.shape(reader)?, header.rule(reader));
    tree.variant = Variant::new(shape, reader.rule(stated)).checked()?;
    let is_foreign = OUR_TERMS.iter().any(|name| tree.holder(name).is_some());
    let (root, preamble) = (tree.root(), super::preamble(tree.variant));
    let mut opening = Vec::new();
    for (name, value) in preamble.clone() {
        let is_stale = match name {
            "CA" => true,
            "SZ" => tree.info(name).is_none(),
            "NK" => tree.info(name).and_then(|k| parse_number(&k)) != Some(shape.k()),
            "RU" => stated.unwrap_or_default() != tree.variant.rule,
            _ => false,
        };
        match tree.holder(name) {
            None if name == "NV" && is_foreign => {}
            Some(_) if !is_stale => {
                opening.extend(tree.values(root, name).map(|it| (name, it.into())))
            }
            Some(node) if node != root => tree.set_values(node, name, &[value]),
            _ => opening.push((name, value)),
        }
    }
    let others = tree.properties(root).filter(|it| preamble.iter().all(|first| first.0 != it.0));
    let source = written(opening) + &written(others);
    tree.set_source(root, &source);
    tree.commit();
    Ok(())
}

/// Adds the names to the record of one line of `tree`, and how it went if it is the whole game.
pub(in crate::record) fn describe_line(tree: &Tree, record: &mut Record, is_whole: bool) {
    let header = Header(tree);
    record.names = ["PB", "PW"].map(|name| PlayerName::lossy(&header.text(name)?));
    record.comment = header.text("GC").map(|comment| printable(&comment));
    if is_whole && record.termination().is_none() {
        record.ending = header.text("RE").and_then(|result| ending(&result));
    }
}

/// Adds all that is not a move to a record whose cursor is at the end of its main line.
pub(super) fn describe(tree: &Tree, record: &mut Record) {
    describe_line(tree, record, true);
    if tree.holder("NV").is_some() {
        Header(tree).describe_in_our_terms(record);
    }
}

struct Header<'a>(&'a Tree);

impl Header<'_> {
    /// A property as one line of text, unless it is missing or blank.
    fn text(&self, name: &str) -> Option<String> {
        Some(self.0.info(name)?.replace(|c: char| c.is_ascii_whitespace(), " "))
    }

    fn shape(&self, reader: &mut Reader) -> Result<Shape, RecordError> {
        let number = |text: &str, meaning| {
            let malformed = || RecordError::Value { text: excerpt(text), meaning };
            parse_number(text.trim()).ok_or_else(malformed)
        };
        let k = self.text("NK").map(|k| number(&k, "a number in a row (NK)")).transpose()?;
        let Some(size) = self.text("SZ") else {
            let side = if self.needs_go_board() { 19 } else { 15 };
            return Ok(reader.sizeless(Shape::new(side, side, k.unwrap_or(5))?, false));
        };
        let (width, height) = size.split_once([':', 'x']).unwrap_or((&size, &size));
        let meaning = "a board size (SZ)";
        reader.sized((number(width, meaning)?, number(height, meaning)?), k)
    }

    /// Whether a stone lies outside 15×15.
    fn needs_go_board(&self) -> bool {
        let tree = self.0;
        let stones = |node| {
            let placed = tree.properties(node).filter(|it| matches!(it.0, "AB" | "AW"));
            let placed = placed.flat_map(|(_, value)| value.split(':').filter_map(point));
            placed.chain(tree.turn(node).and_then(|turn| turn.1))
        };
        tree.preorder()
            .flat_map(stones)
            .any(|cell| (15..19).contains(&cell.column().max(cell.row())))
    }

    /// Referees write the rule as the number that the Gomocup protocol gives it.
    fn rule(&self, reader: &mut Reader) -> Option<Rule> {
        let text = self.text("RU")?;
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

    fn describe_in_our_terms(&self, record: &mut Record) {
        if self.text("NE").as_deref() == Some(AGREEMENT) {
            record.ending =
                record.ending.and_then(|it| Termination::Agreement.ending(it.outcome()));
        }
        record.clocks = self.clocks();
        if let Some(ply) = self.text("NP").and_then(|ply| parse_number(&ply)) {
            record.game.go_to(ply);
        }
        if let Some(opening) = self.text("NO").and_then(|opening| opening.parse().ok())
            && !record.game.is_set_up()
        {
            record.game.set_opening(opening);
            let stated = self.text("NS").unwrap_or_default();
            let (marks, opener) = stated.split_once(':').unwrap_or_default();
            record.set_swap2(Swap2 { two_more: marks == "5", opener: opener.parse().ok() });
        }
    }

    fn clocks(&self) -> Option<Clocks> {
        let full = Clocks::from(self.text("NC")?.parse::<TimeControl>().ok()?);
        let millis = |text: &str| text.trim().parse().ok().map(Duration::from_millis);
        let left = self.text("NL").and_then(|left| {
            let (x, o) = left.split_once(':')?;
            Some([millis(x)?, millis(o)?])
        });
        Some(Clocks { left: left.unwrap_or(full.left), ..full })
    }
}

pub(in crate::record) fn ending(result: &str) -> Option<Ending> {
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
