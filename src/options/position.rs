use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use noughts_rules::record::{self, ReadOptions, Record};
use noughts_rules::{BoardError, CellError, Game, Mark, MoveListError, Rule, Shape, printable};

use super::record_file::RecordFile;
use crate::failure::bad_input;

pub(crate) const RULE_HELP: &str = "freestyle (K or more in a row wins), exact (a longer run does \
    not), renju (X has forbidden moves) or caro (a run blocked at both ends does not win) [default: freestyle]";
pub(crate) const OPENING_HELP: &str =
    "free, or swap2 (one player places three marks, and the other picks a side) [default: free]";

const FILE_HELP: &str =
    "A saved game: SGF, psq, RenLib, a list of moves, a board and more; - is standard input";

/// The game and the position that a command starts from.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Position")]
pub(crate) struct PositionOptions {
    /// WIDTH,HEIGHT,K as in 7,6,4, or classic or gomoku [default: classic]
    #[arg(long)]
    game: Option<Shape>,
    #[arg(long, help = RULE_HELP)]
    rule: Option<Rule>,
    /// The moves so far, X first, as in "5 1 9" or h8i9j10
    #[arg(long)]
    moves: Option<String>,
    /// The marks on the board, row by row, as in xo./.x./..o
    #[arg(long, conflicts_with = "moves", allow_hyphen_values = true)]
    board: Option<String>,
    /// Whose turn it is, x or o; with this, --board may have any numbers of marks
    #[arg(long, value_name = "MARK")]
    to_move: Option<Mark>,
    #[arg(help = FILE_HELP, long, value_name = "FILE", conflicts_with_all = ["moves", "board"])]
    load: Option<PathBuf>,
    /// Which game of a file that holds several, from 1
    #[arg(long, value_name = "N", conflicts_with_all = ["moves", "board"])]
    pick: Option<usize>,
}

/// As [`PositionOptions`], for a command that is about a saved game and so takes one by name alone.
#[derive(Debug, clap::Args)]
pub(crate) struct RecordOptions {
    #[arg(help = FILE_HELP, conflicts_with_all = ["moves", "board", "load"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    position: PositionOptions,
}

impl RecordOptions {
    pub(crate) fn record(&self) -> anyhow::Result<Record> {
        self.file()?.map_or_else(|| self.position.record(), |file| file.record())
    }

    /// Whether nothing at all says which game or position is meant.
    pub(crate) fn is_blank(&self) -> bool {
        let PositionOptions { game, rule, moves, board, to_move, load, pick } = &self.position;
        (game, rule, moves, board, to_move, load, pick, &self.file)
            == (&None, &None, &None, &None, &None, &None, &None, &None)
    }

    /// The file that was named, if any.
    pub(crate) fn file(&self) -> anyhow::Result<Option<RecordFile>> {
        let path = self.file.as_ref().or(self.position.load.as_ref());
        path.map(|path| self.position.open(path)).transpose()
    }
}

impl PositionOptions {
    /// The game, with its cursor after the last move.
    pub(crate) fn game(&self) -> anyhow::Result<Game> {
        Ok(self.record()?.game)
    }

    /// The game with its players' names and whatever else a loaded file says of it.
    pub(crate) fn record(&self) -> anyhow::Result<Record> {
        if let Some(path) = &self.load {
            return self.open(path)?.record();
        }
        if self.pick.is_some() {
            return Err(bad_input("--pick chooses a game of a file; add --load FILE"));
        }
        let rule = self.rule.unwrap_or_default();
        if let Some(board) = &self.board {
            let record = Record::from_board(self.game, rule, board, self.to_move);
            return record.map_err(|error| match needs_mover(&error) {
                true if self.to_move.is_none() => bad_input(format!("{error}; {SET_UP}")),
                _ => bad_input(error),
            });
        }
        let moves = self.moves.as_deref().unwrap_or_default();
        match Record::from_moves(self.game.unwrap_or_default(), rule, moves) {
            Ok(record) => Ok(record.with_mover(self.to_move)),
            Err(error) if self.game.is_none() && is_off_board(&error) => {
                Err(bad_input(format!("{error}; {OTHER_BOARD}")))
            }
            Err(error) => Err(bad_input(error)),
        }
    }

    fn open(&self, path: &Path) -> anyhow::Result<RecordFile> {
        let mut options = ReadOptions::default();
        (options.shape, options.rule, options.pick) = (self.game, self.rule, self.pick);
        (options.to_move, options.any_position) = (self.to_move, true);
        Ok(RecordFile { name: file_name(path), bytes: read_bounded(path)?, options })
    }
}

pub(super) const OTHER_BOARD: &str = "for another board give --game";
pub(super) const SET_UP: &str = "to set it up as it stands, add --to-move x or --to-move o";

/// Whether a board is refused only because no game leads to it.
pub(super) fn needs_mover(error: &BoardError) -> bool {
    matches!(error, BoardError::Counts { .. } | BoardError::WonEarlier(_) | BoardError::Forbidden)
}

pub(super) fn is_off_board(error: &MoveListError) -> bool {
    matches!(error, MoveListError::Cell { reason: CellError::OffBoard { .. }, .. })
}

/// Tells the person something on standard error, where it cannot spoil a pipe or JSON.
pub(crate) fn note(text: impl std::fmt::Display) {
    // A remark that cannot be written is no reason to stop.
    let _ = writeln!(io::stderr(), "note: {}", printable(&text.to_string()));
}

/// What to call `path` in a message.
pub(crate) fn file_name(path: &Path) -> String {
    if path == "-" { "standard input".into() } else { path.display().to_string() }
}

/// Reads a file, or standard input for `-`, up to one byte more than a record may have.
pub(crate) fn read_bounded(path: &Path) -> anyhow::Result<Vec<u8>> {
    let read = || {
        let source: Box<dyn Read> =
            if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut bytes = Vec::new();
        source.take(record::MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
    };
    read().map_err(|error| bad_input(format!("cannot read {}: {error}", file_name(path))))
}
