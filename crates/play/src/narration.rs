//! A game in words: its players, where it stands, and what has happened.
//!
//! A `viewer` is the one mark whose player reads the words, and is called "you".

use noughts_rules::{Cell, Choice, Mark, Swap2Step};

use crate::player::MACHINE;
use crate::wording::{self, NO_LINE_LEFT, WAITING};
use crate::{Event, LiveGame, Offer, OfferKind, Player};

/// A take-back of more moves than this is told by their number and the first of them.
const MOVES_NAMED: usize = 4;

impl OfferKind {
    /// `take-back`, `draw` or `rematch`.
    #[doc(hidden)]
    pub fn noun(self) -> &'static str {
        match self {
            OfferKind::TakeBack => "take-back",
            OfferKind::Draw => "draw",
            OfferKind::Rematch => "rematch",
        }
    }
}

impl LiveGame {
    /// What to call the player of `mark`. Two of one name are told apart by their marks.
    pub fn name(&self, mark: Mark) -> String {
        let name = self.given_name(mark);
        let is_shared = name.to_lowercase() == self.given_name(mark.other()).to_lowercase();
        if is_shared && self.player(mark).is_some() { format!("{name} ({mark})") } else { name }
    }

    /// The name, with the level after the machine's.
    pub fn full_name(&self, mark: Mark) -> String {
        let name = self.name(mark);
        self.level(mark).map_or(name.clone(), |level| format!("{name} ({level})"))
    }

    /// The name alone, even if the opponent has the same.
    pub fn given_name(&self, mark: Mark) -> String {
        let number = self.seat(mark).index() + 1;
        match (self.player(mark), self.level(mark.other())) {
            (None, _) => "Open seat".into(),
            (Some(Player::Person(Some(name))), _) => name.to_string(),
            (Some(Player::Person(None)), Some(_)) => "Player 1".into(),
            (Some(Player::Person(None)), None) => format!("Player {number}"),
            (Some(Player::Machine(_)), None) => MACHINE.into(),
            (Some(Player::Machine(_)), Some(_)) => format!("Machine {number}"),
        }
    }

    /// The result, or else whose turn it is, with no full stop.
    pub fn headline(&self, viewer: Option<Mark>) -> String {
        if let Some((outcome, ending)) = self.status().outcome().zip(self.termination()) {
            return wording::result(outcome, ending, |mark| self.name(mark));
        }
        let mover = self.actor(self.game().ply());
        match self.player(mover) {
            None => WAITING.into(),
            Some(Player::Machine(_)) if self.situation().looking_back => "Looking back".into(),
            Some(Player::Machine(_)) => format!("{} is thinking", self.name(mover)),
            Some(_) if viewer == Some(mover) => "Your turn".into(),
            Some(_) => format!("Turn for {}", self.name(mover)),
        }
    }

    /// What the step of a swap2 opening asks for and why, for someone who has never heard of it.
    /// `acts` says whether the reader is the one to do it.
    pub fn swap2_guide(&self, acts: bool) -> Option<String> {
        let (step, ply) = (self.swap2_step()?, self.game().ply());
        let [actor, other] = [self.actor(ply), self.actor(ply).other()].map(|mark| self.name(mark));
        let (mark, nth, marks) = (Mark::after(ply), ply + 1, self.swap2()?.length());
        let marks = if step == Swap2Step::PlaceThree { 3 } else { marks };
        Some(match (step.choices().len(), acts) {
            (0, true) => format!(
                "Place an {mark}, mark {nth} of {marks}. {other} then picks a side, so keep the game even."
            ),
            (0, false) => {
                format!("{actor} places mark {nth} of {marks}. Sides are picked after that.")
            }
            (_, false) => format!("{actor} is picking a side. O moves next."),
            (2, true) => "Pick the side that looks better. O moves next.".into(),
            (_, true) => format!(
                "Pick the side that looks better; O moves next. Or place two more marks. {other} then picks."
            ),
        })
    }

    /// An offer that stands, as a sentence.
    pub fn describe(&self, offer: &Offer, viewer: Option<Mark>) -> String {
        let (who, s) =
            (self.subject(offer.by, viewer), if viewer == Some(offer.by) { "" } else { "s" });
        match offer.kind {
            OfferKind::TakeBack => {
                format!("{who} ask{s} to take back {}.", self.moves(&offer.cells))
            }
            kind => format!("{who} offer{s} a {}.", kind.noun()),
        }
    }

    /// `event` as a sentence or two, unless this version does not know it.
    pub fn tell(&self, event: &Event, viewer: Option<Mark>) -> Option<String> {
        let who = |mark| self.subject(mark, viewer);
        let did =
            |mark, verb, offer: &Offer| format!("{} {verb} the {}", who(mark), offer.kind.noun());
        Some(match event {
            Event::Joined { by } => format!("{} joined as {by}.", who(*by)),
            Event::Moved { by, cell } => {
                format!("{} played {}.", who(*by), self.game().shape().cell_name(*cell))
            }
            Event::Chose { by, choice: Choice::PlaceTwo } => {
                format!("{} chose to place two more marks.", who(*by))
            }
            Event::Chose { by, .. } => {
                let other = if viewer == Some(by.other()) {
                    "you play".into()
                } else {
                    self.name(by.other()) + " plays"
                };
                format!("{} took {by}, so {other} {}.", who(*by), by.other())
            }
            Event::Offered(offer) => self.describe(offer, viewer),
            Event::Accepted(offer) if offer.kind == OfferKind::TakeBack => {
                format!(
                    "{} of {}.",
                    did(offer.by.other(), "allowed", offer),
                    self.moves(&offer.cells)
                )
            }
            Event::Accepted(offer) => did(offer.by.other(), "accepted", offer) + ".",
            Event::Declined(offer) => did(offer.by.other(), "declined", offer) + ".",
            Event::Withdrawn(offer) => did(offer.by, "withdrew", offer) + " offer.",
            Event::Lapsed(offer) => format!("The {} offer has lapsed.", offer.kind.noun()),
            Event::TookBack { by, cells } => {
                format!("{} took back {}.", who(*by), self.moves(cells))
            }
            Event::Switched { ply } => {
                format!("Back on an earlier line, of {}.", wording::count(ply, "move"))
            }
            Event::NoLineLeft => NO_LINE_LEFT.into(),
            Event::Ended { result, ending } => {
                wording::result(*result, *ending, |mark| self.name(mark)) + "."
            }
            Event::Other => return None,
        })
    }

    fn subject(&self, mark: Mark, viewer: Option<Mark>) -> String {
        if viewer == Some(mark) { "You".into() } else { self.name(mark) }
    }

    /// `2 moves (5, 1)`, or `9 moves (from h8 on)`.
    fn moves(&self, cells: &[Cell]) -> String {
        let (shape, count) = (self.game().shape(), wording::count(cells.len(), "move"));
        if cells.len() <= MOVES_NAMED {
            format!("{count} ({})", wording::cell_list(shape, cells.iter().copied()))
        } else {
            format!("{count} (from {} on)", shape.cell_name(cells[0]))
        }
    }
}
