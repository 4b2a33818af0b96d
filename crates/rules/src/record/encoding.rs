//! From a file's bytes to its text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// The whole text, and whether it came from a charset older than Unicode. A byte-order mark
/// overrides `stated`, and a claim of UTF-8 counts as none, as many files that make it hold GBK.
pub(super) fn decode<'a>(
    bytes: &'a [u8],
    stated: Option<&[u8]>,
    country: Option<&[u8]>,
) -> (Cow<'a, str>, bool) {
    let stated = stated.and_then(Encoding::for_label).filter(|it| it.output_encoding() != UTF_8);
    let encoding = match bytes {
        [1..=127, 0, ..] => UTF_16LE,
        [0, 1..=127, ..] => UTF_16BE,
        _ => stated.unwrap_or_else(|| detect(bytes, country)),
    };
    let (text, used, _) = encoding.decode(bytes);
    (text, used.output_encoding() != UTF_8)
}

/// The likeliest charset, for a file from the `country` of that top-level domain.
pub(super) fn detect(bytes: &[u8], country: Option<&[u8]>) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(country, Utf8Detection::Allow)
}
