//! Writing in a format that may not hold everything.

use std::collections::BTreeSet;
use std::fmt;

use super::{Format, MAX_BYTES, NodeId, ReadOptions, Record, Tree, read, renlib, sgf};
use crate::{Rule, Shape};

/// A file that is ready to be written, and what it lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Export {
    /// The file.
    pub bytes: Vec<u8>,
    /// What to tell its owner first. SGF drops nothing.
    pub dropped: Vec<Loss>,
}

/// Something that a format has no place for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Loss {
    /// Every move but those of one line.
    Variations,
    /// The lines that follow a set-up other than the first.
    LaterSetUps,
    /// The comments.
    Comments,
    /// Which moves are good or bad.
    Judgements,
    /// The labels on cells.
    Labels,
    /// Who played.
    Names,
    /// How the game ended, where the board does not show it.
    Result,
    /// The event, the date, the clocks and the like.
    Information,
    /// The SGF properties of these names, which mean nothing here.
    Properties(Vec<String>),
    /// That the first marks are a set-up. They become moves, in an invented order.
    SetUp,
    /// The size, k or the rule, which must be given to read the file.
    Game(Shape, Rule),
}

/// Why a format cannot hold a game at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// It is only ever read.
    #[error("that format is only read; write SGF, psq, RenLib or a list of moves")]
    ReadOnly,
    /// No moves lead to the set-up.
    #[error("this format holds only moves, and no moves lead to this set-up; write SGF")]
    SetUp,
    /// The board is larger than RenLib's.
    #[error("a RenLib board is 15 by 15, and this one is larger; write SGF")]
    Board,
}

impl Export {
    /// Whether the file is larger than [`MAX_BYTES`], so that it cannot be read here again.
    pub fn is_too_large(&self) -> bool {
        self.bytes.len() > MAX_BYTES
    }

    /// What is dropped, as in `the comments and the labels`.
    pub fn dropped_in_words(&self) -> Option<String> {
        let words: Vec<String> = self.dropped.iter().map(Loss::to_string).collect();
        Some(match words.split_last()? {
            (only, []) => only.clone(),
            (last, others) => format!("{} and {last}", others.join(", ")),
        })
    }
}

impl Tree {
    /// The tree in `format`. One that holds a single line gets the moves that lead to `node`.
    pub fn export(&self, format: Format, node: NodeId) -> Result<Export, ExportError> {
        export(self, format, &self.record(node))
    }
}

impl Record {
    /// The record in `format`, with all else that its game had in the file that it was read from.
    pub fn export(&self, format: Format) -> Result<Export, ExportError> {
        export(&sgf::compose(self), format, self)
    }
}

fn export(tree: &Tree, format: Format, line: &Record) -> Result<Export, ExportError> {
    let (bytes, mut dropped) = match format {
        Format::Sgf => return Ok(Export { bytes: tree.to_sgf().into(), dropped: Vec::new() }),
        Format::RenLib => renlib::write(tree)?,
        Format::Psq | Format::Moves if line.game.is_set_up() => return Err(ExportError::SetUp),
        Format::Psq => one_line(tree, line, line.to_psq()),
        Format::Moves => one_line(tree, line, line.to_move_list()),
        _ => return Err(ExportError::ReadOnly),
    };
    let mut unknown = BTreeSet::new();
    for (name, _) in tree.preorder().flat_map(|node| tree.properties(node)) {
        match name {
            "FF" | "GM" | "CA" | "AP" | "NV" | "SZ" | "NK" | "RU" | "NP" => {}
            // Each writer has looked after these.
            "AB" | "AW" | "AE" | "PL" | "PB" | "PW" | "RE" => {}
            _ => match annotation(name) {
                Some(_) if format == Format::RenLib => {}
                Some(loss) => drop(dropped.insert(loss)),
                None if is_information(name) => drop(dropped.insert(Loss::Information)),
                None => drop(unknown.insert(name)),
            },
        }
    }
    let unknown: Vec<String> = unknown.into_iter().map(String::from).collect();
    dropped.extend((!unknown.is_empty()).then_some(Loss::Properties(unknown)));
    Ok(Export { bytes, dropped: dropped.into_iter().collect() })
}

/// What kind of annotation a property is, if any.
pub(super) fn annotation(name: &str) -> Option<Loss> {
    match name {
        "C" => Some(Loss::Comments),
        "TE" | "BM" | "IT" | "DO" => Some(Loss::Judgements),
        "LB" | "TR" | "SQ" | "CR" | "MA" => Some(Loss::Labels),
        _ => None,
    }
}

fn is_information(name: &str) -> bool {
    Tree::INFO.contains(&name) || matches!(name, "NC" | "NL" | "NE" | "NO" | "NS" | "BL" | "WL")
}

/// Finds what `text` lacks by reading it back.
fn one_line(tree: &Tree, line: &Record, text: String) -> (Vec<u8>, BTreeSet<Loss>) {
    let (shape, rule) = (line.game.shape(), line.game.rule());
    let reread = |options| read(text.as_bytes(), options).ok().map(|loaded| loaded.record);
    let unaided = reread(ReadOptions::default()).map(|it| (it.game.shape(), it.game.rule()));
    let back = reread(ReadOptions { shape: Some(shape), rule: Some(rule), ..Default::default() });
    let outcome = |record: &Record| record.ending.map(|ending| ending.outcome());
    let moves = tree.preorder().filter(|&node| tree.played(node).is_some());
    let losses = [
        (moves.count() > line.game.ply().saturating_sub(line.setup), Loss::Variations),
        (back.as_ref().is_none_or(|back| back.names != line.names), Loss::Names),
        (back.as_ref().and_then(outcome) != outcome(line), Loss::Result),
        (line.setup > 0, Loss::SetUp),
        (unaided != Some((shape, rule)), Loss::Game(shape, rule)),
    ];
    (
        text.into(),
        losses.into_iter().filter_map(|(is_lost, loss)| is_lost.then_some(loss)).collect(),
    )
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NAMED: usize = 6;
        match self {
            Loss::Variations => f.write_str("the variations"),
            Loss::LaterSetUps => f.write_str("the lines after a later set-up"),
            Loss::Comments => f.write_str("the comments"),
            Loss::Judgements => f.write_str("the judgements of moves"),
            Loss::Labels => f.write_str("the labels"),
            Loss::Names => f.write_str("the names"),
            Loss::Result => f.write_str("the result"),
            Loss::Information => f.write_str("the game information"),
            Loss::Properties(names) => {
                let more = if names.len() > NAMED { " ..." } else { "" };
                let named = names[..names.len().min(NAMED)].join(" ");
                write!(f, "other properties ({}{more})", crate::text::excerpt(&named))
            }
            Loss::SetUp => f.write_str("the set-up (its marks become moves, in an invented order)"),
            Loss::Game(shape, rule) => {
                write!(f, "the kind of game (read it with --game {shape} --rule {rule})")
            }
        }
    }
}
