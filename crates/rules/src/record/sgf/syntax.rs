//! The grammar of SGF, read without recursion.

use crate::record::{MAX_DEPTH, RecordError};

/// The games of a file.
#[derive(Default)]
pub(super) struct Collection<'a> {
    /// Every bracketed sequence. One game's sequences stand together, its root first.
    pub(super) sequences: Vec<Sequence<'a>>,
    /// The root sequence of each whole game.
    pub(super) games: Vec<usize>,
    /// Why reading stopped early.
    pub(super) damage: Option<RecordError>,
}

/// The nodes between a bracket and its variations. Where one node ends does not matter to us.
#[derive(Default)]
pub(super) struct Sequence<'a> {
    pub(super) properties: Vec<Property<'a>>,
    pub(super) variations: Vec<usize>,
}

/// One value of a property.
pub(super) struct Property<'a> {
    /// The name, if it has one or two letters. Those that mean anything to us do.
    name: [u8; 2],
    /// In UTF-8, with its escapes.
    pub(super) value: &'a [u8],
}

impl Property<'_> {
    pub(super) fn name(&self) -> &[u8] {
        self.name.trim_ascii_end()
    }
}

pub(in crate::record) fn recognises(text: &str) -> bool {
    // In a picture or an archive, something looks like the start of a game by chance.
    next_game(text.as_bytes(), 0).is_some_and(|start| !text[..start].contains('\0'))
}

/// The value of the first `CA`, which has to be found before the file can be decoded.
pub(in crate::record) fn stated_charset(bytes: &[u8]) -> Option<&[u8]> {
    let is_it =
        |part: &[u8]| !part[0].is_ascii_alphabetic() && part[1..].eq_ignore_ascii_case(b"CA[");
    bytes[bytes.windows(4).position(is_it)? + 4..].split(|&byte| byte == b']').next()
}

/// Where the next game opens. Text around games, such as the lines of a mail, is skipped. Prose
/// and programs have brackets too, so after any such text a game must open with a likely property.
fn next_game(bytes: &[u8], from: usize) -> Option<usize> {
    let first = bytes.len() - bytes[from..].trim_ascii_start().len();
    let opens = |at: usize| {
        let rest = bytes[at + 1..].trim_ascii_start();
        match rest.strip_prefix(b";") {
            _ if at == first => matches!(rest, [b';' | b'(', ..]) || property_name(rest).is_some(),
            Some(node) => matches!(property_name(node.trim_ascii_start()), Some([b'A'..=b'Z', ..])),
            None => matches!(property_name(rest), Some(b"FF" | b"GM" | b"SZ")),
        }
    };
    (first..bytes.len()).find(|&at| bytes[at] == b'(' && opens(at))
}

impl<'a> Collection<'a> {
    pub(super) fn parse(text: &'a str, is_legacy: bool) -> Collection<'a> {
        let (mut collection, bytes) = (Collection::default(), text.as_bytes());
        let mut scanner = Scanner { bytes, at: 0, is_legacy };
        while let Some(start) = next_game(bytes, scanner.at) {
            scanner.at = start + 1;
            match collection.parse_game(&mut scanner) {
                Ok(root) => collection.games.push(root),
                Err(error) => return Collection { damage: Some(error), ..collection },
            }
        }
        collection
    }

    /// Reads from just inside a game's opening bracket to its closing one.
    fn parse_game(&mut self, scanner: &mut Scanner<'a>) -> Result<usize, RecordError> {
        let root = self.sequences.len();
        self.sequences.push(Sequence::default());
        let mut open = vec![root];
        let mut name = None;
        while let Some(&current) = open.last() {
            let Some(&byte) = scanner.bytes.get(scanner.at) else {
                return Err(scanner.error("the record is cut short: a ) is missing"));
            };
            match byte {
                b'[' => {
                    let name = name.ok_or_else(|| scanner.error("a value has no property name"))?;
                    let value = scanner.value()?;
                    self.sequences[current].properties.push(Property { name, value });
                    continue;
                }
                _ if byte.is_ascii_alphanumeric() => {
                    name = Some(scanner.name()?);
                    continue;
                }
                b'(' if open.len() >= MAX_DEPTH => return Err(RecordError::TooDeep),
                b'(' => {
                    let variation = self.sequences.len();
                    self.sequences[current].variations.push(variation);
                    self.sequences.push(Sequence::default());
                    open.push(variation);
                    name = None;
                }
                b')' => {
                    open.pop();
                    name = None;
                }
                b';' => name = None,
                // Bytes past ASCII between properties are no-break spaces and the like.
                _ if byte.is_ascii_whitespace() || !byte.is_ascii() => {}
                _ => return Err(scanner.error("expected a property, such as B[hh]")),
            }
            scanner.at += 1;
        }
        Ok(root)
    }

    /// The properties of the main line that starts at `root`.
    pub(super) fn main_line(&self, root: usize) -> impl Iterator<Item = &Property<'a>> {
        let first_variation = |&at: &usize| self.sequences[at].variations.first().copied();
        let sequences = std::iter::successors(Some(root), first_variation);
        sequences.flat_map(|at| &self.sequences[at].properties)
    }
}

