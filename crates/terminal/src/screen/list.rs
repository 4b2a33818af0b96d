//! A highlight that moves through a list: the one way to choose.

use std::ops::Range;

use ratatui::style::{Modifier, Style};

use super::action::{Action, Target};
use super::row::{Row, fitted};
use super::theme::Theme;

#[derive(Debug, Default)]
pub(super) struct List {
    pub(super) selected: usize,
    top: usize,
}

impl List {
    /// Moves the highlight among `count` items, and returns the one that `action` confirms.
    pub(super) fn steer(&mut self, action: Action, count: usize) -> Option<usize> {
        let last = count.checked_sub(1)?;
        let selected = match action {
            Action::Move(0, down) => cycle(self.selected.min(last), down, count),
            Action::StepBack => self.selected.saturating_sub(10),
            Action::StepOn => self.selected + 10,
            Action::First => 0,
            Action::Last => last,
            Action::Point(target) | Action::Click(target) => match target {
                Target::Item(index) | Target::Arrow(index, _) => index,
                _ => self.selected,
            },
            _ => self.selected,
        };
        self.selected = selected.min(last);
        matches!(action, Action::Confirm | Action::Click(Target::Item(_))).then_some(self.selected)
    }

    /// Like [`List::steer`], for buttons that may lie side by side.
    pub(super) fn steer_buttons(&mut self, action: Action, count: usize) -> Option<usize> {
        match action {
            Action::Move(right, down) => self.steer(Action::Move(0, right + down), count),
            _ => self.steer(action, count),
        }
    }

    /// Which of `count` items to show in `height` rows. It scrolls no further than it must.
    pub(super) fn window(&mut self, count: usize, height: usize) -> Range<usize> {
        self.top = scrolled(self.top, self.selected, height, count);
        self.top..count.min(self.top + height)
    }

    pub(super) fn style(&self, index: usize, otherwise: Style, theme: &Theme) -> Style {
        if index == self.selected { theme.chosen } else { otherwise }
    }

    /// One item, `width` columns wide, with a pointer before it if it is highlighted.
    pub(super) fn item(&self, index: usize, label: &str, width: usize, theme: &Theme) -> Row {
        let pointer = if index == self.selected { '›' } else { ' ' };
        let text = fitted(&format!("{pointer} {label}"), width);
        Row::new().link(text, self.style(index, Style::new(), theme), Target::Item(index))
    }

    /// An item's value, between arrows if the item is highlighted.
    pub(super) fn value(&self, index: usize, value: &str, width: usize, theme: &Theme) -> Row {
        let style = self.style(index, theme.strong.remove_modifier(Modifier::BOLD), theme);
        let [before, after] =
            if index == self.selected { ["◄ ", " ► "] } else { ["  ", "   "] };
        Row::new()
            .link(before, style, Target::Arrow(index, -1))
            .link(fitted(value, width.saturating_sub(5)), style, Target::Item(index))
            .link(after, style, Target::Arrow(index, 1))
    }

    /// `labels` side by side. If they do not fit in `width`, the row starts at the highlight.
    pub(super) fn buttons(&self, labels: &[&str], width: usize, theme: &Theme) -> Row {
        let room = |label: &str| label.chars().count() + 3;
        let fit = labels.iter().map(|label| room(label)).sum::<usize>() <= width;
        let shown = labels.iter().enumerate().skip(if fit { 0 } else { self.selected });
        shown.fold(Row::new(), |row, (i, label)| row.then(self.item(i, label, room(label), theme)))
    }
}

/// `index` moved by `step` round a ring of `count`.
pub(super) fn cycle(index: usize, step: isize, count: usize) -> usize {
    (index.cast_signed() + step).rem_euclid(count.cast_signed()).cast_unsigned()
}

/// The neighbour of `current` in a ring of `choices`.
pub(super) fn next_of<T: Copy + PartialEq>(choices: &[T], current: T, step: isize) -> T {
    let found = choices.iter().position(|&choice| choice == current);
    choices[found.map_or(0, |index| cycle(index, step, choices.len()))]
}

/// The first of `shown` things out of `count`, as near to `top` as keeps `focus` in view.
pub(super) fn scrolled(top: usize, focus: usize, shown: usize, count: usize) -> usize {
    top.min(focus).max((focus + 1).saturating_sub(shown)).min(count.saturating_sub(shown))
}
