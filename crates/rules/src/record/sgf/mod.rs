//! The Smart Game Format, which is also how games are saved. Black is X.
//!
//! The standard has no place for some things, so these root properties are our own:
//!
//! | property | holds |
//! | --- | --- |
//! | `NV` | the version of this table: 1, or 2 in a record with any from `NC` on |
//! | `NK` | k, the number in a row that wins |
//! | `NP` | how many moves were on the board, if the game was saved while rewound |
//! | `NC` | the clock, as in `5m+3s` |
//! | `NL` | the milliseconds left to X and to O, as in `287400:300000` |
//! | `NE` | `agreement`, if that is how the game was drawn |
//! | `NO` | the opening, unless it is free |
//! | `NS` | under swap2, how many marks were placed, and the opener's mark once settled: `5:O` |

mod compose;
mod header;
mod parse;
mod replay;
mod syntax;
mod writer;

pub(super) use compose::compose;
pub(super) use header::{describe_line, ending};
pub(super) use replay::{Anchors, MOST_NODES, replay};
pub(super) use syntax::{recognises, stated_charset};
pub(super) use writer::write;

use super::reader::Reader;
use super::{RecordError, Tree};
use crate::{Mark, Variant};
use syntax::{Scanner, next_game};

const AGREEMENT: &str = "agreement";

/// The games of a file. Each is parsed when it is wanted, so that many cost little.
#[derive(Clone, Debug)]
pub(super) struct Games {
    text: String,
    is_legacy: bool,
    /// Where each whole game opens.
    starts: Vec<u32>,
    /// Why the text after them could not be read.
    pub(super) damage: Option<RecordError>,
}

impl Games {
    pub(super) fn find(text: String, is_legacy: bool) -> Games {
        let (mut starts, mut at, mut damage) = (Vec::new(), 0, None);
        while let Some(start) = next_game(text.as_bytes(), at).filter(|_| damage.is_none()) {
            match Scanner::game(&text, start, is_legacy, drop) {
                Ok(end) => {
                    starts.push(start as u32);
                    at = end;
                }
                Err(error) => damage = Some(error),
            }
        }
        Games { text, is_legacy, starts, damage }
    }

    pub(super) fn len(&self) -> usize {
        self.starts.len()
    }

    /// Game `index` as it stands, even if its board is none of ours.
    pub(super) fn parse(&self, index: usize) -> Result<Tree, RecordError> {
        let mut tree = parse::parse(&self.text, self.starts[index] as usize, self.is_legacy)?;
        tree.set_values(tree.holder("CA").unwrap_or(tree.root()), "CA", &["UTF-8".into()]);
        Ok(tree)
    }

    pub(super) fn tree(&self, index: usize, reader: &mut Reader) -> Result<Tree, RecordError> {
        settled(&self.text, self.starts[index] as usize, self.is_legacy, reader)
    }
}

pub(super) fn first_game(text: &str, reader: &mut Reader) -> Result<Tree, RecordError> {
    settled(text, next_game(text.as_bytes(), 0).ok_or(RecordError::Unrecognised)?, false, reader)
}

fn settled(
    text: &str,
    start: usize,
    is_legacy: bool,
    reader: &mut Reader,
) -> Result<Tree, RecordError> {
    let mut tree = parse::parse(text, start, is_legacy)?;
    header::settle(&mut tree, reader)?;
    Ok(tree)
}

/// The properties with which every root opens.
pub(super) fn preamble(variant: Variant) -> [(&'static str, String); 8] {
    let (width, height) = (variant.shape.width(), variant.shape.height());
    [
        ("FF", "4".into()),
        ("GM", "4".into()),
        ("CA", "UTF-8".into()),
        ("AP", concat!("noughts:", env!("CARGO_PKG_VERSION")).into()),
        ("NV", "1".into()),
        ("SZ", if width == height { width.to_string() } else { format!("{width}:{height}") }),
        ("NK", variant.shape.k().to_string()),
        ("RU", variant.rule.to_string()),
    ]
}

pub(super) const fn colour(mark: Mark) -> &'static str {
    ["B", "W"][mark.index()]
}
