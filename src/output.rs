//! Writing to standard output. Unlike `println!`, these return an error on a closed pipe.

use std::fmt::Display;
use std::io::{self, Write};

/// Writes `text` and a line break.
pub(crate) fn say(text: impl Display) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "{text}")?;
    Ok(out.flush()?)
}

/// Writes one JSON object on one line.
pub(crate) fn say_json(object: &impl serde::Serialize) -> anyhow::Result<()> {
    say(serde_json::to_string(object)?)
}
