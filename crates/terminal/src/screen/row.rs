//! One row of styled text, parts of which the mouse can point at.

use ratatui::style::Style;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::action::Target;

#[derive(Clone, Debug, Default)]
pub(super) struct Row(Vec<(String, Style, Option<Target>)>);

impl Row {
    pub(super) fn new() -> Row {
        Row::default()
    }

    pub(super) fn with(mut self, text: impl Into<String>, style: Style) -> Row {
        self.0.push((text.into(), style, None));
        self
    }

    pub(super) fn link(mut self, text: impl Into<String>, style: Style, target: Target) -> Row {
        self.0.push((text.into(), style, Some(target)));
        self
    }

    pub(super) fn then(mut self, rest: Row) -> Row {
        self.0.extend(rest.0);
        self
    }

    pub(super) fn restyled(mut self, style: Style) -> Row {
        self.0.iter_mut().for_each(|piece| piece.1 = style);
        self
    }

    pub(super) fn width(&self) -> usize {
        self.0.iter().map(|(text, ..)| text.width()).sum()
    }

    /// Moves the row to the middle of `width` columns.
    pub(super) fn centred(self, width: usize) -> Row {
        Row::new().with(" ".repeat(width.saturating_sub(self.width()) / 2), Style::new()).then(self)
    }

    pub(super) fn pieces(&self) -> &[(String, Style, Option<Target>)] {
        &self.0
    }
}

/// Breaks `text` into rows of at most `width` columns.
pub(super) fn wrapped(text: &str, width: usize, style: Style) -> Vec<Row> {
    let lines = textwrap::wrap(text, width.max(1)).into_iter().filter(|_| !text.is_empty());
    lines.map(|line| Row::new().with(line, style)).collect()
}

/// `text` in exactly `width` columns: filled with spaces, or cut with an ellipsis.
pub(super) fn fitted(text: &str, width: usize) -> String {
    let mut kept = text.to_owned();
    if text.width() > width {
        let mut used = 1;
        let fits = |character: &char| {
            used += character.width().unwrap_or(0);
            used <= width
        };
        kept = text.chars().take_while(fits).chain((width > 0).then_some('…')).collect();
    }
    let filling = width.saturating_sub(kept.width());
    kept + &" ".repeat(filling)
}
