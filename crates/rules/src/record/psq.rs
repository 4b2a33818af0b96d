//! The records of Piskvork and Gomocup.
//!
//! ```text
//! Piskvorky 20x20, 11:11, 0     width and height; last, which player started, 0 or 1
//! 10,10,250                     column and row from 1, and perhaps milliseconds
//! 11,9,1032
//! pbrain-one.exe                optional: player 0
//! pbrain-two.exe                and player 1
//! -1
//! 2,Renju1                      Gomocup only: the winner's place in the pairing, and the league
//! ```
//!
//! That place says nothing of colour, and 0 is a draw. Where no line is on the board, the side that
//! made the last legal move has won: the judge leaves out a late or forbidden move, though it keeps
//! one on a taken cell. A place of -1 is our own, and gives the rule of a game with no result.
//!
//! `11:11` stands for two programs, whose names Piskvork takes for paths; `0:0` is two people.

use super::reader::Reader;
use super::{Ending, Record, RecordError};
use crate::text::{excerpt, parse_number};
use crate::{CellError, Mark, MoveError, MoveListError, Outcome, PlayerName, Rule};

const HEADER: &str = "Piskvorky";

pub(super) fn recognises(text: &str) -> bool {
    text.get(..HEADER.len()).is_some_and(|start| start.eq_ignore_ascii_case(HEADER))
}

/// The lines that are not blank, whatever they end in.
pub(super) fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty())
}

pub(super) fn read(text: &str, reader: &mut Reader) -> Result<Record, RecordError> {
    let mut lines = lines(text).peekable();
    let header = lines.next().unwrap_or_default();
    let meaning = "a psq header, such as Piskvorky 20x20, 11:11, 0";
    let size = size(header).ok_or_else(|| RecordError::Value { text: excerpt(header), meaning })?;
    let shape = reader.sized(size, None)?;
    let verdict = lines.clone().next_back().and_then(Verdict::read);
    let mut record = Record::new(reader.game(shape, verdict.and_then(|it| it.rule))?);

    while let Some((x, y)) = lines.peek().copied().and_then(coordinates) {
        lines.next();
        let (number, mover) = (record.game.ply() + 1, Mark::after(record.game.ply()));
        let index = |from_one: i64| usize::try_from(from_one).ok()?.checked_sub(1);
        let cell = index(x).zip(index(y)).and_then(|(column, row)| shape.cell(column, row));
        let cell = cell.ok_or_else(|| {
            let reason = CellError::OffBoard { text: format!("{x},{y}"), shape };
            MoveListError::Cell { number, reason }
        })?;
        if let Err(reason) = record.game.play(cell) {
            let error = MoveListError::Illegal { number, reason };
            record.ending = Some(match reason {
                _ if lines.peek().copied().and_then(coordinates).is_some() => {
                    return Err(error.into());
                }
                MoveError::Taken(_) if verdict.is_some_and(|it| it.is_over) => {
                    Ending::Forfeited(mover)
                }
                _ => Ending::by_last_move(error)?,
            });
        }
    }
    if let Some(verdict) = verdict.filter(|it| it.is_over && record.termination().is_none()) {
        let last_mover = Mark::after(record.game.ply()).other();
        let outcome = if verdict.is_draw { Outcome::Draw } else { Outcome::Win(last_mover) };
        record.ending = Some(Ending::Declared(outcome));
    }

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

/// The last line of a record of Gomocup's.
#[derive(Clone, Copy)]
struct Verdict {
    is_over: bool,
    is_draw: bool,
    rule: Option<Rule>,
}

impl Verdict {
    fn read(line: &str) -> Option<Verdict> {
        let (place, league) = line.split_once(',')?;
        let place = place.trim().parse::<i8>().ok().filter(|place| (-1..=2).contains(place))?;
        let league = league.trim().to_lowercase();
        let rule = match league.trim_end_matches(|c: char| !c.is_alphabetic()) {
            "" => return None,
            "standard" => Some(Rule::Exact),
            name => name.parse().ok(),
        };
        Some(Verdict { is_over: place >= 0, is_draw: place == 0, rule })
    }
}

pub(super) fn write(record: &Record) -> String {
    let shape = record.game.shape();
    let mut lines = vec![format!("{HEADER} {}x{}, 0:0, 0", shape.width(), shape.height())];
    let moves = record.game.moves().iter();
    lines.extend(moves.map(|cell| format!("{},{},0", cell.column() + 1, cell.row() + 1)));
    if let [Some(x), Some(o)] = &record.names
        && is_name(x.as_str())
        && is_name(o.as_str())
    {
        lines.extend([x.to_string(), o.to_string()]);
    }
    lines.push("-1".into());
    lines.extend(verdict(record));
    lines.join("\n") + "\n"
}

/// The last line, unless the board tells all that it would.
fn verdict(record: &Record) -> Option<String> {
    let position = record.game.position();
    let stated =
        record.ending.map(Ending::outcome).filter(|&it| it != Outcome::Win(position.mover()));
    let league = match position.rule() {
        Rule::Freestyle => stated.map(|_| "Freestyle")?,
        Rule::Exact => "Standard",
        Rule::Renju => "Renju",
        Rule::Caro => "Caro",
    };
    Some(match position.status().outcome().or(stated) {
        Some(Outcome::Win(winner)) => format!("{},{league}", winner.index() + 1),
        Some(Outcome::Draw) => format!("0,{league}"),
        None => format!("-1,{league}"),
    })
}

fn size(header: &str) -> Option<(usize, usize)> {
    let (width, height) = header.get(HEADER.len()..)?.split(',').next()?.split_once(['x', 'X'])?;
    Some((parse_number(width.trim())?, parse_number(height.trim())?))
}

/// The cell in a line of the form `x,y` or `x,y,milliseconds`.
pub(super) fn coordinates(line: &str) -> Option<(i64, i64)> {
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
