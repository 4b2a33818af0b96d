//! The engine's lines on a study's page.

use noughts_engine::coach::{Line, Lines};
use noughts_play::wording::sentence;
use noughts_rules::Position;

use crate::address::write_cells;
use crate::visit::Visit;
use crate::{Finding, Host, Question};

/// How many lines the engine starts with.
pub(super) const USUAL_LINES: usize = 3;

/// What the engine has found so far.
pub(super) struct Engine {
    /// How many lines are asked for.
    pub(super) count: usize,
    pub(super) lines: Vec<ShownLine>,
    /// Whether the page should be fetched again for more.
    pub(super) pending: bool,
    /// Why there are none.
    pub(super) excuse: Option<String>,
}

pub(super) struct ShownLine {
    pub(super) line: Line,
    pub(super) text: String,
    /// As the form sends them.
    pub(super) cells: String,
    /// The mark of each move, for the script to draw: `xoxo`.
    pub(super) marks: String,
}

impl Engine {
    pub(super) async fn consult(
        visit: &Visit<'_, impl Host>,
        position: &Position,
        count: usize,
        patient: bool,
    ) -> Engine {
        let count = count.clamp(1, Lines::MOST);
        if position.status().is_over() {
            let excuse = Some("The game is over here.".to_owned());
            return Engine { count, lines: Vec::new(), pending: false, excuse };
        }
        let progress = visit.ask(Question::Lines(position.clone(), count), None, patient).await;
        let show = |line: &Line| {
            let marks = [line.mover, line.mover.other()].into_iter().cycle().take(line.moves.len());
            ShownLine {
                text: line.text(position.shape()),
                cells: write_cells(&line.moves),
                marks: marks.map(|mark| mark.to_string().to_lowercase()).collect(),
                line: line.clone(),
            }
        };
        let lines = match progress.finding.as_deref() {
            Some(Finding::Lines(found)) => found.lines.iter().map(show).collect(),
            _ => Vec::new(),
        };
        let (pending, excuse) = (progress.end.is_none(), progress.end.and_then(Result::err));
        Engine { count, lines, pending, excuse: excuse.map(sentence) }
    }
}
