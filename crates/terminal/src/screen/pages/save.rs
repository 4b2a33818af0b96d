use std::path::Path;

use noughts_rules::record::Record;

use super::question::Question;
use super::text_field::TextField;
use crate::files::{self, Saving};
use crate::screen::action::Action;
use crate::screen::canvas::Canvas;
use crate::screen::context::Context;
use crate::screen::page::{Next, Page};

/// Asks where to save a game.
pub(super) struct Save {
    record: Record,
    field: TextField,
}

impl Save {
    pub(super) fn new(record: Record) -> Save {
        let mut names = (1..1000).map(|number| format!("game-{number}.sgf"));
        let free = names.find(|name| !Path::new(name).exists()).unwrap_or_default();
        Save { record, field: TextField::new(free) }
    }
}

impl Page for Save {
    fn draw(&mut self, canvas: &mut Canvas, _: &mut Context) {
        let advice =
            "A name in .sgf keeps the whole game. Use .psq for Piskvork, or .txt for the moves.";
        self.field.draw(canvas, "Save as", advice);
    }

    fn handle(&mut self, action: Action, context: &mut Context) -> Next {
        match action {
            Action::Back => return Next::Close,
            Action::Confirm | Action::Agreed if !self.field.text().trim().is_empty() => {
                let path = files::typed_path(self.field.text());
                match files::save(&self.record, &path, action == Action::Agreed) {
                    Saving::Done(message) => {
                        context.notices.push(message);
                        return Next::Close;
                    }
                    Saving::Exists(text) => return Next::open(Question::new(text, "Replace")),
                    Saving::Failed(refusal) => self.field.refusal = Some(refusal),
                }
            }
            _ => self.field.edit(action),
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
