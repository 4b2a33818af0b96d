//! Saving the games of a match.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Context;
use noughts_rules::record::MAX_BYTES;

use crate::failure::bad_input;
use crate::options::{note, read_bounded};

/// An SGF file that games are added to as they end. Before it grows too large to be read back, the
/// games go on in a second: `games.sgf`, then `games.2.sgf`.
pub(crate) struct Archive {
    first: PathBuf,
    volume: usize,
    path: PathBuf,
    file: File,
}

impl Archive {
    pub(crate) fn new(path: &Path) -> anyhow::Result<Archive> {
        Ok(Archive { first: path.into(), volume: 1, path: path.into(), file: open(path)? })
    }

    pub(crate) fn add(&mut self, sgf: &str) -> anyhow::Result<()> {
        while self.file.metadata()?.len() + sgf.len() as u64 > MAX_BYTES as u64 {
            self.volume += 1;
            let extension = self.first.extension().unwrap_or("sgf".as_ref()).display();
            self.path = self.first.with_extension(format!("{}.{extension}", self.volume));
            self.file = open(&self.path)?;
            note(format!("a record holds 64 MB, so the games go on in {}", self.path.display()));
        }
        let written = self.file.write_all(sgf.as_bytes());
        written.with_context(|| format!("cannot write to {}", self.path.display()))
    }
}

fn open(path: &Path) -> anyhow::Result<File> {
    let name = path.display();
    if path.is_file() && !matches!(read_bounded(path)?.trim_ascii_start(), [] | [b'(', ..]) {
        return Err(bad_input(format!("{name} exists and is not SGF; give --sgf another file")));
    }
    let file = File::options().create(true).append(true).open(path);
    file.map_err(|error| bad_input(format!("cannot write to {name}: {error}")))
}
