//! What the coach has to say, laid out. The engine works everything out and words it.

use std::sync::Arc;

use noughts_engine::coach::{Hint, Judgement, Overlay, Review, ReviewedMove};
use noughts_play::wording::sentence;
use noughts_rules::Turn;

use crate::board::{Board, Light};
use crate::{Finding, Progress};

/// What the coach has to say so far.
#[derive(Default)]
pub(crate) struct Advice {
    finding: Option<Arc<Finding>>,
    /// Whether the page should be fetched again for more.
    pub(crate) pending: bool,
    /// Why there is nothing to say.
    excuse: Option<String>,
}

impl From<Progress> for Advice {
    fn from(Progress { finding, end }: Progress) -> Advice {
        Advice { finding, pending: end.is_none(), excuse: end.and_then(Result::err).map(sentence) }
    }
}

impl Advice {
    pub(crate) fn excused(excuse: &str) -> Advice {
        Advice { excuse: Some(excuse.to_owned()), ..Advice::default() }
    }

    pub(crate) fn review(&self) -> Option<&Review> {
        match self.finding.as_deref() {
            Some(Finding::Review(review)) => Some(review),
            _ => None,
        }
    }

    /// The review of the move with this `number`, from 1.
    fn reviewed(&self, number: usize) -> Option<&ReviewedMove> {
        self.review()?.numbered(number)
    }

    /// What is wrong with the move with this `number`, if anything.
    pub(crate) fn flaw(&self, number: usize) -> Option<Judgement> {
        self.reviewed(number).filter(|it| it.is_mistake()).map(|it| it.judgement)
    }

    /// The hint, the verdict on the position, or why there is neither.
    pub(crate) fn sentence(&self) -> Option<String> {
        self.excuse.clone().or_else(|| match self.finding.as_deref()? {
            Finding::Hint(hint) => hint.as_ref().map(Hint::to_string),
            Finding::Swap2Hint(hint) => hint.clone().map(|(_, words)| words),
            Finding::Overlay(overlay) => Some(overlay.summary()),
            _ => None,
        })
    }

    /// The paragraphs that sum up a review, once they can no longer change.
    pub(crate) fn story(&self) -> &[String] {
        self.review().filter(|_| !self.pending).map_or(&[], |review| &review.summary)
    }

    /// How to read what is written in the cells, where they are too small for words.
    pub(crate) fn legend(&self, board: &Board) -> Option<&'static str> {
        let shown = matches!(self.finding.as_deref(), Some(Finding::Overlay(_)));
        (shown && !board.is_roomy()).then_some(Overlay::LEGEND)
    }

    /// Points at the cells concerned, on the board after `ply` moves.
    pub(crate) fn draw(&self, board: &mut Board, ply: usize) {
        match self.finding.as_deref() {
            Some(Finding::Hint(Some(hint))) => {
                board.light(hint.reason.cells.iter().copied(), Light::Concerned);
                board.light([hint.cell], Light::Advised);
            }
            Some(&Finding::Swap2Hint(Some((Turn::Place(cell), _)))) => {
                board.light([cell], Light::Advised)
            }
            Some(Finding::Overlay(overlay)) => {
                for &(cell, rating) in &overlay.cells {
                    board.rate(cell, rating);
                }
            }
            _ => {}
        }
        if let Some(reviewed) = self.reviewed(ply) {
            board.light(reviewed.cells.iter().copied(), Light::Concerned);
            board.light(reviewed.better.iter().copied(), Light::Advised);
            board.light(self.flaw(ply).map(|_| reviewed.cell), Light::Faulted);
        }
    }
}
