//! Telling the formats apart, and settling which game a record is of.

use super::collection::{Collection, Games};
use super::transcript::{contest, playok, renjunet};
use super::{MAX_BYTES, Note, Record, RecordError, encoding, lists, plain, psq, renlib, sgf};
use crate::{Game, Mark, Rule, Shape, Variant};

/// The kinds of record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The Smart Game Format.
    Sgf,
    /// The format of Piskvork and Gomocup.
    Psq,
    /// Cells in the order played.
    Moves,
    /// Rows of marks.
    Board,
    /// An opening library of RenLib's, `.lib`.
    RenLib,
    /// A byte for each move, `.pos`.
    Pos,
    /// Piskvork's older format, `.rec`.
    Rec,
    /// Yixin's, `.sav`.
    Yixin,
    /// RenjuNet's database, `.rif`.
    RenjuNet,
    /// PlayOK's, with the tags of PGN.
    PlayOk,
    /// That of China's computer games contests.
    Contest,
    /// A link to a game at gomocalc or PlayOK.
    Link,
}

/// What the reader knows that a record may leave out.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The game. Its k overrides the record's; its size must be the record's, if that has one.
    pub shape: Option<Shape>,
    /// The rule, which overrides the record's.
    pub rule: Option<Rule>,
    /// Which of several games to read, from 1; the first by default.
    pub pick: Option<usize>,
    /// Whether to take a set-up that no moves lead to. The game then
    /// [starts from it](crate::Game::start).
    pub any_position: bool,
    /// Whose turn it is. A text board may then have any numbers of marks; any other record becomes
    /// a set-up if it is the other side's turn there.
    pub to_move: Option<Mark>,
}

/// A record, and how it was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The record.
    pub record: Record,
    /// The format that it was in.
    pub format: Format,
    /// How many games there were to pick from.
    pub games: usize,
    /// What was assumed or left out.
    pub notes: Vec<Note>,
}

/// Reads a record in any [`Format`], in UTF-8, UTF-16 or a legacy encoding. Every move is replayed,
/// so the status is never taken on trust. To refuse a huge file at once, pass only its first
/// [`MAX_BYTES`]` + 1` bytes.
pub fn read(bytes: &[u8], options: ReadOptions) -> Result<Loaded, RecordError> {
    let mut reader = Reader::from(options);
    match reader.content(bytes)? {
        (format, Content::Games(games)) => Collection::new(format, games, reader)?.load(),
        (format, Content::Record(record)) => match reader.pick(1)? {
            0 => Ok(reader.loaded(*record, format, 1)),
            index => Err(RecordError::NoSuchGame { picked: index + 1, games: 1 }),
        },
    }
}

/// The text of a file that people may have saved in any encoding, under the same limit as [`read`].
pub fn text(bytes: &[u8]) -> Result<String, RecordError> {
    decode(bytes).map(|(text, _)| text)
}

fn check_size(bytes: &[u8]) -> Result<(), RecordError> {
    if bytes.len() > MAX_BYTES { Err(RecordError::TooLarge) } else { Ok(()) }
}

fn decode(bytes: &[u8]) -> Result<(String, bool), RecordError> {
    check_size(bytes)?;
    let is_chinese = bytes.trim_ascii_start().starts_with(contest::START.as_bytes());
    let country = is_chinese.then_some(&b"cn"[..]);
    let (text, is_legacy) = encoding::decode(bytes, sgf::stated_charset(bytes), country);
    // DOS editors end a file with Ctrl-Z.
    Ok((text.trim_end_matches(['\0', '\x1a']).to_owned(), is_legacy))
}

/// What a file holds.
pub(super) enum Content {
    /// One line of moves, which have been played.
    Record(Box<Record>),
    Games(Games),
}

/// Weighs what a record states against the options, and notes what had to be assumed.
pub(super) struct Reader {
    pub(super) options: ReadOptions,
    pub(super) notes: Vec<Note>,
}

impl From<ReadOptions> for Reader {
    fn from(options: ReadOptions) -> Reader {
        Reader { options, notes: Vec::new() }
    }
}

