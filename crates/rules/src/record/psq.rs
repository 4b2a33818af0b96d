//! The records of Piskvork and Gomocup.
//!
//! ```text
//! Piskvorky 20x20, 11:11, 0     width and height; last, which player started, 0 or 1
//! 10,10,250                     column and row from 1, and perhaps milliseconds
//! 11,9,1032
//! pbrain-one.exe                optional: player 0
//! pbrain-two.exe                and player 1
//! -1
//! ```

use super::reader::Reader;
use super::{Record, RecordError};
use crate::text::{excerpt, parse_number};
use crate::{CellError, Game, MoveListError, PlayerName};

const HEADER: &str = "Piskvorky";

pub(super) fn recognises(text: &str) -> bool {
    text.get(..HEADER.len()).is_some_and(|start| start.eq_ignore_ascii_case(HEADER))
}

pub(super) fn read(text: &str, reader: &mut Reader) -> Result<Record, RecordError> {
    let lines = text.split(['\n', '\r']).map(str::trim);
    let mut lines = lines.filter(|line| !line.is_empty()).peekable();
    let header = lines.next().unwrap_or_default();
    let meaning = "a psq header, such as Piskvorky 20x20, 11:11, 0";
    let size = size(header).ok_or_else(|| RecordError::Value { text: excerpt(header), meaning })?;
    let shape = reader.sized(size, None)?;
    let mut game = Game::new(shape, reader.rule(None));
    while let Some((x, y)) = lines.peek().copied().and_then(coordinates) {
        lines.next();
        let number = game.ply() + 1;
        let index = |from_one: i64| usize::try_from(from_one).ok()?.checked_sub(1);
        let cell = index(x).zip(index(y)).and_then(|(column, row)| shape.cell(column, row));
        let cell = cell.ok_or_else(|| {
            let reason = CellError::OffBoard { text: format!("{x},{y}"), shape };
            MoveListError::Cell { number, reason }
        })?;
        game.play(cell).map_err(|reason| MoveListError::Illegal { number, reason })?;
    }
    let record = Record::new(game);
    Ok(match [lines.next(), lines.next()].map(|line| line.filter(|line| is_name(line))) {
        [Some(first), Some(second)] => {
            let second_starts =
                header.split(',').nth(2).is_some_and(|starter| starter.trim() == "1");
            let (x, o) = if second_starts { (second, first) } else { (first, second) };
            record.with_names(PlayerName::lossy(x), PlayerName::lossy(o))
        }
        _ => record,
    })
}

pub(super) fn write(record: &Record) -> String {
    let shape = record.game.shape();
    let mut lines = vec![format!("{HEADER} {}x{}, 11:11, 0", shape.width(), shape.height())];
    let moves = record.game.moves().iter();
    lines.extend(moves.map(|cell| format!("{},{},0", cell.column() + 1, cell.row() + 1)));
    if let [Some(x), Some(o)] = &record.names
        && is_name(x.as_str())
        && is_name(o.as_str())
    {
        lines.extend([x.to_string(), o.to_string()]);
    }
    lines.join("\n") + "\n-1\n"
}

fn size(header: &str) -> Option<(usize, usize)> {
    let (width, height) = header.get(HEADER.len()..)?.split(',').next()?.split_once(['x', 'X'])?;
    Some((parse_number(width.trim())?, parse_number(height.trim())?))
}

/// The cell in a line of the form `x,y` or `x,y,milliseconds`.
fn coordinates(line: &str) -> Option<(i64, i64)> {
    let numbers: Option<Vec<i64>> = line.splitn(4, ',').map(|n| n.trim().parse().ok()).collect();
    match numbers?[..] {
        [x, y] | [x, y, _] => Some((x, y)),
        _ => None,
    }
}

/// Whether a line after the moves can be a name: `-1` and `2,Freestyle1` are not.
fn is_name(line: &str) -> bool {
    line.split(',').next().is_some_and(|first| first.trim().parse::<i64>().is_err())
}
