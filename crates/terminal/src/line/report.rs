//! A game and what happens in it, in lines of text.

use std::io;

use noughts_play::wording::{NO_LINE_LEFT, clock_name, count, time_left};
use noughts_play::{Event, OfferKind, SeriesScore};
use noughts_rules::Mark;

use super::console::Console;
use super::phrases::{choice_prompt, move_prompt, moves_so_far};
use crate::controller::Controller;
use crate::message::News;
use crate::wording::{cause, climbed};

pub(super) struct Report<'a> {
    pub(super) console: &'a Console,
    pub(super) game: &'a Controller,
}

impl Report<'_> {
    /// What to ask, unless someone else is awaited.
    pub(super) fn prompt(&self) -> Option<String> {
        let (game, live) = (self.game, self.game.live());
        if let Some(offer) = game.question().filter(|offer| offer.kind == OfferKind::TakeBack) {
            let question = match offer.cells.len() {
                1 => format!("{} asks to take back a move.", live.name(offer.by)),
                _ => live.describe(offer, None),
            };
            return Some(format!("{question} Allow it? (y/n): "));
        }
        Some(match (game.to_move(), game.online()) {
            (Some(mark), _) if !game.choices().is_empty() => {
                choice_prompt(&live.name(mark), game.choices())
            }
            (Some(_), _) if game.is_my_turn() => {
                move_prompt(game.game().shape(), game.game().position().mover())
            }
            (Some(_), Some(_)) => return None,
            (Some(_), None) => "Play on from here? (y/n): ".into(),
            (None, _) if live.situation().refereed => return None,
            (None, Some(online)) if game.is_spectator() => {
                online.state.rematch.map(|_| "Watch the next game? (y/n): ")?.into()
            }
            (None, _) => "Play again? (y/n, or review): ".into(),
        })
    }

    pub(super) fn players(&self) -> io::Result<()> {
        let (live, online) = (self.game.live(), self.game.online());
        let [x, o] = Mark::BOTH.map(|mark| live.full_name(mark));
        let role = online.map(|online| format!(" {}.", online.role())).unwrap_or_default();
        online
            .and_then(|it| it.fixture())
            .into_iter()
            .try_for_each(|it| self.console.say(it + "."))?;
        self.console.say(format_args!("X: {x}. O: {o}.{role}"))?;
        self.game.strength().into_iter().try_for_each(|it| self.console.say(climbed(it)))?;
        if let Some(clocks) = live.clocks(self.game.now()) {
            self.console.say(format_args!("Clock: {}.", clock_name(clocks.control)))?;
        }
        match online.filter(|_| live.open_mark().is_some()) {
            Some(online) => {
                self.console.say(format_args!("Send this link to your opponent: {}", online.link()))
            }
            None => Ok(()),
        }
    }

    /// `Time left: X 4:59, O 5:00.`
    pub(super) fn clocks(&self) -> Option<String> {
        let [x, o] = self.game.live().clocks(self.game.now())?.left.map(time_left);
        Some(format!("Time left: X {x}, O {o}."))
    }

    /// The offer that stands, and what can be typed about it. It is no prompt, so scripts run on.
    pub(super) fn offer(&self) -> io::Result<()> {
        let advice = match self.game.question().map(|offer| offer.kind) {
            // The prompt says it.
            Some(OfferKind::TakeBack) => return Ok(()),
            Some(_) => " Type accept or decline.",
            None if self.game.is_spectator() || self.game.live().offer().is_none() => "",
            None => " Type withdraw to call it off.",
        };
        let offer = self.game.standing_offer();
        offer.map_or(Ok(()), |offer| self.console.say(format_args!("{offer}{advice}")))
    }

    /// The board, and the result or who is awaited.
    pub(super) fn board(&self) -> io::Result<()> {
        let (console, live, position) =
            (self.console, self.game.live(), self.game.game().position());
        console.board(position)?;
        self.clocks().iter().try_for_each(|clocks| console.say(clocks))?;
        if let Some(left) =
            self.game.online().and_then(|it| it.move_due()).filter(|_| self.game.is_my_turn())
        {
            console.say(format_args!("Time for this move: {}.", time_left(left)))?;
        }
        if let Some(guide) = self.game.swap2_guide() {
            let actor = self.game.to_move().filter(|_| self.game.marks().len() == 2);
            let actor = actor.map(|mark| live.name(mark) + ": ").unwrap_or_default();
            return console.say(actor + &guide);
        }
        match (self.game.to_move(), live.status().outcome()) {
            (None, Some(outcome)) => {
                cause(live).iter().try_for_each(|cause| console.say(cause))?;
                console.result(position, outcome)?;
                let SeriesScore { wins: [x_wins, o_wins], draws } = live.score();
                let [x, o] = Mark::BOTH.map(|mark| live.name(mark));
                console
                    .say(format_args!("Score: X ({x}) {x_wins}, O ({o}) {o_wins}, draws {draws}"))
            }
            (Some(mark), _) if self.game.online().is_some() && !self.game.is_my_turn() => {
                console.say(format_args!("Waiting for {mark} to move."))
            }
            _ => Ok(()),
        }
    }

    /// Tells of `news`, and then shows the board if it has changed.
    pub(super) fn tell(&self, news: &[News]) -> io::Result<()> {
        let mut has_changed = false;
        for news in news {
            has_changed |= self.tell_one(news)?;
        }
        if has_changed { self.board() } else { Ok(()) }
    }

    /// Returns whether the board is worth showing again.
    fn tell_one(&self, news: &News) -> io::Result<bool> {
        let console = self.console;
        match news {
            News::Events(events) => {
                return events.iter().try_fold(false, |so_far, it| Ok(self.event(it)? || so_far));
            }
            News::Undone(moves) => self.took_back(*moves)?,
            News::Redone(moves) => {
                console.say(format_args!("Replayed {}.", count(moves, "move")))?
            }
            News::Switched(_) => console.say(moves_so_far(self.game.game()))?,
            News::NewGame(words) => console.say(words).and_then(|()| self.players())?,
            News::Notice(words) | News::Refused(words) | News::Deleted(words) => {
                console.say(words)?
            }
            News::Offline(true) => console.say("Offline. Reconnecting...")?,
            News::Offline(false) => console.say("Connected again.")?,
        }
        Ok(matches!(news, News::Undone(_) | News::Redone(_) | News::Switched(_) | News::NewGame(_)))
    }

    /// As [`Report::tell_one`]. Scripts read the lines for moves and results, so those stay ours.
    fn event(&self, event: &Event) -> io::Result<bool> {
        let (console, live) = (self.console, self.game.live());
        let told =
            || live.tell(event, self.game.viewer()).iter().try_for_each(|it| console.say(it));
        match event {
            // Under swap2 a player may place the other's mark.
            Event::Moved { by, cell } if live.position().get(*cell) == Some(by.other()) => told()?,
            Event::Moved { by, cell } => {
                let cell = live.game().shape().cell_name(*cell);
                match live.level(*by) {
                    Some(_) => console.say(format_args!("AI chooses position {cell}"))?,
                    None => console.say(format_args!("Player '{by}' takes position {cell}"))?,
                }
            }
            Event::Accepted(offer) if offer.kind == OfferKind::TakeBack => {
                told()?;
                self.took_back(offer.cells.len())?;
            }
            Event::TookBack { .. } | Event::Switched { .. } | Event::Chose { .. } => told()?,
            Event::Ended { .. } => {}
            Event::NoLineLeft if !self.game.marks().is_empty() => {
                let advice = format!("{NO_LINE_LEFT} Type draw to offer a draw, or play on.");
                return console.say(advice).map(|()| false);
            }
            Event::Offered(offer) if live.offer() == Some(offer) => {
                return self.offer().map(|()| false);
            }
            _ => return told().map(|()| false),
        }
        Ok(true)
    }

    fn took_back(&self, moves: usize) -> io::Result<()> {
        self.console.say(format_args!("Took back {}.", count(moves, "move")))
    }
}
