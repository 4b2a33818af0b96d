//! The coach on a game's page: a hint, the value of each cell, or the review.
//!
//! The engine works everything out and words it. This only asks, and lays the answer out.

use std::sync::Arc;
use std::time::Duration;

use noughts_api::State;
use noughts_engine::coach::{self, Hint, Judgement, Overlay, Rating, Review, ReviewedMove};
use noughts_rules::Position;

use super::board::{Board, Light, Note};
use super::frame::Visit;
use super::studies::{self, Finding, Progress, Question};
use super::view::{Topic, View};
use super::wording::{count, sentence};

const HINT_TIME: Duration = Duration::from_secs(1);
const OVERLAY_TIME: Duration = Duration::from_secs(5);
/// With the wait for the page, this keeps a review within ten seconds.
const REVIEW_TIME: Duration = Duration::from_secs(9);

/// What the coach has to say so far.
#[derive(Default)]
pub(super) struct Advice {
    finding: Option<Arc<Finding>>,
    /// Whether the page should be fetched again for more.
    pub(super) pending: bool,
    /// Why there is nothing to say.
    excuse: Option<String>,
}

impl From<Progress> for Advice {
    fn from(Progress { finding, end }: Progress) -> Advice {
        Advice { finding, pending: end.is_none(), excuse: end.and_then(Result::err).map(sentence) }
    }
}

impl Advice {
    /// Asks about `position`, which is `state` as `view` shows it. The caller sees to fair play.
    pub(super) async fn ask(
        visit: &Visit,
        state: &State,
        position: &Position,
        view: View,
    ) -> Advice {
        let patient = view.wait.is_some();
        let position = position.clone();
        let progress = match view.coach {
            None => return Advice::default(),
            Some(Topic::Review | Topic::Decisive) => {
                let (game, setup) = (state.game(), view.setup.unwrap_or(0).min(state.moves.len()));
                let question = Question::Review(state.position(), state.moves.clone(), setup);
                studies::ask(visit, question, REVIEW_TIME, patient, move |limits, show| {
                    let early = |review: &Review| show(Finding::Review(review.clone()));
                    Ok(Finding::Review(coach::review(&game, setup, limits, early)))
                })
                .await
            }
            _ if position.status().is_over() => {
                return Advice::excused("The game is over here. Rewind to look at a position.");
            }
            _ if state.machine_to_move().is_some() && position.ply() == state.moves.len() => {
                return Advice::excused("Waiting for the machine's move.");
            }
            Some(Topic::Hint) => {
                let question = Question::Hint(position.clone());
                studies::ask(visit, question, HINT_TIME, patient, move |limits, _| {
                    Ok(Finding::Hint(coach::hint(&position, limits)))
                })
                .await
            }
            Some(Topic::Analysis) => {
                let question = Question::Overlay(position.clone());
                studies::ask(visit, question, OVERLAY_TIME, patient, move |limits, show| {
                    let early = |overlay: &Overlay| show(Finding::Overlay(overlay.clone()));
                    Ok(Finding::Overlay(coach::overlay(&position, limits, early)))
                })
                .await
            }
        };
        progress.into()
    }

    fn excused(excuse: &str) -> Advice {
        Advice { excuse: Some(excuse.to_owned()), ..Advice::default() }
    }

    pub(super) fn review(&self) -> Option<&Review> {
        match self.finding.as_deref() {
            Some(Finding::Review(review)) => Some(review),
            _ => None,
        }
    }

    /// The review of the move with this `number`, from 1.
    pub(super) fn reviewed(&self, number: usize) -> Option<&ReviewedMove> {
        self.review()?.numbered(number)
    }

    /// What is wrong with the move with this `number`, if anything.
    pub(super) fn flaw(&self, number: usize) -> Option<Judgement> {
        let judgement = self.reviewed(number)?.judgement;
        (!judgement.symbol().is_empty()).then_some(judgement)
    }

    /// The hint, the verdict on the position, or why there is neither.
    pub(super) fn sentence(&self) -> Option<String> {
        self.excuse.clone().or_else(|| match self.finding.as_deref()? {
            Finding::Hint(hint) => hint.as_ref().map(Hint::to_string),
            Finding::Overlay(overlay) => Some(overlay.summary()),
            _ => None,
        })
    }

    /// The paragraphs that sum up a review, once they can no longer change.
    pub(super) fn story(&self) -> &[String] {
        self.review().filter(|_| !self.pending).map_or(&[], |review| &review.summary)
    }

    /// How to read what is written in the cells, where they are too small for words.
    pub(super) fn legend(&self, board: &Board) -> Option<&'static str> {
        let shown = matches!(self.finding.as_deref(), Some(Finding::Overlay(_)));
        (shown && !board.is_roomy()).then_some(Overlay::LEGEND)
    }

    /// Points at the cells concerned, on the board after `ply` moves.
    pub(super) fn draw(&self, board: &mut Board, ply: usize) {
        match self.finding.as_deref() {
            Some(Finding::Hint(Some(hint))) => {
                board.light(hint.reason.cells.iter().copied(), Light::Concerned);
                board.light([hint.cell], Light::Advised);
            }
            Some(Finding::Overlay(overlay)) => {
                for &(cell, rating) in &overlay.cells {
                    board.note(cell, note(rating));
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

fn note(rating: Rating) -> Note {
    let short = rating.short();
    // The short form is a sign and a number, as in W3 or ~62.
    let number = short.trim_start_matches(|c: char| !c.is_ascii_digit());
    let distance =
        if number.is_empty() { String::new() } else { format!("in {}", count(number, "move")) };
    let (kind, word, detail) = match rating {
        Rating::Win { .. } => ("win", "Win".to_owned(), distance),
        Rating::Draw => ("draw", "Draw".to_owned(), distance),
        Rating::Loss { .. } => ("loss", "Loss".to_owned(), distance),
        _ => ("estimate", format!("{number}%"), "estimate".to_owned()),
    };
    Note { kind, word, detail, short, spoken: rating.to_string() }
}
