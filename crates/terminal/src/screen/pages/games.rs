//! Picking one of the games of a file.

use std::path::{Path, PathBuf};

use noughts_rules::record::{Collection, Summary};

use super::chooser::Chooser;
use super::load::open_game;
use crate::files;
use crate::screen::action::Action;
use crate::screen::board::Board;
use crate::screen::canvas::Canvas;
use crate::screen::context::Context;
use crate::screen::list::List;
use crate::screen::page::{Next, Page};

pub(super) struct Games {
    path: PathBuf,
    games: Collection,
    list: List,
    /// The number of a game, as far as it has been typed.
    typed: usize,
}

impl Games {
    pub(super) fn new(path: &Path, games: Collection) -> Games {
        Games { path: path.into(), games, list: List::default(), typed: 0 }
    }
}

impl Page for Games {
    fn draw(&mut self, canvas: &mut Canvas, _: &mut Context) {
        let (games, count) = (&self.games, self.games.len());
        let tree = games.tree(self.list.selected);
        let end = tree.as_ref().ok().and_then(|tree| {
            let node = tree.main_line(tree.root()).last()?;
            Some((tree.position(node), tree.played(node).map(|(_, cell)| cell)))
        });
        let chooser = Chooser {
            title: &format!("{} holds {count} games", files::shown(&self.path)),
            keys: &[("0-9", "go to a number", Action::Other)],
            count,
            board: end.as_ref().map(|(position, last)| Board::new(position, *last)),
            about: tree.map_or_else(
                |it| files::refusal(&self.path, &it),
                |it| Summary::of(&it).to_string(),
            ),
        };
        chooser.draw(canvas, &mut self.list, |index| {
            let summary = games.summary(index).map_or("unreadable".into(), |it| it.to_string());
            format!("Game {}: {summary}", index + 1)
        });
    }

    fn handle(&mut self, action: Action, context: &mut Context) -> Next {
        let digit = if let Action::Type(key) = action { key.to_digit(10) } else { None };
        let numbers = digit.map(|digit| [10 * self.typed + digit as usize, digit as usize]);
        self.typed = numbers.into_iter().flatten().find(|&it| it <= self.games.len()).unwrap_or(0);
        self.list.selected = self.typed.checked_sub(1).unwrap_or(self.list.selected);
        let Some(index) = self.list.steer(action, self.games.len()) else {
            return if action == Action::Back { Next::Close } else { Next::Stay };
        };
        open_game(&self.path, index, context).unwrap_or_else(|refusal| {
            context.notices.push(refusal);
            Next::Stay
        })
    }
}
