//! Choosing an unfinished game, a file, or one of the games in a file.

use std::fs;
use std::path::{Path, PathBuf};

use noughts_play::wording::{count, game_name, sentence};
use noughts_rules::Mark;
use noughts_rules::record::{Collection, Format, Loaded, Note};

use super::chooser::Chooser;
use super::games::Games;
use super::studies::Studies;
use super::study::StudyPage;
use super::text_field::TextField;
use crate::screen::action::Action;
use crate::screen::board::Board;
use crate::screen::canvas::Canvas;
use crate::screen::context::Context;
use crate::screen::list::List;
use crate::screen::page::{Next, Page};
use crate::wording::describe_game;
use crate::{KeptSession, Player, Session, files};

/// The files that are listed. Any other can be typed.
const ENDINGS: [&str; 9] = ["sgf", "psq", "txt", "lib", "pos", "rec", "sav", "rif", "pgn"];

enum Entry {
    TypedPath,
    Studies,
    Game(Box<KeptSession>),
    Folder(PathBuf),
    File(PathBuf),
    /// A file, and which of its games, from 0.
    Study(PathBuf, usize),
}

pub(super) struct Load {
    title: String,
    entries: Vec<(String, Entry)>,
    list: List,
    /// The highlighted file, once it has been read.
    peeked: Option<(usize, Result<Loaded, String>)>,
}

impl Load {
    pub(super) fn new(context: &mut Context) -> Load {
        let unfinished = context.setup.store.unfinished_games().map(|kept| {
            let game = kept.session.game();
            let (name, moves) = (game_name(game.variant()), count(game.ply(), "move"));
            (format!("Unfinished: {name}, {moves}"), Entry::Game(Box::new(kept)))
        });
        let mut entries = vec![("Type a file's name…".into(), Entry::TypedPath)];
        entries.extend(unfinished);
        entries.push((format!("{}…", Studies::TITLE), Entry::Studies));
        entries.extend(folder_entries(&context.folder));
        Load::of("Load".into(), entries)
    }

    fn of(title: String, entries: Vec<(String, Entry)>) -> Load {
        Load { title, entries, list: List::default(), peeked: None }
    }

    /// The highlighted game, or else what to say in its place.
    fn preview(&mut self) -> Result<Session, String> {
        let index = self.list.selected;
        match self.entries.get(index).map(|entry| &entry.1) {
            Some(Entry::Game(kept)) => Ok(kept.session.clone()),
            Some(Entry::File(path)) => {
                self.peeked.take_if(|peeked| peeked.0 != index);
                let (_, read) = self.peeked.get_or_insert_with(|| (index, files::load(path, None)));
                read.clone().map(|loaded| Session::as_recorded(loaded.record))
            }
            Some(Entry::Folder(path)) => Err(files::shown(path)),
            Some(Entry::Studies | Entry::Study(..)) => Err(Studies::ABOUT.into()),
            _ => Err("SGF, psq, RenLib and other records, or a board drawn in text.".into()),
        }
    }
}

/// The games in `folder`, then its folders, then its parent.
fn folder_entries(folder: &Path) -> Vec<(String, Entry)> {
    let found = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<(bool, PathBuf)> = found.map(|e| (e.path().is_dir(), e.path())).collect();
    paths.sort();
    let listed = paths.into_iter().filter_map(|(is_folder, path)| {
        let name =
            Some(files::shown(path.file_name()?.as_ref())).filter(|n| !n.starts_with('.'))?;
        if is_folder {
            return Some((name + "/", Entry::Folder(path)));
        }
        let known = ENDINGS.contains(&path.extension()?.to_ascii_lowercase().to_str()?);
        known.then_some((name, Entry::File(path)))
    });
    let parent = folder.parent().map(|parent| ("../".into(), Entry::Folder(parent.into())));
    listed.chain(parent).collect()
}

/// Opens a folder or a file, asking what has to be asked.
fn open(path: &Path, context: &mut Context) -> Result<Next, String> {
    if path.is_dir() {
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        return Ok(Next::open(Load::of(files::shown(&path), folder_entries(&path))));
    }
    let games = files::games(path)?;
    if games.len() > 1 {
        return Ok(Next::open(Games::new(path, games)));
    }
    if games.format() == Format::RenLib {
        context.notices.extend(games.notes().iter().map(sentence));
        return study(path, games, 0);
    }
    open_game(path, 0, context)
}

