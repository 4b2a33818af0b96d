//! Typing the name of a cell. Letters are keys, so `/` comes first.

use noughts_play::wording::sentence;
use noughts_rules::{Cell, CellError, Shape};

use crate::screen::action::Action;
use crate::screen::canvas::Key;
use crate::screen::theme::Tone;

pub(super) const KEYS: [Key; 2] =
    [("Enter", "play", Action::Confirm), ("Esc", "cancel", Action::Back)];
/// As in `z26`.
const LONGEST: usize = 3;

#[derive(Debug, Default)]
pub(super) struct CellEntry(String);

impl CellEntry {
    /// Returns whether `action` was for the text.
    pub(super) fn edit(&mut self, action: Action) -> bool {
        match action {
            Action::Type(key) if key.is_ascii_alphanumeric() && self.0.len() < LONGEST => {
                self.0.push(key)
            }
            Action::Erase => drop(self.0.pop()),
            Action::EraseAll => self.0.clear(),
            Action::Type(_) | Action::Point(_) => {}
            _ => return false,
        }
        true
    }

    pub(super) fn cell(&self, shape: Shape) -> Option<Cell> {
        shape.parse_cell(&self.0).ok()
    }

    pub(super) fn message(&self, shape: Shape) -> (String, Tone) {
        let typed = format!("Go to: {}_", self.0);
        match shape.parse_cell(&self.0) {
            Ok(_) => (typed, Tone::Strong),
            Err(error @ CellError::OffBoard { .. }) => {
                (format!("{typed}\n{}", sentence(error)), Tone::Bad)
            }
            Err(_) => (format!("{typed}\nType a cell such as {}.", shape.centre()), Tone::Strong),
        }
    }
}
