use std::path::Path;

use noughts_rules::record::Record;

use super::question::Question;
use super::text_field::TextField;
use crate::files;
use crate::saving::{Saving, Work};
use crate::screen::action::Action;
use crate::screen::canvas::Canvas;
use crate::screen::context::Context;
use crate::screen::page::{Next, Page};

/// Asks for the name of a file to write.
pub(super) struct FileName(TextField);

impl FileName {
    pub(super) const ADVICE: &str = "A name in .sgf keeps everything. Use .lib for RenLib, .psq for \
        Piskvork, or .txt for the moves.";

    /// Suggests the first free name such as `game-1.sgf`.
    pub(super) fn new(stem: &str, ending: &str) -> FileName {
        let mut names = (1..1000).map(|number| format!("{stem}-{number}.{ending}"));
        FileName(TextField::new(names.find(|name| !Path::new(name).exists()).unwrap_or_default()))
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, advice: &str) {
        self.0.draw(canvas, "Save as", advice);
    }

    /// `save` gets the path, and whether its last question was answered with yes.
    pub(super) fn handle(
        &mut self,
        action: Action,
        context: &mut Context,
        save: impl FnOnce(&Path, bool) -> Saving,
    ) -> Next {
        match action {
            Action::Back => return Next::Close,
            Action::Confirm | Action::Agreed if !self.0.text().trim().is_empty() => {
                match save(&files::typed_path(self.0.text()), action == Action::Agreed) {
                    Saving::Done(message) => {
                        context.notices.push(message);
                        return Next::Close;
                    }
                    Saving::Asks(text, yes) => return Next::open(Question::new(text, yes)),
                    Saving::Failed(refusal) => self.0.refusal = Some(refusal),
                }
            }
            _ => self.0.edit(action),
        }
        Next::Stay
    }
}

/// Asks where to save a game.
pub(super) struct Save {
    record: Record,
    name: FileName,
}

impl Save {
    pub(super) fn new(record: Record) -> Save {
        Save { record, name: FileName::new("game", "sgf") }
    }
}

impl Page for Save {
    fn draw(&mut self, canvas: &mut Canvas, _: &mut Context) {
        self.name.draw(canvas, FileName::ADVICE);
    }

    fn handle(&mut self, action: Action, context: &mut Context) -> Next {
        let work = Work::Game(&self.record);
        self.name.handle(action, context, |path, is_agreed| work.save(path, is_agreed))
    }

    fn is_dialog(&self) -> bool {
        true
    }

    fn takes_text(&self) -> bool {
        true
    }
}
