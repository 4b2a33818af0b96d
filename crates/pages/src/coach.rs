//! The coach on a game's page: a hint, the value of each cell, or the review.
//!
//! The engine works everything out and words it. This only asks, and lays the answer out.

use std::sync::Arc;

use noughts_api::{ErrorCode, Refusal, State};
use noughts_engine::coach::{Hint, Judgement, Overlay, Rating, Review, ReviewedMove};
use noughts_rules::Position;

use crate::board::{Board, Light, Note};
use crate::view::{Topic, View};
use crate::visit::Visit;
use crate::{Finding, Host, Progress, Question};
use noughts_play::wording::{count, sentence};

pub(crate) fn check_fair_play(state: &State) -> Result<(), Refusal> {
    let message = "there are no hints in a game between two devices until it is over";
    if state.allows_coaching() { Ok(()) } else { Err(Refusal::new(ErrorCode::FairPlay, message)) }
}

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
    /// Asks about `position`, which is `state` as `view` shows it. The caller sees to fair play.
    pub(crate) async fn ask(
        visit: &Visit<'_, impl Host>,
        state: &State,
        position: &Position,
        view: View,
    ) -> Advice {
        let question = match view.coach {
            None => return Advice::default(),
            Some(Topic::Review | Topic::Decisive) => {
                let setup = view.setup.unwrap_or(0).min(state.moves.len());
                Question::Review(position.variant(), state.moves.clone(), setup)
            }
            _ if position.status().is_over() => {
                return Advice::excused("The game is over here. Rewind to look at a position.");
            }
            _ if state.machine_to_move().is_some() && position.ply() == state.moves.len() => {
                return Advice::excused("Waiting for the machine's move.");
            }
            Some(Topic::Hint) => Question::Hint(position.clone()),
            Some(Topic::Analysis) => Question::Overlay(position.clone()),
        };
        visit.ask(question, None, view.wait.is_some()).await.into()
    }

    fn excused(excuse: &str) -> Advice {
        Advice { excuse: Some(excuse.to_owned()), ..Advice::default() }
    }

    pub(crate) fn review(&self) -> Option<&Review> {
        match self.finding.as_deref() {
            Some(Finding::Review(review)) => Some(review),
            _ => None,
        }
    }

    /// The review of the move with this `number`, from 1.
    pub(crate) fn reviewed(&self, number: usize) -> Option<&ReviewedMove> {
        self.review()?.numbered(number)
    }

    /// What is wrong with the move with this `number`, if anything.
    pub(crate) fn flaw(&self, number: usize) -> Option<Judgement> {
        let judgement = self.reviewed(number)?.judgement;
        (!judgement.symbol().is_empty()).then_some(judgement)
    }

    /// The hint, the verdict on the position, or why there is neither.
    pub(crate) fn sentence(&self) -> Option<String> {
        self.excuse.clone().or_else(|| match self.finding.as_deref()? {
            Finding::Hint(hint) => hint.as_ref().map(Hint::to_string),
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
