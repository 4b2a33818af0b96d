//! Reading and writing the files of the data folder.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use noughts_engine::PlayerProgress;
use noughts_rules::printable;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::files::{DRAFT_PREFIX, write_atomically};

/// Version 2 only adds to version 1: clocks, the level `auto`, a server and progress.
const VERSION: u32 = 2;
/// The folder of unfinished games.
pub(super) const GAMES: &str = "games";
/// The folder of studies.
pub(super) const STUDIES: &str = "studies";
/// Far more than any of our files holds.
const MAX_BYTES: u64 = 8 << 20;

/// The data folder: settings, scores, progress, unfinished games, studies and seats in online games.
#[derive(Debug)]
pub struct Store {
    folder: Option<PathBuf>,
    notices: Vec<String>,
    /// How many of the notices were handed out. All are kept, so that none is given twice.
    told: usize,
    pub(super) unsaved_progress: Option<PlayerProgress>,
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

enum Unreadable {
    Io(io::Error),
    Damaged,
    Newer,
}

impl Store {
    /// The folder that `NOUGHTS_DATA_DIR` names, or else the platform's own for `noughts`. It is
    /// made when there is something to put in it.
    pub fn open() -> Store {
        let chosen = std::env::var_os("NOUGHTS_DATA_DIR").filter(|folder| !folder.is_empty());
        let platform = || Some(etcetera::choose_base_strategy().ok()?.data_dir().join("noughts"));
        Store::of(chosen.map(PathBuf::from).or_else(platform))
    }

    /// A store in `folder`.
    pub fn at(folder: impl Into<PathBuf>) -> Store {
        Store::of(Some(folder.into()))
    }

    fn of(folder: Option<PathBuf>) -> Store {
        Store { folder, notices: Vec::new(), told: 0, unsaved_progress: None }
    }

    /// What the player has not yet been told.
    pub fn take_notices(&mut self) -> Vec<String> {
        let told = std::mem::replace(&mut self.told, self.notices.len());
        self.notices[told..].to_vec()
    }

    pub(crate) fn notify(&mut self, notice: &str) {
        let notice = printable(notice);
        if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }

    /// Where `name` is kept, for the parts of noughts that write files of their own.
    #[doc(hidden)]
    pub fn path(&self, name: &str) -> io::Result<PathBuf> {
        let folder = self.folder.as_ref().ok_or_else(|| io::Error::other("no home folder"))?;
        Ok(folder.join(name))
    }

    /// The content of the file `name`, if it is there and sound.
    pub(super) fn read<T: DeserializeOwned>(&mut self, name: &str) -> Option<T> {
        let path = self.path(name).ok()?;
        parse(&path).unwrap_or_else(|_| {
            // Another copy may be mending the file, so look again with the folder to ourselves.
            let _lock = self.lock();
            self.read_or_set_aside(&path).ok().flatten()
        })
    }

    /// Fails if the file is still there and must not be written over.
    fn read_or_set_aside<T: DeserializeOwned>(&mut self, path: &Path) -> Result<Option<T>, ()> {
        let shown = path.display();
        let (notice, result) = match parse(path) {
            Ok(content) => return Ok(content),
            Err(Unreadable::Io(error)) => (format!("Cannot read {shown}: {error}."), Err(())),
            Err(Unreadable::Newer) => {
                (format!("{shown} is from a newer noughts, and is left as it is."), Err(()))
            }
            Err(Unreadable::Damaged) => match set_aside(path) {
                Ok(aside) => {
                    (format!("A damaged file was set aside as {}.", aside.display()), Ok(None))
                }
                Err(_) => (format!("{shown} is damaged, and is left as it is."), Err(())),
            },
        };
        self.notify(&notice);
        result
    }

    /// Keeps other copies of the program from changing files until the result is dropped.
    pub(super) fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(self.path("")?)?;
        let file = File::options().create(true).append(true).read(true).open(self.path("lock")?)?;
        match file.lock() {
            Err(error) if error.kind() != io::ErrorKind::Unsupported => Err(error),
            _ => Ok(file),
        }
    }

