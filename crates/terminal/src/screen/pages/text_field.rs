//! One line of typed text, in a dialog.

use noughts_rules::printable;
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use crate::screen::action::Action;
use crate::screen::canvas::{Canvas, Key};
use crate::screen::row::{Row, wrapped};

const KEYS: [Key; 3] = [
    ("Enter", "done", Action::Confirm),
    ("Ctrl-U", "clear", Action::EraseAll),
    ("Esc", "cancel", Action::Back),
];
/// Room for any path.
const LONGEST: usize = 4096;

pub(super) struct TextField {
    text: String,
    /// Whether the text is only a suggestion, which typing replaces.
    suggested: bool,
    /// Why the text was refused.
    pub(super) refusal: Option<String>,
}

impl TextField {
    pub(super) fn new(suggestion: impl Into<String>) -> TextField {
        TextField { text: suggestion.into(), suggested: true, refusal: None }
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn edit(&mut self, action: Action) {
        match action {
            Action::Type(character) if self.suggested => self.text = character.into(),
            Action::Type(character) if self.text.len() < LONGEST => self.text.push(character),
            Action::Erase => drop(self.text.pop()),
            Action::EraseAll => self.text.clear(),
            Action::Move(..) | Action::Last => {}
            _ => return,
        }
        (self.suggested, self.refusal) = (false, None);
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, title: &str, advice: &str) {
        let (width, theme) = (canvas.dialog_room().0.min(52), canvas.theme);
        let text = printable(&self.text);
        let tails = text.char_indices().rev().map(|(start, _)| &text[start..]);
        let tail = tails.take_while(|tail| tail.width() + 3 <= width).last();
        let style = if self.suggested { theme.chosen } else { Style::new() };
        let line = Row::new().with("› ", theme.strong).with(tail.unwrap_or_default(), style);
        let mut rows = vec![line.with("_", theme.strong), Row::new()];
        rows.extend(match &self.refusal {
            Some(refusal) => wrapped(refusal, width, theme.bad),
            None => wrapped(advice, width, theme.faint),
        });
        canvas.dialog(title, width, &rows, &KEYS);
    }
}
