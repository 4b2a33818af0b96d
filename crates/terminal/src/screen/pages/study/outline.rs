//! The tree as rows of moves, each variation indented.

use noughts_play::study::{Entry, Study};
use ratatui::style::{Modifier, Style};

use super::engine::heading;
use crate::screen::action::Target;
use crate::screen::list::scrolled;
use crate::screen::row::Row;
use crate::screen::theme::Theme;

/// More nodes than a panel shows.
const MOST_ENTRIES: usize = 200;
/// Deeper variations are indented no further, so that their moves still have room.
const DEEPEST: usize = 5;

/// At most `height` rows round the cursor. `top` is the first that was shown last time.
pub(super) fn rows(
    study: &Study,
    has_focus: bool,
    top: &std::cell::Cell<usize>,
    (width, height): (usize, usize),
    theme: &Theme,
) -> Vec<Row> {
    let (mut rows, mut current) = (Vec::new(), 0);
    for line in study.outline(MOST_ENTRIES) {
        let indent = Row::new().with("│".repeat(line.depth.min(DEEPEST)), theme.grid);
        let mut row = indent.clone();
        for entry in &line.entries {
            let piece = piece(study, entry, has_focus, theme);
            if row.width() + piece.width() > width && row.width() > indent.width() + 2 {
                // In a variation, a row that goes on is told from the next one by its indent.
                let onward = if line.depth > 0 { "  " } else { "" };
                rows.push(std::mem::replace(&mut row, indent.clone().with(onward, Style::new())));
            }
            current = if entry.is_current { rows.len() } else { current };
            row = row.then(piece);
        }
        rows.push(row);
    }
    let title = (height >= 4).then(|| heading("Moves", has_focus, width, theme));
    let room = height - usize::from(title.is_some());
    // A few rows past the cursor stay in view, as that is where its variations are.
    let ahead = scrolled(top.get(), current + room / 2, room, rows.len());
    top.set(scrolled(ahead, current, room, rows.len()));
    title.into_iter().chain(rows.into_iter().skip(top.get()).take(room)).collect()
}

/// A move, with `*` if it has a comment and `…` if what follows it is left out.
fn piece(study: &Study, entry: &Entry, has_focus: bool, theme: &Theme) -> Row {
    let own = entry.played.map_or(theme.faint, |(mark, _)| theme.mark(mark));
    let style = match own.remove_modifier(Modifier::BOLD) {
        _ if entry.is_current && has_focus => theme.chosen,
        _ if entry.is_current => own.patch(theme.cursor),
        plain => plain,
    };
    let pointer = if entry.is_current { '›' } else { ' ' };
    let text = entry.text(study.position().shape()).replace(". ", ".");
    let signs = [(entry.has_comment, '*'), (entry.is_folded, '…')];
    let signs: String = signs.iter().filter(|sign| sign.0).map(|sign| sign.1).collect();
    Row::new().link(format!("{pointer}{text}{signs}"), style, Target::Ply(entry.node.index()))
}
