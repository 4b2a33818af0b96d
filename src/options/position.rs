use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use noughts_rules::record::{self, Note, ReadOptions, Record, RecordError};
use noughts_rules::{CellError, Game, MoveError, MoveListError, Rule, Shape, printable};

use crate::failure::bad_input;

pub(crate) const RULE_HELP: &str = "freestyle (K or more in a row wins), exact (a longer run does \
    not), renju (X has forbidden moves) or caro (a run blocked at both ends does not win) [default: freestyle]";
pub(crate) const OPENING_HELP: &str =
    "free, or swap2 (one player places three marks, and the other picks a side) [default: free]";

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
    /// A saved game: SGF, psq, a list of moves or a board; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["moves", "board"])]
    load: Option<PathBuf>,
    /// Which game of a file that holds several, from 1
    #[arg(long, value_name = "N", conflicts_with_all = ["moves", "board"])]
    pick: Option<usize>,
}

/// As [`PositionOptions`], for a command that is about a saved game and so takes one by name alone.
#[derive(Debug, clap::Args)]
pub(crate) struct RecordOptions {
    /// A saved game: SGF, psq, a list of moves or a board; - is standard input
    #[arg(conflicts_with_all = ["moves", "board", "load"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    position: PositionOptions,
}

impl RecordOptions {
    pub(crate) fn record(&self) -> anyhow::Result<Record> {
        self.file.as_ref().map_or_else(|| self.position.record(), |path| self.position.load(path))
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
            return self.load(path);
        }
        if self.pick.is_some() {
            return Err(bad_input("--pick chooses a game of a file; add --load FILE"));
        }
        let rule = self.rule.unwrap_or_default();
        if let Some(board) = &self.board {
            let game = Game::from_board(self.game, rule, board);
            return game.map(Record::of_position).map_err(bad_input);
        }
        let moves = self.moves.as_deref().unwrap_or_default();
        match Record::from_moves(self.game.unwrap_or_default(), rule, moves) {
            Ok(record) => Ok(record),
            Err(error) if self.game.is_none() && is_off_board(&error) => {
                Err(bad_input(format!("{error}; {OTHER_BOARD}")))
            }
            Err(error) => Err(bad_input(error)),
        }
    }

    /// Reads a file, and says on standard error what had to be assumed.
    fn load(&self, path: &Path) -> anyhow::Result<Record> {
        let name = file_name(path);
        let bytes = read_bounded(path)?;
        let mut options = ReadOptions::default();
        (options.shape, options.rule, options.pick) = (self.game, self.rule, self.pick);
        let loaded = record::read(&bytes, options).map_err(|error| {
            let advice = self.advice(&error).map(|advice| format!("; {advice}"));
            bad_input(format!("{name}: {error}{}", advice.unwrap_or_default()))
        })?;
        for remark in &loaded.notes {
            match remark {
                Note::FirstOfSeveral(_) => note(format!("{remark}; choose with --pick N")),
                Note::AssumedGame(_) | Note::AssumedK(_) => {
                    note(format!("{remark}; change it with --game"));
                }
                _ => note(remark),
            }
        }
        Ok(loaded.record)
    }

    fn advice(&self, error: &RecordError) -> Option<&'static str> {
        match error {
            RecordError::Move(error) if self.game.is_none() && is_off_board(error) => {
                Some(OTHER_BOARD)
            }
            RecordError::Move(MoveListError::Illegal { reason: MoveError::GameOver, .. }) => {
                Some("if it is another game, give --game or --rule")
            }
            RecordError::Mismatch { .. } => Some("give its own size in --game, or leave that out"),
            _ => None,
        }
    }
}

const OTHER_BOARD: &str = "for another board give --game";

fn is_off_board(error: &MoveListError) -> bool {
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
