//! Several lines of typed text, in a dialog. Enter only breaks a line, so pasted text stays text.

use std::ops::Range;

use noughts_rules::printable;
use ratatui::style::Style;
use unicode_width::UnicodeWidthChar;

use crate::screen::action::Action;
use crate::screen::canvas::{ARROWS, Canvas, Key};
use crate::screen::row::Row;

const KEYS: [Key; 4] = [
    ("Enter", "new line", Action::Confirm),
    ("Ctrl-U", "clear", Action::EraseAll),
    ARROWS,
    ("Esc", "done", Action::Back),
];
const SIZE: (usize, usize) = (60, 8);

pub(super) struct TextArea {
    text: Vec<char>,
    caret: usize,
    /// The columns that it last had.
    width: usize,
}

impl TextArea {
    pub(super) fn new(text: &str) -> TextArea {
        let text: Vec<char> = text.chars().collect();
        TextArea { caret: text.len(), text, width: SIZE.0 }
    }

    pub(super) fn text(&self) -> String {
        self.text.iter().collect()
    }

    pub(super) fn edit(&mut self, action: Action) {
        let (rows, current) = self.rows();
        match action {
            Action::Type(character) => self.insert(character),
            Action::Confirm => self.insert('\n'),
            Action::Erase if self.caret > 0 => {
                self.caret -= 1;
                self.text.remove(self.caret);
            }
            Action::EraseAll => (self.text, self.caret) = (Vec::new(), 0),
            Action::Move(right, 0) => {
                self.caret = self.caret.saturating_add_signed(right).min(self.text.len())
            }
            Action::Move(_, down) => {
                if let Some(row) = current.checked_add_signed(down).and_then(|at| rows.get(at)) {
                    self.caret = (row.start + self.caret - rows[current].start).min(row.end - 1);
                }
            }
            Action::First => self.caret = rows[current].start,
            Action::Last => self.caret = rows[current].end - 1,
            _ => {}
        }
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas, title: &str) {
        let room = canvas.dialog_room();
        let height = room.1.min(SIZE.1);
        self.width = room.0.min(SIZE.0);
        let (rows, current) = self.rows();
        let piece = |row: Row, at: usize| {
            let character =
                self.text.get(at).copied().filter(|c| !c.is_ascii_whitespace()).unwrap_or(' ');
            let style = if at == self.caret { canvas.theme.chosen } else { Style::new() };
            row.with(printable(&character.to_string()), style)
        };
        let shown = rows.into_iter().skip((current + 1).saturating_sub(height));
        let mut shown: Vec<Row> =
            shown.take(height).map(|row| row.fold(Row::new(), piece)).collect();
        shown.resize(height, Row::new());
        canvas.dialog(title, self.width, &shown, &KEYS);
    }

    fn insert(&mut self, character: char) {
        self.text.insert(self.caret, character);
        self.caret += 1;
    }

    /// The places of the caret in each row, and which row it is in. Rows break after a space if
    /// they can.
    fn rows(&self) -> (Vec<Range<usize>>, usize) {
        let (mut rows, mut start, mut space) = (Vec::new(), 0, None);
        let width = |text: &[char]| text.iter().map(|c| c.width().unwrap_or(1)).sum::<usize>();
        for (at, &character) in self.text.iter().enumerate() {
            space = if character == ' ' { Some(at) } else { space };
            if character == '\n' || width(&self.text[start..=at]) + 1 >= self.width {
                let end = space.take().filter(|_| character != '\n').unwrap_or(at) + 1;
                rows.push(std::mem::replace(&mut start, end)..end);
            }
        }
        rows.push(start..self.text.len() + 1);
        let current = rows.iter().position(|row| row.contains(&self.caret)).unwrap_or(0);
        (rows, current)
    }
}
