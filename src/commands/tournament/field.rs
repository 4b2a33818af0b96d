//! Who plays: from words and folders to players with names.

use std::fs;
use std::path::{Path, PathBuf};

use noughts_play::tournament::MAX_PLAYERS;
use noughts_rules::{Level, printable};
use noughts_tournament::{Contestant, Player};

use crate::failure::bad_input;
use crate::options::note;

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

pub(super) struct Entrant {
    /// No other entrant has it.
    pub(super) name: String,
    pub(super) player: Player,
    pub(super) is_from_folder: bool,
}

/// At least two entrants.
pub(super) fn read(words: &[String]) -> anyhow::Result<Vec<Entrant>> {
    let mut field = Vec::new();
    for word in words {
        let path = Path::new(word);
        match word.parse::<Level>() {
            Err(_) if path.is_dir() => field.extend(in_folder(path)?),
            Err(_) if path.is_file() && is_python(path) => field.push(of_file(path, false)),
            _ => {
                let player: Player = word.parse().map_err(bad_input)?;
                let name = Contestant::new(player.clone()).name();
                field.push(Entrant { name, player, is_from_folder: false });
            }
        }
    }
    if !(2..=MAX_PLAYERS).contains(&field.len()) {
        return Err(bad_input(format!(
            "a tournament takes from 2 to {MAX_PLAYERS} players, and this one has {}",
            field.len()
        )));
    }
    for at in 0..field.len() {
        let (earlier, [entrant, ..]) = field.split_at_mut(at) else { break };
        let names = std::iter::once(entrant.name.clone())
            .chain((2..).map(|nth| format!("{} {nth}", entrant.name)));
        entrant.name =
            { names }.find(|name| earlier.iter().all(|it| it.name != *name)).unwrap_or_default();
    }
    Ok(field)
}

/// The programs in `folder`, by name. A name that starts with `.` or `_` is no entry.
fn in_folder(folder: &Path) -> anyhow::Result<Vec<Entrant>> {
    let unreadable = |error| bad_input(format!("cannot read {}: {error}", folder.display()));
    let entries = fs::read_dir(folder)
        .and_then(Iterator::collect::<Result<Vec<_>, _>>)
        .map_err(unreadable)?;
    let shown =
        entries.iter().filter(|entry| !entry.file_name().to_string_lossy().starts_with(['.', '_']));
    let mut paths: Vec<PathBuf> = shown.map(fs::DirEntry::path).collect();
    paths.sort();
    let (programs, others): (Vec<_>, Vec<_>) = paths
        .into_iter()
        .partition(|path| path.is_file() && (is_python(path) || is_executable(path)));
    if programs.is_empty() {
        return Err(bad_input(format!(
            "{} holds no Python file and no executable one",
            folder.display()
        )));
    }
    for path in others {
        note(format!(
            "{} is left out: it is neither a Python file nor an executable one",
            path.display()
        ));
    }
    Ok(programs.iter().map(|path| of_file(path, true)).collect())
}

fn of_file(path: &Path, is_from_folder: bool) -> Entrant {
    let file = path.to_string_lossy().into_owned();
    // With -u, a move arrives even if its author forgot to flush it.
    let player = match is_python(path) {
        true => Player::Program {
            program: PYTHON.into(),
            arguments: vec!["-u".into(), "--".into(), file],
        },
        false => Player::Program { program: file, arguments: Vec::new() },
    };
    let name = printable(&path.file_stem().unwrap_or_default().to_string_lossy());
    Entrant { name, player, is_from_folder }
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

fn is_python(path: &Path) -> bool {
    has_extension(path, &["py"])
}

#[cfg(unix)]
fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata().is_ok_and(|file| file.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_executable(path: &Path) -> bool {
    has_extension(path, &["exe", "bat", "cmd"])
}
