//! Telling the formats apart, and settling which game a record is of.

use super::{MAX_BYTES, Note, Record, RecordError, encoding, plain, psq, sgf};
use crate::{Game, Rule, Shape, Variant};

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
    let (text, is_legacy) = decode(bytes)?;
    let mut reader = Reader { options, games: 1, notes: Vec::new() };
    // SGF may start anywhere, even in the name of a psq's player, so it is looked for second.
    let (format, record) = if psq::recognises(text.trim()) {
        reader.pick(1)?;
        (Format::Psq, psq::read(text.trim(), &mut reader)?)
    } else if sgf::recognises(&text) {
        (Format::Sgf, sgf::read(&text, is_legacy, &mut reader)?)
    } else {
        reader.pick(1)?;
        plain::read(text.trim(), &mut reader)?
    };
    if record.setup > 0 {
        reader.notes.push(Note::InventedOrder);
    }
    Ok(Loaded { record, format, games: reader.games, notes: reader.notes })
}

/// The text of a file that people may have saved in any encoding, under the same limit as [`read`].
pub fn text(bytes: &[u8]) -> Result<String, RecordError> {
    decode(bytes).map(|(text, _)| text)
}

fn decode(bytes: &[u8]) -> Result<(String, bool), RecordError> {
    if bytes.len() > MAX_BYTES {
        return Err(RecordError::TooLarge);
    }
    let (text, is_legacy) = encoding::decode(bytes, sgf::stated_charset(bytes));
    // DOS editors end a file with Ctrl-Z.
    Ok((text.trim_end_matches(['\0', '\x1a']).to_owned(), is_legacy))
}

/// Weighs what a record states against the options, and notes what had to be assumed.
pub(super) struct Reader {
    pub(super) options: ReadOptions,
    games: usize,
    pub(super) notes: Vec<Note>,
}

impl Reader {
    /// The index of the game to read out of `games`.
    pub(super) fn pick(&mut self, games: usize) -> Result<usize, RecordError> {
        self.games = games;
        if self.options.pick.is_none() && games > 1 {
            self.notes.push(Note::FirstOfSeveral(games));
        }
        match self.options.pick.unwrap_or(1) {
            picked if (1..=games).contains(&picked) => Ok(picked - 1),
            picked => Err(RecordError::NoSuchGame { picked, games }),
        }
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

    /// The game of a record that states no size, but looks like one of `likely`.
    pub(super) fn sizeless(&mut self, likely: Shape) -> Shape {
        self.options.shape.unwrap_or_else(|| {
            self.notes.push(Note::AssumedGame(likely));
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
