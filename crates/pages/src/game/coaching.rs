//! The coach on a game's page: a hint, the value of each cell, or the review.

use noughts_api::{ErrorCode, Refusal, State};
use noughts_engine::coach::{self, Review};
use noughts_rules::Swap2;

use super::Scene;
use super::graph::Graph;
use super::view::{Topic, View};
use crate::advice::Advice;
use crate::form::Form;
use crate::frame::Link;
use crate::visit::Visit;
use crate::{Host, Question};

pub(super) fn check_fair_play(state: &State) -> Result<(), Refusal> {
    let message = match state.tournament {
        Some(_) => "there are no hints in a tournament's game until it is over",
        None => "there are no hints in a game between two devices until it is over",
    };
    if state.allows_coaching() { Ok(()) } else { Err(Refusal::new(ErrorCode::FairPlay, message)) }
}

impl Scene {
    /// Asks what the view wants to know. A review that has just ended turns to the move that matters.
    pub(super) async fn consult(&mut self, visit: &Visit<'_, impl Host>, patient: bool) -> Advice {
        let position = self.shown.position().clone();
        let question = match self.view.coach {
            None => return Advice::default(),
            Some(Topic::Review | Topic::Decisive) if self.line().is_empty() => {
                return Advice::excused(Review::NO_MOVES);
            }
            Some(Topic::Review | Topic::Decisive) => {
                let opening = self.live.swap2().map(Swap2::length);
                let setup = self.view.setup.max(opening).unwrap_or(0).min(self.line().len());
                let ending = self.live.ending().filter(|_| self.view.line.is_none());
                Question::Review(position.variant(), self.line().to_vec(), setup, ending)
            }
            _ if position.status().is_over() => {
                return Advice::excused("The game is over here. Rewind to look at a position.");
            }
            _ if self.state.machine_to_move().is_some() && !self.view.is_rewound() => {
                return Advice::excused("Waiting for the machine's move.");
            }
            Some(Topic::Hint) => match self.live.swap2().and_then(|it| it.step(self.ply())) {
                Some(step) => Question::Swap2Hint(position, step),
                None => Question::Hint(position),
            },
            Some(Topic::Analysis) => Question::Overlay(position),
        };
        let advice = Advice::from(visit.ask(question, None, patient).await);
        if self.view.coach == Some(Topic::Decisive) && !advice.pending {
            let focus = advice.review().and_then(Review::focus);
            self.go_to(self.view.ply.or(focus).unwrap_or(usize::MAX));
            self.view.coach = Some(Topic::Review);
        }
        advice
    }

    /// The link that turns `topic` on, or off if it is on.
    pub(super) fn toggle(&self, label: &str, topic: Topic) -> Link {
        let is_review = topic == Topic::Decisive;
        let current =
            self.view.coach == Some(topic) || (is_review && self.view.coach == Some(Topic::Review));
        // A review opens at the move that matters, and closes to the game as it stands.
        let (coach, ply) = ((!current).then_some(topic), self.view.ply.filter(|_| !is_review));
        let address = View { coach, ply, ask: None, ..self.view }.address(self.state.id);
        let anchor = if current { "" } else { "#advice" };
        Link { label: label.to_owned(), address: address + anchor, current }
    }

    /// A finished game offers its review beside the rematch instead.
    pub(super) fn coach_links(&self) -> impl Iterator<Item = Link> {
        [("Hint", Topic::Hint), ("Analysis", Topic::Analysis)]
            .into_iter()
            .chain((!self.is_over()).then_some(("Review", Topic::Decisive)))
            .map(|(label, topic)| self.toggle(label, topic))
    }

    /// "Try again", at a mistake or wherever the review opens.
    pub(super) fn retry(&self, review: &Review) -> Option<Form> {
        let is_mistake = review.numbered(self.ply()).is_some_and(|played| played.is_mistake());
        let from = review.retry_from(self.ply());
        let form = Form::new(
            "retry",
            self.action("retry"),
            coach::retry_label(noughts_rules::Mark::after(from), self.viewer()),
        );
        (self.view.line.is_none() && (is_mistake || review.focus() == Some(self.ply())))
            .then(|| form.with("ply", from).with("key", self.key).primary())
    }

    /// The way back to where the review opens.
    pub(super) fn back_to_focus(&self, review: &Review) -> Option<Link> {
        let focus = review.focus().filter(|&focus| focus != self.ply())?;
        Some(Link { label: review.focus_label()?, address: self.address_at(focus), current: false })
    }

    pub(super) fn graph(&self, review: &Review) -> Option<Graph> {
        let addresses = (1..=self.line().len()).map(|ply| self.address_at(ply));
        Graph::new(review, self.ply(), addresses.collect())
    }
}
