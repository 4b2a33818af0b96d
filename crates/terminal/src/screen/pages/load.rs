//! Choosing an unfinished game, a file, or one of the games in a file.

use std::fs;
use std::path::{Path, PathBuf};

use noughts_play::wording::{count, game_name, sentence};
use noughts_rules::Mark;
use noughts_rules::record::{Loaded, Note};
use ratatui::layout::Rect;

use super::text_field::TextField;
use crate::screen::action::Action;
use crate::screen::board::Board;
use crate::screen::canvas::{ARROWS, BACK, CHOOSE, Canvas, centred, with_picture};
use crate::screen::context::Context;
use crate::screen::list::List;
use crate::screen::page::{Next, Page};
use crate::wording::describe_game;
use crate::{KeptSession, Player, Session, files};

const WIDTH: usize = 42;
/// The files that are listed. Any other can be typed.
const ENDINGS: [&str; 3] = ["sgf", "psq", "txt"];

enum Entry {
    TypedPath,
    Game(Box<KeptSession>),
    Folder(PathBuf),
    /// A file, and which of its games.
    File(PathBuf, Option<usize>),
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
            Some(Entry::File(path, pick)) => {
                self.peeked.take_if(|peeked| peeked.0 != index);
                let (_, read) =
                    self.peeked.get_or_insert_with(|| (index, files::load(path, *pick)));
                read.clone().map(|loaded| Session::as_recorded(loaded.record))
            }
            Some(Entry::Folder(path)) => Err(files::shown(path)),
            _ => Err("SGF, psq, a list of moves, or a board drawn in text.".into()),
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
        known.then_some((name, Entry::File(path, None)))
    });
    let parent = folder.parent().map(|parent| ("../".into(), Entry::Folder(parent.into())));
    listed.chain(parent).collect()
}

/// Opens a folder or a file, asking what has to be asked.
fn open(path: &Path, pick: Option<usize>, context: &mut Context) -> Result<Next, String> {
    if path.is_dir() {
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        return Ok(Next::open(Load::of(files::shown(&path), folder_entries(&path))));
    }
    let loaded = files::load(path, pick)?;
    if loaded.games > 1 && pick.is_none() {
        let game = |number| (format!("Game {number}"), Entry::File(path.into(), Some(number)));
        let title = format!("{} holds {} games", files::shown(path), loaded.games);
        return Ok(Next::open(Load::of(title, (1..=loaded.games).map(game).collect())));
    }
    let notes = loaded.notes.iter().filter(|note| !matches!(note, Note::FirstOfSeveral(_)));
    context.notices.extend(notes.map(sentence));
    let session = Session::as_recorded(loaded.record.clone());
    let two_people = session.people().len() == 2;
    let Some(mark) = session.live().to_move().filter(|_| two_people) else {
        return Ok(Next::play(session));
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
    Ok(Next::open(Load::of("Who plays?".into(), entries.into())))
}

impl Page for Load {
    fn draw(&mut self, canvas: &mut Canvas, _: &mut Context) {
        let (body, theme) = (canvas.page(&self.title, &[ARROWS, CHOOSE, BACK]), canvas.theme);
        let (width, below) = (usize::from(body.width), if body.height >= 10 { 3 } else { 0 });
        let whole = centred(body, width, self.entries.len().clamp(16, 30) + usize::from(below));
        let above = Rect { height: whole.height - below, ..whole };
        let (area, picture) = with_picture(above, WIDTH, above.height.into());
        let area = centred(area, WIDTH, self.entries.len());
        let shown = self.list.window(self.entries.len(), area.height.into());
        let item =
            |index: usize| self.list.item(index, &self.entries[index].0, area.width.into(), theme);
        canvas.rows(area, &shown.map(item).collect::<Vec<_>>());

        let preview = self.preview();
        if let (Ok(session), Some(area)) = (&preview, picture) {
            Board::new(session.position(), session.game().last_move()).preview(canvas, area);
        }
        let about = preview.map_or_else(|words| words, |session| describe_game(session.live()));
        canvas.footnote(whole, below, &about);
    }

    fn handle(&mut self, action: Action, context: &mut Context) -> Next {
        let Some(index) = self.list.steer(action, self.entries.len()) else {
            return if action == Action::Back { Next::Close } else { Next::Stay };
        };
        let opened = match &self.entries[index].1 {
            Entry::TypedPath => Ok(Next::open(PathPrompt(TextField::new("")))),
            Entry::Game(kept) => Ok(Next::play((**kept).clone())),
            Entry::Folder(path) => open(path, None, context),
            Entry::File(path, pick) => open(path, *pick, context),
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
            Action::Confirm => match open(&files::typed_path(self.0.text()), None, context) {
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