impl Reader {
    pub(super) fn content(&mut self, bytes: &[u8]) -> Result<(Format, Content), RecordError> {
        check_size(bytes)?;
        if bytes.starts_with(renlib::MAGIC) {
            let tree = renlib::read(bytes, self)?;
            return Ok((Format::RenLib, Content::Games(Games::One(tree.into()))));
        }
        // Nothing marks a `.pos`, so it is what is left.
        self.text_content(bytes).or_else(|error| {
            self.notes.clear();
            let record = lists::pos(bytes, self).ok_or(error)??;
            Ok((Format::Pos, Content::Record(record.into())))
        })
    }

    fn text_content(&mut self, bytes: &[u8]) -> Result<(Format, Content), RecordError> {
        let (whole, is_legacy) = decode(bytes)?;
        let text = whole.trim();
        let games = |sgf, is_legacy| Content::Games(Games::Sgf(sgf::Games::find(sgf, is_legacy)));
        // SGF may start anywhere, even in a player's name, so formats with a clear start come first.
        let (format, record) = if psq::recognises(text) {
            (Format::Psq, psq::read(text, self))
        } else if renjunet::recognises(text) {
            return Ok((Format::RenjuNet, games(renjunet::to_sgf(text)?, false)));
        } else if playok::recognises(text) {
            return Ok((Format::PlayOk, games(playok::to_sgf(text)?, false)));
        } else if text.starts_with(contest::START) {
            return Ok((Format::Contest, games(contest::to_sgf(text)?, false)));
        } else if sgf::recognises(&whole) {
            return Ok((Format::Sgf, games(whole, is_legacy)));
        } else if let Some(record) = lists::rec(text, self) {
            (Format::Rec, record)
        } else if let Some(record) = lists::sav(text, self) {
            (Format::Yixin, record)
        } else if let Some(record) = lists::link(text, self) {
            (Format::Link, record)
        } else {
            plain::read(text, self).map(|(format, record)| (format, Ok(record)))?
        };
        Ok((format, Content::Record(record?.into())))
    }

    /// The index of the game to read out of `games`, which may be past the last.
    pub(super) fn pick(&mut self, games: usize) -> Result<usize, RecordError> {
        if self.options.pick.is_none() && games > 1 {
            self.notes.push(Note::FirstOfSeveral(games));
        }
        let picked = self.options.pick.unwrap_or(1);
        picked.checked_sub(1).ok_or(RecordError::NoSuchGame { picked, games })
    }

    pub(super) fn loaded(mut self, record: Record, format: Format, games: usize) -> Loaded {
        let record = record.with_mover(self.options.to_move);
        self.notes.extend((record.setup > 0).then_some(Note::InventedOrder));
        Loaded { record, format, games, notes: self.notes }
    }

    /// The game of a record that states its size, and perhaps k.
    pub(super) fn sized(
        &mut self,
        (width, height): (usize, usize),
        k: Option<usize>,
    ) -> Result<Shape, RecordError> {
        let usual = Shape::with_usual_k(width, height)?;
        match (self.options.shape, k) {
            (Some(shape), _) if (shape.width(), shape.height()) != (width, height) => {
                Err(RecordError::Mismatch { width, height, shape })
            }
            (Some(shape), _) => {
                self.notes
                    .extend(k.filter(|&k| k != shape.k()).map(|k| Note::OverrodeK { stated: k }));
                Ok(shape)
            }
            (None, Some(k)) => Ok(Shape::new(width, height, k)?),
            (None, None) => {
                self.notes.push(Note::AssumedK(usual.k()));
                Ok(usual)
            }
        }
    }

    /// The game of a record that states no size, but looks like one of `likely`, or `is_sure` to be.
    pub(super) fn sizeless(&mut self, likely: Shape, is_sure: bool) -> Shape {
        self.options.shape.unwrap_or_else(|| {
            self.notes.extend((!is_sure).then_some(Note::AssumedGame(likely)));
            likely
        })
    }

    /// An empty game of `shape`, under the rule that was asked for or else `stated`.
    pub(super) fn game(&mut self, shape: Shape, stated: Option<Rule>) -> Result<Game, RecordError> {
        Ok(Variant::new(shape, self.rule(stated)).checked()?.into())
    }

    pub(super) fn rule(&mut self, stated: Option<Rule>) -> Rule {
        let rule = self.options.rule.or(stated).unwrap_or_default();
        let overridden = stated.filter(|&stated| stated != rule);
        self.notes.extend(overridden.map(|stated| Note::OverrodeRule { stated }));
        rule
    }
}