fn study(path: &Path, games: Collection, index: usize) -> Result<Next, String> {
    let place = (games.len() > 1).then_some(index);
    let tree = games.into_tree(index).map_err(|error| files::refusal(path, &error))?;
    Ok(StudyPage::of_file(tree, place))
}

/// Opens game `index` of a file. One that cannot be played, for a pass or the like, can be studied.
pub(super) fn open_game(path: &Path, index: usize, context: &mut Context) -> Result<Next, String> {
    let to_study = ("Study it".to_owned(), Entry::Study(path.into(), index));
    let loaded = match files::load(path, Some(index + 1)) {
        Ok(loaded) => loaded,
        Err(refusal) if files::games(path).is_ok_and(|games| games.tree(index).is_ok()) => {
            context.notices.push(refusal);
            return Ok(Next::open(Load::of("It cannot be played".into(), vec![to_study])));
        }
        Err(refusal) => return Err(refusal),
    };
    let notes = loaded.notes.iter().filter(|note| !matches!(note, Note::FirstOfSeveral(_)));
    context.notices.extend(notes.map(sentence));
    let session = Session::as_recorded(loaded.record.clone());
    let (two_people, has_notes) = (session.people().len() == 2, loaded.record.has_notes());
    let Some(mark) = session.live().to_move().filter(|_| two_people) else {
        if !has_notes {
            return Ok(Next::play(session));
        }
        let to_play = ("Open it as a game".into(), Entry::Game(Box::new(session.into())));
        return Ok(Next::open(Load::of("It has notes".into(), vec![to_study, to_play])));
    };
    let against_machine = |mine: Mark| {
        let machine = Player::Machine(context.settings.level);
        let [x, o] =
            Mark::BOTH.map(|m| if m == mine { Player::Person(None) } else { machine.clone() });
        (format!("Play {mine} against the machine"), Session::new(loaded.record.clone(), x, o))
    };
    let ways =
        [("Two players".into(), session), against_machine(mark), against_machine(mark.other())];
    let entries = ways.map(|(label, session)| (label, Entry::Game(Box::new(session.into()))));
    let mut entries = Vec::from(entries);
    entries.insert(if has_notes { 0 } else { entries.len() }, to_study);
    Ok(Next::open(Load::of("Who plays?".into(), entries)))
}

impl Page for Load {
    fn draw(&mut self, canvas: &mut Canvas, _: &mut Context) {
        let preview = self.preview();
        let about =
            preview.as_ref().map_or_else(Clone::clone, |session| describe_game(session.live()));
        let board =
            preview.as_ref().ok().map(|it| Board::new(it.position(), it.game().last_move()));
        let chooser =
            Chooser { title: &self.title, keys: &[], count: self.entries.len(), board, about };
        chooser.draw(canvas, &mut self.list, |index| self.entries[index].0.clone());
    }

    fn handle(&mut self, action: Action, context: &mut Context) -> Next {
        let Some(index) = self.list.steer(action, self.entries.len()) else {
            return if action == Action::Back { Next::Close } else { Next::Stay };
        };
        // It may be a library of a few hundred megabytes.
        self.peeked = None;
        let opened = match &self.entries[index].1 {
            Entry::TypedPath => Ok(Next::open(PathPrompt(TextField::new("")))),
            Entry::Game(kept) => Ok(Next::play((**kept).clone())),
            Entry::Studies => Ok(Next::open(Studies::new(context))),
            Entry::Folder(path) | Entry::File(path) => open(path, context),
            Entry::Study(path, index) => {
                files::games(path).and_then(|games| study(path, games, *index))
            }
        };
        opened.unwrap_or_else(|refusal| {
            context.notices.push(refusal);
            Next::Stay
        })
    }
}

struct PathPrompt(TextField);

impl Page for PathPrompt {
    fn draw(&mut self, canvas: &mut Canvas, _: &mut Context) {
        self.0.draw(canvas, "Load", "The name of a file, or of a folder to look in.");
    }

    fn handle(&mut self, action: Action, context: &mut Context) -> Next {
        match action {
            Action::Back => return Next::Close,
            Action::Confirm => match open(&files::typed_path(self.0.text()), context) {
                Ok(next) => return next,
                Err(refusal) => self.0.refusal = Some(refusal),
            },
            _ => self.0.edit(action),
        }
        Next::Stay
    }

    fn is_dialog(&self) -> bool {
        true
    }

    fn takes_text(&self) -> bool {
        true
    }
}
