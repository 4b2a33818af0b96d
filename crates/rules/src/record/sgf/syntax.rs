//! The grammar of SGF, read without recursion.

use crate::record::{MAX_DEPTH, RecordError};

/// A piece of a game, between its outer brackets.
pub(super) enum Token<'a> {
    Open,
    Close,
    Node,
    /// One value with its escapes, and the name of its property as it was written.
    Value(&'a str, &'a str),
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
pub(super) fn next_game(bytes: &[u8], from: usize) -> Option<usize> {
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

pub(super) struct Scanner<'a> {
    text: &'a str,
    bytes: &'a [u8],
    at: usize,
    /// Whether the text came from a charset older than Unicode, and so may have been misread.
    is_legacy: bool,
}

impl<'a> Scanner<'a> {
    /// Reads the game that opens at `start`, and returns where it ends.
    pub(super) fn game(
        text: &'a str,
        start: usize,
        is_legacy: bool,
        mut take: impl FnMut(Token<'a>),
    ) -> Result<usize, RecordError> {
        let mut scanner = Scanner { text, bytes: text.as_bytes(), at: start + 1, is_legacy };
        let (mut depth, mut name) = (1, None);
        loop {
            let Some(&byte) = scanner.bytes.get(scanner.at) else {
                return Err(scanner.error("the record is cut short: a ) is missing"));
            };
            let token = match byte {
                b'[' => {
                    let name = name.ok_or_else(|| scanner.error("a value has no property name"))?;
                    take(Token::Value(name, scanner.value()?));
                    continue;
                }
                _ if byte.is_ascii_alphanumeric() => {
                    name = Some(scanner.name()?);
                    continue;
                }
                b'(' if depth >= MAX_DEPTH => return Err(RecordError::TooDeep),
                b')' if depth == 1 => return Ok(scanner.at + 1),
                b'(' => Token::Open,
                b')' => Token::Close,
                b';' => Token::Node,
                // Bytes past ASCII between properties are no-break spaces and the like.
                _ if byte.is_ascii_whitespace() || !byte.is_ascii() => {
                    scanner.at += 1;
                    continue;
                }
                _ => return Err(scanner.error("expected a property, such as B[hh]")),
            };
            depth = depth + usize::from(byte == b'(') - usize::from(byte == b')');
            (name, scanner.at) = (None, scanner.at + 1);
            take(token);
        }
    }

    fn error(&self, problem: &'static str) -> RecordError {
        let before = &self.bytes[..self.at.min(self.bytes.trim_ascii_end().len())];
        let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
        RecordError::Syntax { line, problem }
    }

    fn name(&mut self) -> Result<&'a str, RecordError> {
        let rest = &self.bytes[self.at..];
        let (word, after) = rest.split_at(word_length(rest));
        if !matches!(after.trim_ascii_start(), [] | [b'[', ..]) {
            return Err(self.error("a property has no value"));
        }
        self.at += word.len();
        Ok(&self.text[self.at - word.len()..self.at])
    }

    /// Reads from a `[` to the `]` that ends it.
    ///
    /// In GBK and Shift JIS the second byte of a character can be `\` or `]`. So a misread or
    /// damaged character can leave one of those behind it, or swallow the true `]`. Some servers
    /// also leave the brackets in a name such as `[club]Ada` unescaped. In each case what follows
    /// decides.
    fn value(&mut self) -> Result<&'a str, RecordError> {
        let start = self.at + 1;
        let mut at = start;
        let mut inner_brackets = 0;
        while let Some(&byte) = self.bytes.get(at) {
            let doubtful = self.is_legacy && !self.bytes[at - 1].is_ascii();
            let rest = &self.bytes[at + 1..];
            match byte {
                b']' if !(doubtful || inner_brackets > 0) || resumes(rest) => {
                    self.at = at + 1;
                    return Ok(&self.text[start..at]);
                }
                _ if doubtful && byte.is_ascii() && surely_resumes(&self.bytes[at..]) => {
                    self.at = at;
                    return Ok(&self.text[start..at]);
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
