//! Reading and writing the files that the player names.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use noughts_rules::printable;
use noughts_rules::record::{self, Collection, Loaded, ReadOptions};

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
    let mut options = ReadOptions::default();
    (options.pick, options.any_position) = (pick, true);
    record::read(&read(path)?, options).map_err(|error| refusal(path, &error))
}

/// Every game of a file. The error is a sentence.
pub(crate) fn games(path: &Path) -> Result<Collection, String> {
    Collection::read(&read(path)?, ReadOptions::default()).map_err(|error| refusal(path, &error))
}

pub(crate) fn refusal(path: &Path, cause: &dyn ToString) -> String {
    format!("Cannot load {}: {}.", shown(path), cause.to_string())
}

fn read(path: &Path) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let file = require_file(path).and_then(|()| File::open(path));
    file.and_then(|file| file.take(record::MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| refusal(path, &error))?;
    Ok(bytes)
}

/// Opening a pipe could block for ever, and a device must not be replaced.
fn require_file(path: &Path) -> io::Result<()> {
    if fs::metadata(path)?.is_file() { Ok(()) } else { Err(io::Error::other("it is not a file")) }
}

/// Writes `bytes` to a file that is new, or if it may `replace` one, to any.
pub(crate) fn write(path: &Path, bytes: &[u8], replace: bool) -> io::Result<()> {
    match create(path, bytes) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            require_file(path)?;
            if replace { write_over(path, bytes) } else { Err(error) }
        }
        written => written,
    }
}

fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    let written = file.write_all(bytes).and_then(|()| file.sync_all());
    written.inspect_err(|_| drop(fs::remove_file(path)))
}

/// Follows links and keeps permissions. If it fails, the old file is still whole.
fn write_over(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path)?;
    let permissions = fs::metadata(&path)?.permissions();
    if permissions.readonly() {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    write_atomically(&path, bytes)?;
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
