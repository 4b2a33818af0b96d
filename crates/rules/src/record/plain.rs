//! The two formats that people type: lists of moves, and boards.

use super::reader::Reader;
use super::{Ending, Format, Note, Record, RecordError};
use crate::move_list::words;
use crate::{BoardError, CellError, Game, Mark, MoveListError, Position, Rule, Shape};

pub(super) fn read(text: &str, reader: &mut Reader) -> Result<(Format, Record), RecordError> {
    let is_cell = |word| !matches!(Shape::LARGEST.parse_cell(word), Err(CellError::NotACell(_)));
    match words(text).next() {
        // No moves yet is a game too, if the reader knows on which board.
        None if reader.options.shape.is_none() => Err(RecordError::Empty),
        Some(first) if !is_cell(first) => Ok((Format::Board, board(text, reader)?)),
        _ => Ok((Format::Moves, moves(text, reader)?)),
    }
}

fn moves(text: &str, reader: &mut Reader) -> Result<Record, RecordError> {
    let off_classic =
        |word| matches!(Shape::CLASSIC.parse_cell(word), Err(CellError::OffBoard { .. }));
    let likely = if words(text).any(off_classic) { Shape::GOMOKU } else { Shape::CLASSIC };
    Ok(Record::from_moves(reader.sizeless(likely, false), reader.rule(None), text)?)
}

impl Record {
    /// The record of a text board. With `to_move` it may have any numbers of marks.
    #[doc(hidden)]
    pub fn from_board(
        shape: Option<Shape>,
        rule: Rule,
        text: &str,
        to_move: Option<Mark>,
    ) -> Result<Record, BoardError> {
        match to_move {
            Some(mark) => Position::from_board(shape, rule, text, mark).map(Record::from),
            None => Game::from_board(shape, rule, text).map(Record::of_position),
        }
    }

    /// As [`Game::from_moves`], but a forbidden last move is left out, and loses.
    #[doc(hidden)]
    pub fn from_moves(shape: Shape, rule: Rule, text: &str) -> Result<Record, MoveListError> {
        let is_last = |number| words(text).nth(number).is_none();
        match Game::from_moves(shape, rule, text) {
            Err(error @ MoveListError::Illegal { number, .. }) if is_last(number) => {
                let legal: Vec<&str> = words(text).take(number - 1).collect();
                let game = Game::from_moves(shape, rule, &legal.join(" "))?;
                Ok(Record::new(game).with_ending(Some(Ending::by_last_move(error)?)))
            }
            game => game.map(Record::new),
        }
    }
}

fn board(text: &str, reader: &mut Reader) -> Result<Record, RecordError> {
    // With a slip or two it is still a board, and deserves an error that names the slip.
    let visible = || text.chars().filter(|&c| !c.is_whitespace());
    if 3 * visible().filter(|&c| "xXoO._-/|,".contains(c)).count() < 2 * visible().count() {
        return Err(RecordError::Unrecognised);
    }
    let (options, rule) = (reader.options, reader.rule(None));
    let record = Record::from_board(options.shape, rule, text, options.to_move)?;
    if options.shape.is_none() && record.game.shape() != Shape::CLASSIC {
        reader.notes.push(Note::AssumedK(record.game.shape().k()));
    }
    Ok(record)
}
