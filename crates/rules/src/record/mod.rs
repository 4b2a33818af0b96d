//! Game records: SGF, psq, RenLib and the other [`Format`]s.
//!
//! [`read`] recognises a format by its content, and gives a [`Record`] to play on. A [`Collection`]
//! lists the games of a file, and gives each as a [`Tree`] to study and annotate.
//!
//! ```
//! use noughts_rules::record::{self, ReadOptions};
//!
//! let loaded = record::read(b"(;SZ[3]PB[Ada];B[bb];W[aa])", ReadOptions::default())?;
//! assert_eq!(loaded.record.to_move_list(), "b2 a1\n");
//! assert!(loaded.record.to_sgf().contains("PB[Ada]"));
//! # Ok::<(), record::RecordError>(())
//! ```

mod clocks;
mod collection;
mod encoding;
mod ending;
mod error;
mod export;
mod lists;
mod note;
mod plain;
mod psq;
mod reader;
mod renlib;
mod sgf;
mod summary;
mod termination;
mod transcript;
mod tree;

use std::sync::Arc;

pub use clocks::Clocks;
pub use collection::Collection;
pub use ending::Ending;
pub use error::RecordError;
pub use export::{Export, ExportError, Loss};
pub use note::Note;
pub use reader::{Format, Loaded, ReadOptions, read, text};
pub use summary::Summary;
pub use termination::Termination;
pub use tree::{Change, Judgement, NodeId, Tree};

use crate::{Game, Mark, Opening, PlayerName, Position, Swap2, TimeControl};
use collection::Source;

/// The most bytes that [`read`] accepts: 64 MB.
pub const MAX_BYTES: usize = 64 << 20;
/// How deep the variations of an SGF file may nest.
pub const MAX_DEPTH: usize = 1_000;

/// A game, and what is known about it besides its moves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// The moves, with their variations and the cursor.
    pub game: Game,
    /// Who played X, and who played O.
    pub names: [Option<PlayerName>; 2],
    /// How the game ended, if the board does not show it.
    pub ending: Option<Ending>,
    /// How many of the first moves only set up a position. Their order is invented, so they must
    /// not be judged as moves. In a text board that is all of them.
    pub setup: usize,
    /// A remark about the whole game: one line, free of control characters when read.
    pub comment: Option<String>,
    /// The clocks, in a timed game.
    pub clocks: Option<Clocks>,
    /// Means nothing under another opening.
    swap2: Swap2,
    source: Option<Arc<Source>>,
}

impl Record {
    /// A record of the moves alone.
    pub fn new(game: Game) -> Record {
        let swap2 = Swap2::implied_by(game.main_line().len());
        Record {
            game,
            swap2,
            names: [None, None],
            ending: None,
            setup: 0,
            comment: None,
            clocks: None,
            source: None,
        }
    }

    /// A record of a position: every move of `game` only sets it up.
    pub fn of_position(game: Game) -> Record {
        Record { setup: game.ply(), ..Record::new(game) }
    }

    /// The same record if `mover` is none or is to move, and otherwise its position as a set-up.
    #[doc(hidden)]
    #[must_use]
    pub fn with_mover(self, mover: Option<Mark>) -> Record {
        let mut position = self.game.position().clone();
        let Some(mover) = mover.filter(|&mover| mover != position.mover()) else { return self };
        position.set_opening(Opening::Free);
        position.settle(mover);
        Record { names: self.names, ..position.into() }
    }

    /// Whether it was read from a file with comments, labels or more variations than
    /// [`Record::game`] has. It writes them back, but only a [`Tree`] shows them.
    pub fn has_notes(&self) -> bool {
        self.source().map(Source::tree).is_some_and(|tree| {
            let mut properties = tree.preorder().flat_map(|node| tree.properties(node));
            tree.size() > sgf::MOST_NODES || properties.any(|it| export::annotation(it.0).is_some())
        })
    }

    /// Its index in the [`Collection`] that it was read from, if that had several games.
    pub fn place(&self) -> Option<usize> {
        self.source()?.place
    }

