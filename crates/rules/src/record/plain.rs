//! The two formats that people type: lists of moves, and boards.

use super::reader::Reader;
use super::{Ending, Format, Note, Record, RecordError};
use crate::move_list::words;
use crate::{CellError, Game, MoveListError, Rule, Shape};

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
    Ok(Record::from_moves(reader.sizeless(likely), reader.rule(None), text)?)
}

impl Record {
    /// As [`Game::from_moves`], but a forbidden last move is left out, and loses.
    #[doc(hidden)]
    pub fn from_moves(shape: Shape, rule: Rule, text: &str) -> Result<Record, MoveListError> {
        let words: Vec<&str> = words(text).collect();
        match Game::from_moves(shape, rule, text) {
            Err(error @ MoveListError::Illegal { number, .. }) if number == words.len() => {
                let game = Game::from_moves(shape, rule, &words[..number - 1].join(" "))?;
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
    let game = Game::from_board(reader.options.shape, reader.rule(None), text)?;
    if reader.options.shape.is_none() && game.shape() != Shape::CLASSIC {
        reader.notes.push(Note::AssumedK(game.shape().k()));
    }
    Ok(Record::of_position(game))
}
