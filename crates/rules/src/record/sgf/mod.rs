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

mod header;
mod replay;
mod syntax;
mod writer;

use super::reader::Reader;
use super::{Note, Record, RecordError};
use header::Header;
use syntax::Collection;
pub(super) use syntax::{recognises, stated_charset};
pub(super) use writer::write;

const AGREEMENT: &str = "agreement";

pub(super) fn read(
    text: &str,
    is_legacy: bool,
    reader: &mut Reader,
) -> Result<Record, RecordError> {
    let mut collection = Collection::parse(text, is_legacy);
    let games = collection.games.len();
    match collection.damage.take() {
        Some(error @ RecordError::TooDeep) => return Err(error),
        Some(error) if reader.options.pick.unwrap_or(1) > games => return Err(error),
        Some(_) => reader.notes.push(Note::DamagedTail),
        None => {}
    }
    let root = collection.games[reader.pick(games)?];
    let header = Header::new(&collection, root);
    let (shape, rule) = (header.shape(reader)?, header.rule(reader));
    let mut record =
        replay::replay(&collection, root, reader.game(shape, rule)?, &mut reader.notes)?;
    header.describe(&mut record);
    Ok(record)
}