    /// The same game without what it was read with, if that is too large to write at every move.
    #[doc(hidden)]
    #[must_use]
    pub fn lightened(self) -> Record {
        Record { source: self.source.filter(|it| it.tree().bytes() <= 4 << 20), ..self }
    }

    /// What it was read from, unless it has been given another game since.
    fn source(&self) -> Option<&Source> {
        self.source.as_deref().filter(|it| it.record.game.start() == self.game.start())
    }

    /// Sets [`Record::names`].
    #[must_use]
    pub fn with_names(self, x: Option<PlayerName>, o: Option<PlayerName>) -> Record {
        Record { names: [x, o], ..self }
    }

    /// Sets [`Record::ending`].
    #[must_use]
    pub fn with_ending(self, ending: Option<Ending>) -> Record {
        Record { ending, ..self }
    }

    /// Sets [`Record::clocks`] to full ones, or to none.
    #[must_use]
    pub fn with_clock(self, control: Option<TimeControl>) -> Record {
        Record { clocks: control.map(Clocks::from), ..self }
    }

    /// The same moves, as a game that began with `opening`.
    #[doc(hidden)]
    #[must_use]
    pub fn with_opening(mut self, opening: Opening) -> Record {
        if self.game.variant().opening != opening {
            self.game.set_opening(opening);
            self.swap2 = Swap2::implied_by(self.game.main_line().len());
        }
        self
    }

    /// What has been decided, in a game that opens with swap2. [`Record::names`] go by it.
    #[doc(hidden)]
    pub fn swap2(&self) -> Option<Swap2> {
        match self.game.variant().opening {
            Opening::Free => None,
            Opening::Swap2 => Some(self.swap2),
        }
    }

    /// Sets [`Record::swap2`]. If the moves up to the cursor go past a choice that it lacks, they
    /// decide.
    #[doc(hidden)]
    pub fn set_swap2(&mut self, swap2: Swap2) {
        let fits = swap2.opener.is_some() || self.game.ply() <= swap2.length();
        self.swap2 = if fits { swap2 } else { Swap2::implied_by(self.game.ply()) };
    }

    /// How many of the first marks were not placed to win: a set-up, or a swap2 opening.
    #[doc(hidden)]
    pub fn unjudged(&self) -> usize {
        self.setup.max(self.swap2().map_or(0, Swap2::length))
    }

    /// Why the game is over, by its [`Record::ending`] or else by the board at the cursor.
    pub fn termination(&self) -> Option<Termination> {
        Termination::of(self.game.position().status(), self.ending)
    }

    /// Who played `mark`.
    pub fn name(&self, mark: Mark) -> Option<&PlayerName> {
        self.names[mark.index()].as_ref()
    }

    /// Everything in the record as SGF, and all else that its game had in the file that it was read
    /// from.
    pub fn to_sgf(&self) -> String {
        sgf::compose(self).to_sgf()
    }

    /// The size, the rule, the result and the moves up to the cursor, as Piskvork writes them.
    /// [`Record::export`] says what that leaves out.
    pub fn to_psq(&self) -> String {
        psq::write(self)
    }

    /// The moves up to the cursor, on one line.
    pub fn to_move_list(&self) -> String {
        let cells: Vec<String> = self.game.moves().iter().map(ToString::to_string).collect();
        cells.join(" ") + "\n"
    }
}

/// The record of a position. If moves can lead to it, they are its [`Record::setup`], and otherwise
/// its game starts there.
impl From<Position> for Record {
    fn from(position: Position) -> Record {
        let (shape, rule) = (position.shape(), position.rule());
        match Game::from_board(Some(shape), rule, &position.to_string()) {
            Ok(game) if *game.position() == position => Record::of_position(game),
            _ => Record::new(position.into()),
        }
    }
}

/// The moves and variations of a record, with all else that it was read with.
impl From<&Record> for Tree {
    fn from(record: &Record) -> Tree {
        sgf::compose(record).into_owned()
    }
}
