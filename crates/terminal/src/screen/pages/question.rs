//! Asking before something that cannot be undone.

use ratatui::style::Style;

use crate::screen::action::Action;
use crate::screen::canvas::{ARROWS, BACK, CHOOSE, Canvas};
use crate::screen::context::Context;
use crate::screen::list::List;
use crate::screen::page::{Next, Page};
use crate::screen::row::{Row, wrapped};

/// The highlight starts on Cancel. The other answer sends [`Action::Agreed`] to the page below.
pub(super) struct Question {
    text: String,
    yes: &'static str,
    list: List,
}

impl Question {
    pub(super) fn new(text: impl Into<String>, yes: &'static str) -> Question {
        Question { text: text.into(), yes, list: List::default() }
    }
}

impl Page for Question {
    fn draw(&mut self, canvas: &mut Canvas, _: &mut Context) {
        let (width, height) = canvas.dialog_room();
        let width = width.min(40);
        let mut rows = wrapped(&self.text, width, Style::new());
        rows.push(Row::new());
        rows.truncate(height - 1);
        rows.push(self.list.buttons(&["Cancel", self.yes], width, canvas.theme));
        canvas.dialog(self.yes, width, &rows, &[ARROWS, CHOOSE, BACK]);
    }

    fn handle(&mut self, action: Action, _: &mut Context) -> Next {
        match (self.list.steer_buttons(action, 2), action) {
            (Some(1), _) => Next::Answer(Action::Agreed),
            (Some(_), _) | (_, Action::Back) => Next::Close,
            _ => Next::Stay,
        }
    }

    fn is_dialog(&self) -> bool {
        true
    }
}
