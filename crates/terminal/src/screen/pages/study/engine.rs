//! The engine's lines, which follow the cursor and deepen.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use noughts_engine::coach::{Analyst, Line, Lines};
use noughts_rules::Position;
use ratatui::style::Style;

use crate::screen::action::Target;
use crate::screen::context::Context;
use crate::screen::row::{Row, fitted};
use crate::screen::theme::Theme;
use crate::task::Task;

/// How long it thinks about one position, unless it was given a time.
const USUAL_TIME: Duration = Duration::from_secs(60);
const USUAL_COUNT: usize = 3;

#[derive(Default)]
pub(super) struct Engine {
    /// How many lines are wanted, if it is on.
    count: Option<usize>,
    /// Kept from one position to the next, for its tables.
    analyst: Arc<Mutex<Analyst>>,
    /// The position and the count that `lines` are for.
    asked: Option<(Position, usize)>,
    task: Option<Task<(Lines, bool)>>,
    lines: Vec<Line>,
    /// The line that is shown on the board.
    pub(super) pointed: Option<usize>,
}

impl Engine {
    pub(super) fn toggle(&mut self) {
        self.count = self.count.xor(Some(USUAL_COUNT));
    }

    /// Switches it on, with so many `more` lines.
    pub(super) fn widen(&mut self, more: isize) {
        let count = self.count.unwrap_or(USUAL_COUNT).saturating_add_signed(more);
        self.count = Some(count.clamp(1, Lines::MOST));
    }

    /// Stops a search, which the next tick takes up again.
    pub(super) fn pause(&mut self) {
        if self.task.take().is_some() {
            self.asked = None;
        }
    }

    pub(super) fn lines(&self) -> &[Line] {
        &self.lines
    }

    pub(super) fn shown(&self) -> Option<&Line> {
        self.lines.get(self.pointed?)
    }

    pub(super) fn tick(&mut self, position: &Position, context: &Context) {
        let wanted =
            self.count.filter(|_| position.to_move().is_some()).map(|it| (position.clone(), it));
        if self.asked != wanted {
            if self.asked.as_ref().map(|it| &it.0) != wanted.as_ref().map(|it| &it.0) {
                self.lines.clear();
            }
            self.task = wanted.clone().map(|(position, count)| {
                let analyst = self.analyst.clone();
                Task::spawn(&context.setup, move |mut limits, report| {
                    limits.time = limits.time.or(Some(USUAL_TIME));
                    let mut analyst = analyst.lock().unwrap_or_else(PoisonError::into_inner);
                    // The cursor may have moved on while the last search came to its end.
                    if !limits.stop.is_stopped() {
                        let progress = |so_far: &Lines| report((so_far.clone(), false));
                        report((analyst.lines(&position, count, &limits, progress), true));
                    }
                })
            });
            self.asked = wanted;
        }
        if let Some((found, is_done)) = self.task.as_ref().and_then(Task::latest) {
            self.lines = found.lines;
            self.task.take_if(|_| is_done);
        }
    }

    /// At most `height` rows. Their number stays the same while the lines come and go, so that
    /// nothing below them jumps.
    pub(super) fn rows(&self, width: usize, height: usize, theme: &Theme) -> Vec<Row> {
        let Some(count) = self.count else { return Vec::new() };
        let (has_heading, is_tall) = (height > count, height > 2 * count);
        let state = match (&self.task, &self.asked) {
            (Some(_), _) => "Engine, thinking",
            (None, Some(_)) => "Engine",
            (None, None) => "Engine: the game is over",
        };
        let mut rows = Vec::from_iter(
            has_heading.then(|| heading(state, self.pointed.is_some(), width, theme)),
        );
        let wanted = rows.len() + if is_tall { 2 * count } else { count };
        let first = (self.pointed.unwrap_or(0) + 1).saturating_sub(height);
        for (index, line) in self.lines.iter().enumerate().take(count).skip(first) {
            let (is_pointed, target) = (self.pointed == Some(index), Target::Item(index));
            let style = |style| if is_pointed { theme.chosen } else { style };
            let moves = self.asked.as_ref().map(|it| line.text(it.0.shape())).unwrap_or_default();
            let verdict = line.verdict();
            let is_brief = !is_tall || verdict.len() >= width;
            let verdict = if is_brief { verdict.trim_end_matches(" moves") } else { &verdict };
            let verdict = format!("{}{verdict}", if is_pointed { '›' } else { ' ' });
            let strength = if line.is_proved() { theme.good } else { theme.strong };
            let start = Row::new().link(verdict, style(strength), target);
            let rest = |row: Row, text: &str, own: Style| {
                let room = width.saturating_sub(row.width());
                row.link(fitted(text, room), style(own), target)
            };
            if is_tall {
                let (basis, room) =
                    (format!(", {}", line.basis()), width.saturating_sub(start.width()));
                rows.push(rest(start, if basis.len() <= room { &basis } else { "" }, theme.faint));
                rows.push(rest(Row::new(), &format!("   {moves}"), Style::new()));
            } else {
                let depth =
                    if line.is_proved() { ": ".into() } else { format!(" d{} ", line.depth) };
                rows.push(rest(
                    start.link(depth, style(theme.faint), target),
                    &moves,
                    Style::new(),
                ));
            }
        }
        rows.resize(wanted.min(height), Row::new());
        rows
    }
}

/// A title with a rule after it, lit if the arrows work what is below.
pub(super) fn heading(title: &str, is_lit: bool, width: usize, theme: &Theme) -> Row {
    let style = if is_lit { theme.strong } else { theme.faint };
    let rule = "─".repeat(width.saturating_sub(title.len() + 1));
    Row::new().with(format!("{title} "), style).with(rule, theme.grid)
}