    /// Removes what copies that were killed left half written. Every write holds the lock, so a
    /// draft that is still there once we have it has no writer.
    pub(crate) fn clear_drafts(&self) {
        let entries = ["", GAMES, STUDIES].into_iter().flat_map(|folder| self.entries(folder));
        let is_draft = |entry: &fs::DirEntry| {
            // Six random characters follow the prefix. The folder may hold other people's files.
            let name = entry.file_name();
            let rest = name.to_str().and_then(|name| name.strip_prefix(DRAFT_PREFIX));
            rest.is_some_and(|rest| rest.len() == 6 && rest.chars().all(char::is_alphanumeric))
        };
        let drafts: Vec<_> = entries.filter(is_draft).collect();
        if !drafts.is_empty()
            && let Ok(_lock) = self.lock()
        {
            drafts.iter().for_each(|draft| drop(fs::remove_file(draft.path())));
        }
    }

    pub(super) fn entries(&self, folder: &str) -> impl Iterator<Item = fs::DirEntry> + use<> {
        self.path(folder).and_then(fs::read_dir).into_iter().flatten().flatten()
    }

    /// The files of `folder` with that `ending`, the one written last coming first.
    pub(super) fn latest_files(&self, folder: &str, ending: &str) -> Vec<String> {
        let dated = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok().filter(|n| n.ends_with(ending))?;
            Some((entry.metadata().ok()?.modified().ok()?, format!("{folder}/{name}")))
        };
        let mut files: Vec<_> = self.entries(folder).filter_map(dated).collect();
        files.sort_by(|a, b| b.cmp(a));
        files.into_iter().map(|(_, name)| name).collect()
    }

    /// Another copy may have removed it first, and a file that stays does no harm.
    pub(super) fn remove(&self, name: &str) {
        let _ = self.path(name).and_then(fs::remove_file);
    }

    /// Applies `edit` to what the file `name` holds now, so that no other copy's change is lost.
    /// Returns whether it is stored.
    pub(super) fn change<T>(&mut self, name: &str, edit: impl FnOnce(&mut T)) -> bool
    where
        T: Default + Serialize + DeserializeOwned,
    {
        let (_lock, path) = match self.lock().and_then(|lock| Ok((lock, self.path(name)?))) {
            Ok(locked) => locked,
            Err(error) => {
                self.cannot_save(&error);
                return false;
            }
        };
        self.read_or_set_aside(&path).is_ok_and(|content| {
            let mut content = content.unwrap_or_default();
            edit(&mut content);
            self.write(name, content)
        })
    }

    /// Returns whether `content` is now on disk. The caller holds the lock.
    pub(super) fn write(&mut self, name: &str, content: impl Serialize) -> bool {
        let written = self.path(name).and_then(|path| {
            let text = serde_json::to_string_pretty(&Versioned { version: VERSION, content })?;
            write_atomically(&path, (text + "\n").as_bytes())
        });
        written.inspect_err(|error| self.cannot_save(error)).is_ok()
    }

    pub(super) fn cannot_save(&mut self, error: &io::Error) {
        let place = self.folder.as_ref().map(|folder| format!(" in {}", folder.display()));
        self.notify(&format!(
            "Cannot save{} ({}). You can still play; set NOUGHTS_DATA_DIR to keep games elsewhere.",
            place.unwrap_or_default(),
            error.kind(),
        ));
    }
}

fn parse<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, Unreadable> {
    use io::ErrorKind::{NotADirectory, NotFound};
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes)) {
        Err(error) if matches!(error.kind(), NotFound | NotADirectory) => return Ok(None),
        result => result.map_err(Unreadable::Io)?,
    };
    // Notepad puts a byte-order mark before a file that was edited by hand.
    let json = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes);
    let file: Versioned<serde_json::Value> =
        serde_json::from_slice(json).map_err(|_| Unreadable::Damaged)?;
    if file.version > VERSION {
        return Err(Unreadable::Newer);
    }
    serde_json::from_value(file.content).map(Some).map_err(|_| Unreadable::Damaged)
}

/// Renames `path` to the first of `NAME.damaged-1`, `NAME.damaged-2` and so on that is free.
fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut names = (1..).map(|number: u32| path.with_added_extension(format!("damaged-{number}")));
    let aside = names.find(|name| !name.exists()).ok_or(io::ErrorKind::AlreadyExists)?;
    fs::rename(path, &aside)?;
    Ok(aside)
}
