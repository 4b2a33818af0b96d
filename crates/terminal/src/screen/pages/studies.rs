//! The studies in the data folder.

use noughts_play::study::Study;
use noughts_play::wording::game_name;
use noughts_rules::record::Tree;

use super::chooser::Chooser;
use super::question::Question;
use super::study::StudyPage;
use crate::screen::action::Action;
use crate::screen::canvas::Canvas;
use crate::screen::context::Context;
use crate::screen::list::List;
use crate::screen::page::{Next, Page};
use crate::store::ListedStudy;

/// A new study comes first in the list.
pub(in crate::screen) struct Studies {
    kept: Vec<ListedStudy>,
    list: List,
}

impl Studies {
    pub(super) const TITLE: &str = "Studies";
    pub(super) const ABOUT: &str = "Set up a position, try lines with the engine, and keep notes.";

    pub(in crate::screen) fn new(context: &mut Context) -> Studies {
        Studies { kept: context.setup.store.studies(), list: List::default() }
    }

    fn at(&self, index: usize) -> Option<&ListedStudy> {
        self.kept.get(index.checked_sub(1)?)
    }
}

impl Page for Studies {
    fn draw(&mut self, canvas: &mut Canvas, context: &mut Context) {
        let (keys, about) = match self.at(self.list.selected) {
            Some(study) => (&[("x", "delete", Action::Resign)][..], study.title.clone()),
            None => {
                let game = game_name(context.settings.variant());
                (&[][..], format!("{game}, as in Settings. {}", Studies::ABOUT))
            }
        };
        let titles: Vec<&str> =
            ["New study"].into_iter().chain(self.kept.iter().map(|it| &*it.title)).collect();
        let chooser =
            Chooser { title: Studies::TITLE, keys, count: titles.len(), board: None, about };
        chooser.draw(canvas, &mut self.list, |index| titles[index].into());
    }

    fn handle(&mut self, action: Action, context: &mut Context) -> Next {
        let is_chosen = self.list.steer(action, self.kept.len() + 1).is_some();
        match (action, self.at(self.list.selected)) {
            (Action::Back, _) => return Next::Close,
            (_, None) if is_chosen => {
                let variant = context.settings.variant().with_opening(Default::default());
                return Next::open(StudyPage::new(Study::new(Tree::new(variant)).into()));
            }
            (_, Some(listed)) if is_chosen => match context.setup.store.open_study(listed) {
                Ok(kept) => return Next::open(StudyPage::new(kept)),
                Err(refusal) => context.notices.push(refusal),
            },
            (Action::Resign, Some(listed)) => {
                let text = format!("Delete this study for good?\n{}", listed.title);
                return Next::open(Question::new(text, "Delete"));
            }
            (Action::Agreed, Some(listed)) => {
                context.setup.store.delete_study(listed);
                self.resume(context);
            }
            _ => {}
        }
        Next::Stay
    }

    fn resume(&mut self, context: &mut Context) {
        self.kept = context.setup.store.studies();
        self.list.selected = self.list.selected.min(self.kept.len());
    }
}
