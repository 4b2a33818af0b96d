//! The small formats of other programs, which hold little but the moves.

use super::psq::{coordinates, lines};
use super::reader::Reader;
use super::{Ending, Record, RecordError};
use crate::text::parse_number;
use crate::{CellError, MoveListError, PlayerName, Shape};

/// A reading, or `None` if the file is of another format.
type Reading = Option<Result<Record, RecordError>>;

const TOO_FEW: RecordError = RecordError::CutShort("it has fewer moves than it says");

/// `.pos`: a count, and then `15 × row + column` for each move.
pub(super) fn pos(bytes: &[u8], reader: &mut Reader) -> Reading {
    let (&count, moves) = bytes.split_first()?;
    let is_new = |(at, cell): (usize, &u8)| *cell < 225 && !moves[..at].contains(cell);
    if moves.is_empty() || moves.len() > count.into() || !moves.iter().enumerate().all(is_new) {
        return None;
    }
    if moves.len() < count.into() {
        // Any short text would pass for a file that is cut short, but none starts like this.
        return (count.is_ascii_control() && !count.is_ascii_whitespace()).then_some(Err(TOO_FEW));
    }
    let cells = moves.iter().map(|&cell| (i64::from(cell % 15), i64::from(cell / 15)));
    Some(play(reader.sizeless(Shape::GOMOKU, true), cells.collect(), reader))
}

/// Piskvork's `.rec`: two names, and then `x,y,milliseconds` from 1.
pub(super) fn rec(text: &str, reader: &mut Reader) -> Reading {
    let mut lines = lines(text).peekable();
    let names = [lines.next()?, lines.next()?];
    let is_numbers = |line: &str| !line.contains(char::is_alphabetic);
    let first = lines.peek().filter(|line| line.split(',').count() == 3)?;
    if coordinates(first).is_none() || names.into_iter().any(is_numbers) {
        return None;
    }
    let mut cells = Vec::new();
    while let Some((x, y)) = lines.peek().copied().and_then(coordinates) {
        cells.push((x.saturating_sub(1), y.saturating_sub(1)));
        lines.next();
    }
    if lines.next().is_some_and(|line| line.ends_with(',') && is_numbers(line)) {
        return Some(Err(RecordError::CutShort("its last move is not whole")));
    }
    let shape = reader.sizeless(Shape::new(20, 20, 5).ok()?, false);
    let [x, o] = names.map(PlayerName::lossy);
    Some(play(shape, cells, reader).map(|record| record.with_names(x, o)))
}

/// Yixin's `.sav`: the side twice, a count, and then `row column` from 0. No list of moves starts
/// with the same number twice.
pub(super) fn sav(text: &str, reader: &mut Reader) -> Reading {
    let mut lines = lines(text);
    let mut number = || parse_number(lines.next()?);
    let side = number()?;
    let count = number().filter(|&height| height == side && side >= 5).and_then(|_| number())?;
    let pair = |line: &str| {
        let (row, column) = line.split_once(char::is_whitespace)?;
        Some((column.trim().parse().ok()?, row.parse().ok()?))
    };
    let cells: Vec<_> = lines.map_while(pair).take(count).collect();
    if cells.len() < count {
        return Some(Err(TOO_FEW));
    }
    Some(reader.sized((side, side), None).and_then(|shape| play(shape, cells, reader)))
}

/// A link to gomocalc or PlayOK.
pub(super) fn link(text: &str, reader: &mut Reader) -> Reading {
    let (site, rest) = text.split_once(".com/").filter(|_| !text.contains(['\n', '\r']))?;
    let moves = match site.rsplit(['.', '/']).next()? {
        "gomocalc" => rest.split_once("#/")?.1,
        "playok" => ["g=gm+", "g=gm%2B", "g=gm%20"].iter().find_map(|it| rest.split_once(it))?.1,
        _ => return None,
    };
    let moves = moves.split(['#', '&', '?', '/']).next()?;
    let shape = reader.sizeless(Shape::GOMOKU, false);
    Some(Record::from_moves(shape, reader.rule(None), moves).map_err(RecordError::from))
}

/// Plays columns and rows from 0. A forbidden last move loses.
fn play(shape: Shape, cells: Vec<(i64, i64)>, reader: &mut Reader) -> Result<Record, RecordError> {
    let mut record = Record::new(reader.game(shape, None)?);
    for (number, &(column, row)) in (1..).zip(&cells) {
        let place = usize::try_from(column).ok().zip(usize::try_from(row).ok());
        let cell = place.and_then(|(column, row)| shape.cell(column, row)).ok_or_else(|| {
            let text = format!("{},{}", column.saturating_add(1), row.saturating_add(1));
            MoveListError::Cell { number, reason: CellError::OffBoard { text, shape } }
        })?;
        match record.game.play(cell).map_err(|reason| MoveListError::Illegal { number, reason }) {
            Err(error) if number == cells.len() => {
                record.ending = Some(Ending::by_last_move(error)?)
            }
            played => drop(played?),
        }
    }
    Ok(record)
}
