//! The list of moves, the lines that were left, and playing on from any point of them.

use noughts_play::{Event, wording};
use noughts_rules::{Cell, Mark};

use super::Scene;
use super::view::{Topic, View};
use crate::address::write_cells;
use crate::form::Form;
use crate::frame::{Link, Step};

/// How many moves of a line its link names.
const MOVES_NAMED: usize = 6;

/// An entry in the list of moves.
pub(super) struct Played {
    pub(super) cell: Cell,
    pub(super) mark: Mark,
    pub(super) address: String,
    /// What a screen reader says when it is made.
    pub(super) said: String,
}

impl Scene {
    pub(super) fn address_at(&self, ply: usize) -> String {
        View { ask: None, ..self.view }.at(ply, self.line().len()).address(self.state.id)
    }

    pub(super) fn steps(&self) -> [Step; 4] {
        Step::all(0..=self.line().len(), self.ply(), |ply| self.address_at(ply))
    }

    pub(super) fn moves(&self) -> impl Iterator<Item = Played> {
        self.line().iter().enumerate().map(|(before, &cell)| {
            let mark = Mark::after(before);
            let moved = Event::Moved { by: self.live.actor(before), cell };
            let said = self.live.tell(&moved, None).unwrap_or_default();
            Played { cell, mark, address: self.address_at(before + 1), said }
        })
    }

    /// How many of the first moves of `line` are the game's own.
    fn shared_moves(&self, line: &[Cell]) -> usize {
        line.iter().zip(&self.state.moves).take_while(|(theirs, ours)| theirs == ours).count()
    }

    /// Each line that was left, after the way back from one.
    pub(super) fn other_lines(&self) -> Vec<Link> {
        let link = |label, line| Link {
            label,
            address: View { line, ..self.view.after_change() }.address(self.state.id),
            current: line == self.view.line,
        };
        let others = self.state.other_lines.iter().enumerate().map(|(index, line)| {
            let from = self.shared_moves(line);
            let named = line[from..].iter().copied().take(MOVES_NAMED);
            let more = if line.len() - from > MOVES_NAMED { "…" } else { "" };
            let cells = wording::cell_list(self.state.shape, named);
            link(format!("From move {}: {cells}{more}", from + 1), Some(index))
        });
        let back = self.view.line.map(|_| link("Back to the game".to_owned(), None));
        others.chain(back).collect()
    }

    /// What a press of a cell sends, if the person may move in the position shown.
    pub(super) fn move_form(&self) -> Option<Form> {
        let is_ours = |mark: &Mark| self.marks.contains(mark);
        if !self.view.is_rewound() {
            let mover = self.state.to_move.filter(|_| self.live.choices().is_empty());
            return mover.filter(is_ours).map(|_| self.form("moves", "moves", ""));
        }
        self.shown.position().to_move().filter(|_| is_ours(&self.live.actor(self.ply())))?;
        // In a review a press points at a cell, and must not undo the result.
        let is_free = !self.live.is_between_devices() && self.view.coach != Some(Topic::Review);
        (is_free && !self.live.is_settled()).then(|| self.rewind_form(""))
    }

    fn rewind_form(&self, label: &str) -> Form {
        let moves = self.shown.moves();
        let shared = self.shared_moves(moves);
        let form = self.form("play-on", "rewind", label).with("to_ply", shared);
        let form = form.with("moves", write_cells(&moves[shared..]));
        self.view.line.into_iter().fold(form, |form, line| form.with("line", line))
    }

    /// The button that goes on from the position shown: in this game, or once it is over, in a new one.
    pub(super) fn play_on(&self) -> Option<Form> {
        let is_own_line = self.view.line.is_none();
        if self.marks.is_empty() || self.state.rematch_pending {
            None
        } else if self.is_over() && is_own_line {
            let form = self.offer_of_next("continue", "Continue from here as a new game");
            let form = form.with("ply", self.ply()).with("key", self.key);
            self.shown.position().to_move().map(|_| form)
        } else if !self.view.is_rewound() || self.live.is_settled() {
            None
        } else if self.has_to_ask() {
            is_own_line.then(|| self.rewind_form("Ask to play on from here"))
        } else {
            Some(self.rewind_form("Play on from here"))
        }
    }
}
