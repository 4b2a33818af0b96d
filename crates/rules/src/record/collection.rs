//! The games of one file.

use std::borrow::Cow;
use std::sync::Arc;

use super::reader::{Content, Reader};
use super::{Format, Loaded, Note, ReadOptions, Record, RecordError, Summary, Tree, sgf};

/// The games of a file in any [`Format`], to be listed and picked from. They count from 0.
///
/// ```
/// use noughts_rules::record::{Collection, ReadOptions};
///
/// let games = Collection::read(b"(;PB[Ada];B[hh])(;PB[Bo]C[a note])", ReadOptions::default())?;
/// assert_eq!(games.summary(1)?.names[0].as_deref(), Some("Bo"));
/// let tree = games.into_tree(1)?;
/// assert_eq!(tree.comment(tree.root()).as_deref(), Some("a note"));
/// # Ok::<(), noughts_rules::record::RecordError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Collection {
    format: Format,
    games: Games,
    options: ReadOptions,
    notes: Vec<Note>,
}

#[derive(Clone, Debug)]
pub(super) enum Games {
    One(Arc<Tree>),
    Sgf(sgf::Games),
}

impl Collection {
    /// Reads a file as [`read`](super::read) does, but plays no game of SGF or RenLib, so that one
    /// against the rules opens too. [`ReadOptions::pick`] plays no part.
    pub fn read(bytes: &[u8], options: ReadOptions) -> Result<Collection, RecordError> {
        let mut reader = Reader::from(options);
        let (format, games) = match reader.content(bytes)? {
            (format, Content::Games(games)) => (format, games),
            (format, Content::Record(record)) => (format, Games::One(Tree::from(&*record).into())),
        };
        Collection::new(format, games, reader)
    }

    pub(super) fn new(
        format: Format,
        games: Games,
        reader: Reader,
    ) -> Result<Collection, RecordError> {
        let Reader { options, mut notes } = reader;
        if let Games::Sgf(games) = &games {
            match games.damage.clone() {
                Some(error) if games.len() == 0 || error == RecordError::TooDeep => {
                    return Err(error);
                }
                Some(_) => notes.push(Note::DamagedTail),
                None => {}
            }
        }
        Ok(Collection { format, games, options, notes })
    }

    /// How many games there are: at least one.
    #[expect(clippy::len_without_is_empty, reason = "it never is")]
    pub fn len(&self) -> usize {
        match &self.games {
            Games::One(_) => 1,
            Games::Sgf(games) => games.len(),
        }
    }

    /// The format that the file was in.
    pub fn format(&self) -> Format {
        self.format
    }

    /// What was assumed or left out in reading the file.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// What has to be assumed of game `index`, beyond [`Collection::notes`].
    pub fn assumptions(&self, index: usize) -> Vec<Note> {
        let mut reader = self.options.into();
        self.open(index, &mut reader).map(|_| reader.notes).unwrap_or_default()
    }

    /// What a list says of game `index`.
    pub fn summary(&self, index: usize) -> Result<Summary, RecordError> {
        self.open(index, &mut self.options.into()).map(|tree| Summary::of(&tree))
    }

    /// Game `index`.
    pub fn tree(&self, index: usize) -> Result<Cow<'_, Tree>, RecordError> {
        match &self.games {
            Games::One(tree) if index == 0 => Ok(Cow::Borrowed(tree)),
            _ => Ok(Cow::Owned(Arc::unwrap_or_clone(self.open(index, &mut self.options.into())?))),
        }
    }

    /// Game `index`, with no copy made of a large library.
    pub fn into_tree(self, index: usize) -> Result<Tree, RecordError> {
        let tree = self.open(index, &mut self.options.into())?;
        drop(self);
        Ok(Arc::unwrap_or_clone(tree))
    }

    /// Every game, as SGF.
    pub fn to_sgf(&self) -> String {
        self.write(None)
    }

    /// Every game as SGF, with `tree` in the place of game `index`.
    pub fn to_sgf_with(&self, index: usize, tree: &Tree) -> String {
        self.write(Some((index, tree)))
    }

    fn write(&self, replaced: Option<(usize, &Tree)>) -> String {
        let mut text = String::new();
        for index in 0..self.len() {
            let tree = match (replaced, &self.games) {
                (Some((at, tree)), _) if at == index => Ok(Cow::Borrowed(tree)),
                (_, Games::One(_)) => self.tree(index),
                (_, Games::Sgf(games)) => {
                    self.tree(index).or_else(|_| games.parse(index).map(Cow::Owned))
                }
            };
            sgf::write(&tree.expect("each game has been scanned before"), &mut text);
        }
        text
    }

    fn open(&self, index: usize, reader: &mut Reader) -> Result<Arc<Tree>, RecordError> {
        match &self.games {
            Games::One(tree) if index == 0 => Ok(tree.clone()),
            Games::Sgf(games) if index < games.len() => games.tree(index, reader).map(Arc::new),
            Games::Sgf(sgf::Games { damage: Some(damage), .. }) => Err(damage.clone()),
            _ => {
                Err(RecordError::NoSuchGame { picked: index.saturating_add(1), games: self.len() })
            }
        }
    }

    /// Plays the game that the options pick.
    pub(super) fn load(self) -> Result<Loaded, RecordError> {
        let (format, games) = (self.format, self.len());
        let mut reader = Reader { options: self.options, notes: self.notes.clone() };
        let index = reader.pick(games)?;
        let tree = self.open(index, &mut reader)?;
        let (mut record, anchors) = sgf::replay(&tree, format == Format::RenLib, &mut reader)?;
        let is_whole = games == 1 && tree.size() <= sgf::MOST_NODES && Tree::from(&record) == *tree;
        if !is_whole {
            let place = (games > 1).then_some(index);
            let source = Source { tree, anchors, record: record.clone(), place };
            record.source = Some(Arc::new(source));
        }
        Ok(reader.loaded(record, format, games))
    }
}

/// What a record was read from, kept if there is more in it than a record has a place for.
pub(super) struct Source {
    tree: Arc<Tree>,
    pub(super) anchors: sgf::Anchors,
    /// The record as it was then.
    pub(super) record: Record,
    /// Its index, if the file had several games.
    pub(super) place: Option<usize>,
}

impl Source {
    pub(super) fn tree(&self) -> &Tree {
        &self.tree
    }
}

impl std::fmt::Debug for Source {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "a tree of {} nodes", self.tree.size())
    }
}