struct Scanner<'a> {
    bytes: &'a [u8],
    at: usize,
    /// Whether the text came from a charset older than Unicode, and so may have been misread.
    is_legacy: bool,
}

impl<'a> Scanner<'a> {
    fn error(&self, problem: &'static str) -> RecordError {
        let before = &self.bytes[..self.at.min(self.bytes.trim_ascii_end().len())];
        let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
        RecordError::Syntax { line, problem }
    }

    /// Reads a property's name. Old files pad names with lower case, as in `AddBlack`.
    fn name(&mut self) -> Result<[u8; 2], RecordError> {
        let rest = &self.bytes[self.at..];
        let (word, after) = rest.split_at(word_length(rest));
        if !matches!(after.trim_ascii_start(), [] | [b'[', ..]) {
            return Err(self.error("a property has no value"));
        }
        self.at += word.len();
        let padded = word.iter().any(u8::is_ascii_uppercase);
        let letters = word.iter().filter(|byte| !(padded && byte.is_ascii_lowercase()));
        let mut letters = letters.map(u8::to_ascii_uppercase);
        Ok(match (letters.next(), letters.next(), letters.next()) {
            (Some(first), second, None) => [first, second.unwrap_or(b' ')],
            _ => *b"  ",
        })
    }

    /// Reads from a `[` to the `]` that ends it.
    ///
    /// In GBK and Shift JIS the second byte of a character can be `\` or `]`. So a misread or
    /// damaged character can leave one of those behind it, or swallow the true `]`. Some servers
    /// also leave the brackets in a name such as `[club]Ada` unescaped. In each case what follows
    /// decides.
    fn value(&mut self) -> Result<&'a [u8], RecordError> {
        let start = self.at + 1;
        let mut at = start;
        let mut inner_brackets = 0;
        while let Some(&byte) = self.bytes.get(at) {
            let doubtful = self.is_legacy && !self.bytes[at - 1].is_ascii();
            let rest = &self.bytes[at + 1..];
            match byte {
                b']' if !(doubtful || inner_brackets > 0) || resumes(rest) => {
                    self.at = at + 1;
                    return Ok(&self.bytes[start..at]);
                }
                _ if doubtful && surely_resumes(&self.bytes[at..]) => {
                    self.at = at;
                    return Ok(&self.bytes[start..at]);
                }
                b'\\' if !(doubtful && rest.strip_prefix(b"]").is_some_and(resumes)) => at += 2,
                _ => {
                    inner_brackets +=
                        i32::from(byte == b'[') - i32::from(byte == b']' && inner_brackets > 0);
                    at += 1;
                }
            }
        }
        Err(self.error("the record is cut short: a ] is missing"))
    }
}

fn word_length(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count()
}

/// The word at the start of `bytes`, if a value follows it.
fn property_name(bytes: &[u8]) -> Option<&[u8]> {
    let (word, rest) = bytes.split_at(word_length(bytes));
    rest.starts_with(b"[").then_some(word)
}

/// Splits `bytes` after the spaces, semicolons and brackets at its start.
fn split_structure(bytes: &[u8]) -> (&[u8], &[u8]) {
    let is_structure = |byte: &&u8| byte.is_ascii_whitespace() || b";()".contains(byte);
    bytes.split_at(bytes.iter().take_while(is_structure).count())
}

/// Whether `rest` looks like what follows the end of a value.
fn resumes(rest: &[u8]) -> bool {
    let (structure, rest) = split_structure(rest);
    structure.contains(&b')')
        || matches!(rest[word_length(rest)..].trim_ascii_start(), [] | [b'[', ..])
}

/// Whether `rest` is a move, another property or the file's end, and so hardly a part of a text.
fn surely_resumes(rest: &[u8]) -> bool {
    let (structure, rest) = split_structure(rest);
    match property_name(rest) {
        Some(b"B" | b"W") => structure.contains(&b';'),
        Some([b'A'..=b'Z', b'A'..=b'Z']) => true,
        _ => rest.is_empty() && structure.contains(&b')'),
    }
}
