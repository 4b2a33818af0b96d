//! Take-backs, draws and rematches. One offer stands at a time.

use noughts_rules::Mark;
use noughts_rules::record::Ending;

use super::LiveGame;
use super::actions::Applied;
use crate::{ActionError, Event, Offer, OfferKind};

impl LiveGame {
    /// How many moves the usual take-back by `mark` would leave, or `None` if there can be none.
    /// It undoes that side's last move and any reply; between people on one device, the last move.
    pub fn take_back_target(&self, mark: Mark) -> Option<usize> {
        let shared = self.situation.one_device && self.level(mark.other()).is_none();
        let target = (0..self.game().ply()).rfind(|&ply| shared || self.actor(ply) == mark);
        target.filter(|_| !self.is_settled() && !self.situation.refereed)
    }

    pub(super) fn ask_take_back(&mut self, by: Mark, to_ply: usize) -> Applied {
        if self.is_settled() {
            return Err(ActionError::GameOver);
        }
        let cells = self.game().moves().get(to_ply..).filter(|cells| !cells.is_empty());
        let offer =
            Offer::new(by, OfferKind::TakeBack, cells.ok_or(ActionError::NothingToTakeBack)?);
        if !self.needs_consent() {
            let (seat, lapsed) = (self.seat(by), self.lapse());
            self.take_back(to_ply);
            let took_back = Event::TookBack { by: self.mark(seat), cells: offer.cells };
            return Ok(lapsed.into_iter().chain([took_back]).collect());
        }
        if self.is_asked(by, OfferKind::TakeBack) {
            return Err(ActionError::AnswerFirst);
        }
        Ok(self.make(offer))
    }

    pub(super) fn offer_draw(&mut self, by: Mark) -> Applied {
        self.check_under_way()?;
        let offer = Offer::new(by, OfferKind::Draw, &[]);
        let beyond_doubt = self.has_no_line_left() && !self.situation.looking_back;
        if self.is_asked(by, OfferKind::Draw) {
            self.accept(by, OfferKind::Draw)
        } else if beyond_doubt && !self.needs_consent() {
            self.situation.offer = None;
            Ok(self.end(Ending::Agreed))
        } else if self.level(by.other()).is_some() {
            Ok(vec![Event::Declined(offer)])
        } else {
            Ok(self.make(offer))
        }
    }

    pub(super) fn offer_rematch(&mut self, by: Mark) -> Applied {
        if !self.is_finished() {
            Err(ActionError::NotOver)
        } else if self.is_asked(by, OfferKind::Rematch) {
            self.accept(by, OfferKind::Rematch)
        } else if self.needs_consent() && !self.situation.rematch_agreed {
            Ok(self.make(Offer::new(by, OfferKind::Rematch, &[])))
        } else {
            self.situation.rematch_agreed = true;
            Ok(Vec::new())
        }
    }

    pub(super) fn accept(&mut self, by: Mark, kind: OfferKind) -> Applied {
        let offer = self.standing_offer(kind)?;
        if self.is_own(&offer, by) {
            return Err(ActionError::OwnOffer(kind));
        }
        self.situation.offer = None;
        let (asker, to_ply) =
            (self.seat(offer.by), self.game().ply().saturating_sub(offer.cells.len()));
        let mut events = Vec::new();
        match kind {
            OfferKind::TakeBack => self.take_back(to_ply),
            OfferKind::Draw => events = self.end(Ending::Agreed),
            OfferKind::Rematch => self.situation.rematch_agreed = true,
        }
        // A take-back into a swap2 opening can change the marks.
        events.insert(0, Event::Accepted(Offer { by: self.mark(asker), ..offer }));
        Ok(events)
    }

    pub(super) fn decline(&mut self, by: Mark, kind: OfferKind) -> Applied {
        let offer = self.standing_offer(kind)?;
        self.situation.offer = None;
        let event = if self.is_own(&offer, by) { Event::Withdrawn } else { Event::Declined };
        Ok(vec![event(offer)])
    }

    pub(super) fn lapse(&mut self) -> Option<Event> {
        self.situation.offer.take().map(Event::Lapsed)
    }

    /// Puts `offer` in place of any other. Making the same one again does nothing.
    fn make(&mut self, offer: Offer) -> Vec<Event> {
        if self.offer() == Some(&offer) {
            return Vec::new();
        }
        let replaced = self.lapse();
        self.situation.offer = Some(offer.clone());
        replaced.into_iter().chain([Event::Offered(offer)]).collect()
    }

    fn standing_offer(&self, kind: OfferKind) -> Result<Offer, ActionError> {
        self.offer().filter(|offer| offer.kind == kind).cloned().ok_or(ActionError::NoOffer(kind))
    }

    fn is_asked(&self, mark: Mark, kind: OfferKind) -> bool {
        self.offer().is_some_and(|offer| (offer.by, offer.kind) == (mark.other(), kind))
    }

    /// On one device there is no telling who answers, so it is taken to be the opponent.
    fn is_own(&self, offer: &Offer, mark: Mark) -> bool {
        offer.by == mark && !self.situation.one_device
    }
}
