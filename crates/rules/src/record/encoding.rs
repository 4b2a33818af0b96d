//! The character encodings in which records are found.

use std::borrow::Cow;

use encoding_rs::{Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The bytes with any byte-order mark gone and UTF-16 turned into UTF-8, so that ASCII is ASCII.
/// The flag says that they are known to be UTF-8, whatever the record itself claims.
pub(super) fn ascii_compatible(bytes: &[u8]) -> (Cow<'_, [u8]>, bool) {
    let (encoding, mark_length) = match (Encoding::for_bom(bytes), bytes) {
        (Some(marked), _) => marked,
        (None, [1..=127, 0, ..]) => (UTF_16LE, 0),
        (None, [0, 1..=127, ..]) => (UTF_16BE, 0),
        (None, _) => return (bytes.into(), false),
    };
    let bytes = &bytes[mark_length..];
    if encoding == UTF_8 {
        return (bytes.into(), true);
    }
    (encoding.decode_without_bom_handling(bytes).0.into_owned().into_bytes().into(), true)
}

/// Reads a name or a comment as best it can. Programs write UTF-8 without saying so, and GBK while
/// saying UTF-8; all else that is not what it claims is taken as Latin-1.
pub(super) fn decode<'a>(bytes: &'a [u8], declared: Option<&'static Encoding>) -> Cow<'a, str> {
    let strictly = |encoding: &'static Encoding| {
        encoding.decode_without_bom_handling_and_without_replacement(bytes)
    };
    let has_wide_pair = || bytes.windows(2).any(|pair| pair.iter().all(|&byte| byte > 0xa0));
    declared
        .filter(|encoding| encoding.is_ascii_compatible())
        .and_then(strictly)
        .or_else(|| strictly(UTF_8))
        .or_else(|| (declared == Some(UTF_8) && has_wide_pair()).then(|| strictly(GBK)).flatten())
        .unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(bytes).0)
}
