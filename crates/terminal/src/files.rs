//! Saving games to files that the player names, and loading them.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use noughts_rules::printable;
use noughts_rules::record::{self, Loaded, ReadOptions, Record};

/// How the name of a file begins while it is being written.
pub(crate) const DRAFT_PREFIX: &str = ".tmp";

/// A path as people type or drop it into a terminal: perhaps in quotes, perhaps starting with `~`.
pub(crate) fn typed_path(text: &str) -> PathBuf {
    let text = text.trim();
    let unquoted = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    let path = Path::new(unquoted('"').or_else(|| unquoted('\'')).unwrap_or(text));
    match (path.strip_prefix("~"), etcetera::home_dir()) {
        (Ok(rest), Ok(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

pub(crate) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// Reads game number `pick` of a file, or its first. The error is a sentence.
pub(crate) fn load(path: &Path, pick: Option<usize>) -> Result<Loaded, String> {
    let refusal =
        |cause: &dyn ToString| format!("Cannot load {}: {}.", shown(path), cause.to_string());
    let mut bytes = Vec::new();
    let file = require_file(path).and_then(|()| File::open(path));
    file.and_then(|file| file.take(record::MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| refusal(&error))?;
    let mut options = ReadOptions::default();
    options.pick = pick;
    record::read(&bytes, options).map_err(|error| refusal(&error))
}

/// Opening a pipe could block for ever, and a device must not be replaced.
fn require_file(path: &Path) -> io::Result<()> {
    if fs::metadata(path)?.is_file() { Ok(()) } else { Err(io::Error::other("it is not a file")) }
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Saving {
    Done(String),
    /// Nothing was written. The text asks whether to replace the file.
    Exists(String),
    Failed(String),
}

/// Writes psq for `.psq`, a move list for `.txt`, and SGF for any other name.
pub(crate) fn save(record: &Record, path: &Path, replace: bool) -> Saving {
    let text = match path.extension().map(|ending| ending.to_ascii_lowercase()) {
        Some(ending) if ending == "psq" => record.to_psq(),
        Some(ending) if ending == "txt" => record.to_move_list(),
        _ => record.to_sgf(),
    };
    let name = shown(path);
    let written = match create(path, &text) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => match require_file(path) {
            Ok(()) if !replace => return Saving::Exists(format!("{name} exists. Replace it?")),
            checked => checked.and_then(|()| write_over(path, &text)),
        },
        written => written,
    };
    if let Err(error) = written {
        return Saving::Failed(format!("Cannot save to {name}: {error}. Try another name."));
    }
    let (shape, rule) = (record.game.shape(), record.game.rule());
    let reread = record::read(text.as_bytes(), ReadOptions::default()).map(|back| back.record.game);
    Saving::Done(if reread.is_ok_and(|game| (game.shape(), game.rule()) == (shape, rule)) {
        format!("Saved to {name}.")
    } else {
        format!(
            "Saved to {name}. To load it, add --game {shape} --rule {rule}; .sgf needs neither."
        )
    })
}

fn create(path: &Path, text: &str) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    let written = file.write_all(text.as_bytes()).and_then(|()| file.sync_all());
    written.inspect_err(|_| drop(fs::remove_file(path)))
}

/// Follows links and keeps permissions. If it fails, the old file is still whole.
fn write_over(path: &Path, text: &str) -> io::Result<()> {
    let path = fs::canonicalize(path)?;
    let permissions = fs::metadata(&path)?.permissions();
    if permissions.readonly() {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    write_atomically(&path, text.as_bytes())?;
    fs::set_permissions(&path, permissions)
}

/// After a crash or a power cut, `path` holds either all of `bytes` or what it held before. Only
/// its owner may read it.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::NamedTempFile::with_prefix_in(DRAFT_PREFIX, folder)?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    // The new name lasts only once the folder is synced, which not every system can do.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}
