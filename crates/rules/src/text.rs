//! Reading and repeating text that people typed.

use std::fmt::Display;

/// Returns `text` with every character that could steer a terminal, break a line or reorder its
/// neighbours replaced by `�`.
pub fn printable(text: &str) -> String {
    let replace = |c| if is_control(c) { char::REPLACEMENT_CHARACTER } else { c };
    text.chars().map(replace).collect()
}

/// Control codes, line separators, and the marks that override the direction of writing.
pub(crate) fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The start of `text`, short and safe enough to quote in an error.
pub(crate) fn excerpt(text: &str) -> String {
    const SHOWN: usize = 24;
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
}

/// A word that is none of those allowed in its place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{word}' is not a {kind}; use {choices}")]
pub struct UnknownWord {
    word: String,
    kind: &'static str,
    choices: String,
}

impl UnknownWord {
    /// Names one more choice, apart from the others.
    pub(crate) fn or(self, choice: &str) -> UnknownWord {
        UnknownWord { choices: format!("{}, or {choice}", self.choices), ..self }
    }
}

/// Finds the one of `choices` that is written as `word`, in any letter case.
pub(crate) fn parse_word<T: Copy + Display>(
    word: &str,
    kind: &'static str,
    choices: &[T],
) -> Result<T, UnknownWord> {
    let names: Vec<String> = choices.iter().map(|c| c.to_string().to_lowercase()).collect();
    if let Some(found) = names.iter().position(|name| name.eq_ignore_ascii_case(word.trim())) {
        return Ok(choices[found]);
    }
    let (others, last) = names.split_at(names.len() - 1);
    let choices = format!("{} or {}", others.join(", "), last.concat());
    Err(UnknownWord { word: excerpt(word), kind, choices })
}

/// Reads ASCII digits. A number too large to hold reads as `usize::MAX`, so that callers report it
/// as out of range and not as malformed.
pub(crate) fn parse_number(text: &str) -> Option<usize> {
    let digits = !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
    digits.then(|| text.parse().unwrap_or(usize::MAX))
}
