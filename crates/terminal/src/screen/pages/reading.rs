//! A dialog of text, which scrolls if it must.

use ratatui::style::Style;

use crate::screen::action::Action;
use crate::screen::canvas::{BACK, Canvas};
use crate::screen::context::Context;
use crate::screen::page::{Next, Page};
use crate::screen::row::{Row, wrapped};
use crate::screen::theme::Theme;

/// Sets the text in rows of at most so many columns.
type Typesetter = Box<dyn Fn(usize, &Theme) -> Vec<Row>>;

pub(in crate::screen) struct Reading {
    title: &'static str,
    typeset: Typesetter,
    top: usize,
}

impl Reading {
    pub(super) fn new(title: &'static str, typeset: Typesetter) -> Reading {
        Reading { title, typeset, top: 0 }
    }

    pub(in crate::screen) fn prose(title: &'static str, text: String) -> Reading {
        Reading::new(title, Box::new(move |room, _| wrapped(&text, room.min(64), Style::new())))
    }
}

impl Page for Reading {
    fn draw(&mut self, canvas: &mut Canvas, _: &mut Context) {
        let (room, height) = canvas.dialog_room();
        let rows = (self.typeset)(room, canvas.theme);
        let width = rows.iter().map(Row::width).fold(self.title.len(), usize::max);
        self.top = self.top.min(rows.len().saturating_sub(height));
        let keys = [("↑↓", "scroll", Action::Move(0, 1)), BACK];
        let keys = &keys[usize::from(rows.len() <= height)..];
        canvas.dialog(self.title, width, &rows[self.top..rows.len().min(self.top + height)], keys);
    }

    fn handle(&mut self, action: Action, _: &mut Context) -> Next {
        match action {
            Action::Move(_, down) => self.top = self.top.saturating_add_signed(down),
            Action::StepBack => self.top = self.top.saturating_sub(10),
            Action::StepOn => self.top += 10,
            Action::Point(_) => {}
            _ => return Next::Close,
        }
        Next::Stay
    }

    fn is_dialog(&self) -> bool {
        true
    }
}
