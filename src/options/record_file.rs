//! A file of games that a command was given.

use noughts_rules::record::{self, Collection, Note, ReadOptions, Record, RecordError};
use noughts_rules::{MoveError, MoveListError};

use super::note;
use super::position::{OTHER_BOARD, SET_UP, is_off_board, needs_mover};
use crate::failure::bad_input;

/// Each way of reading it says on standard error what had to be assumed.
pub(crate) struct RecordFile {
    pub(super) name: String,
    pub(super) bytes: Vec<u8>,
    pub(super) options: ReadOptions,
}

impl RecordFile {
    /// The game that `--pick` chooses, or else the first.
    pub(crate) fn record(&self) -> anyhow::Result<Record> {
        let loaded = record::read(&self.bytes, self.options).map_err(|it| self.refusal(&it))?;
        loaded.notes.iter().for_each(tell);
        Ok(loaded.record)
    }

    /// Every game, whether or not it keeps to the rules.
    pub(crate) fn collection(&self) -> anyhow::Result<Collection> {
        let games = Collection::read(&self.bytes, self.options).map_err(|it| self.refusal(&it))?;
        games.notes().iter().for_each(tell);
        Ok(games)
    }

    /// As [`RecordFile::collection`], unless `--to-move` asks for the position of one game.
    pub(crate) fn trees(&self) -> anyhow::Result<Option<Collection>> {
        self.options.to_move.is_none().then(|| self.collection()).transpose()
    }

    /// The game of `games` that `--pick` chooses, or else the first, and its index if there are several.
    pub(crate) fn pick(&self, games: Collection) -> anyhow::Result<(record::Tree, Option<usize>)> {
        let (picked, count) = (self.options.pick.unwrap_or(1), games.len());
        if !self.is_picked() && count > 1 {
            tell(&Note::FirstOfSeveral(count));
        }
        let index = picked.checked_sub(1).ok_or(RecordError::NoSuchGame { picked, games: count });
        let tree = index.and_then(|index| {
            games.assumptions(index).iter().for_each(tell);
            Ok((games.into_tree(index)?, (count > 1).then_some(index)))
        });
        tree.map_err(|error| self.refusal(&error))
    }

    pub(crate) fn is_picked(&self) -> bool {
        self.options.pick.is_some()
    }

    fn refusal(&self, error: &RecordError) -> anyhow::Error {
        let advice = match error {
            RecordError::Move(error) if self.options.shape.is_none() && is_off_board(error) => {
                OTHER_BOARD
            }
            RecordError::Move(MoveListError::Illegal { reason: MoveError::GameOver, .. }) => {
                "if it is another game, give --game or --rule"
            }
            RecordError::Mismatch { .. } => "give its own size in --game, or leave that out",
            RecordError::Board(error) if needs_mover(error) => SET_UP,
            RecordError::Pass { .. } | RecordError::OutOfTurn { .. } => {
                "`noughts study` opens it all the same"
            }
            _ => return bad_input(format!("{}: {error}", self.name)),
        };
        bad_input(format!("{}: {error}; {advice}", self.name))
    }
}

fn tell(remark: &Note) {
    match remark {
        Note::FirstOfSeveral(_) => {
            note(format!("{remark}; choose with --pick N, from show --list"))
        }
        Note::AssumedGame(_) | Note::AssumedK(_) => {
            note(format!("{remark}; change it with --game"))
        }
        _ => note(remark),
    }
}
