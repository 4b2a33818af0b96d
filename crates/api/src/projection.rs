//! A [`State`] is what a [`LiveGame`] shows of itself.

use std::time::Duration;

use noughts_play::{
    ActionError, Clock, LiveGame, Moment, Offer, OfferKind, Player, SeriesScore, Situation,
};
use noughts_rules::record::{Ending, Record};
use noughts_rules::{Mark, Swap2, TimeControl};

use crate::{
    ClockState, DrawOffer, ErrorCode, Refusal, Score, Seat, State, Swap2State, TakeBackOffer,
};

impl State {
    /// Sets every field that follows from `live`, with its clocks as of `now`. That leaves those
    /// that only its keeper knows, such as the id, the dates, `rematch` and `events`.
    #[doc(hidden)]
    pub fn project(&mut self, live: &LiveGame, now: Moment) {
        let (game, score) = (live.game(), live.score());
        let offer = |kind| live.offer().filter(|offer| offer.kind == kind);
        (self.shape, self.rule) = (game.shape(), game.rule());
        [self.x, self.o] = Mark::BOTH.map(|mark| match live.player(mark)? {
            Player::Machine(level) => Some(Seat::Machine(*level)),
            person => person.recorded_name().map(Seat::Person),
        });
        (self.moves, self.other_lines) = (game.moves().to_vec(), game.other_lines());
        (self.status, self.to_move, self.ending) =
            (live.status(), live.to_move(), live.termination());
        self.opening = game.variant().opening;
        let step = live.swap2_step();
        self.swap2 =
            live.swap2().map(|Swap2 { two_more, opener }| Swap2State { step, two_more, opener });
        self.forbidden =
            live.position().forbidden_cells().filter(|_| live.ending().is_none()).collect();
        self.winning_lines = live.position().winning_lines();
        self.resigned =
            Mark::BOTH.into_iter().find(|&m| live.ending() == Some(Ending::Resigned(m)));
        self.one_device = live.situation().one_device;
        self.take_back = offer(OfferKind::TakeBack).map(|offer| TakeBackOffer {
            by: offer.by,
            to_ply: game.ply().saturating_sub(offer.cells.len()),
        });
        self.draw = offer(OfferKind::Draw).map(|offer| DrawOffer { by: offer.by });
        self.rematch_pending = offer(OfferKind::Rematch).is_some();
        self.score = Score { x: score.wins[0], o: score.wins[1], draws: score.draws };
        self.clock = live.clocks(now).map(|clocks| {
            let times =
                [clocks.control.base(), clocks.control.increment(), clocks.left[0], clocks.left[1]];
            let [base_ms, increment_ms, x_ms, o_ms] = times.map(|time| time.as_millis() as u64);
            let running = live.deadline().map(|(mark, _)| mark);
            ClockState { base_ms, increment_ms, x_ms, o_ms, running }
        });
    }

    /// The game that this state shows, for a client that got it at `received`. X has the first seat.
    #[doc(hidden)]
    pub fn live_game(&self, received: Moment) -> LiveGame {
        let result = self.status.outcome();
        // A released server sends `resigned`, and no `ending`.
        let ending = self.ending.zip(result).and_then(|(why, result)| why.ending(result));
        let mut record =
            Record::new(self.game()).with_ending(self.resigned.map(Ending::Resigned).or(ending));
        if let Some(Swap2State { two_more, opener, .. }) = self.swap2 {
            record.set_swap2(Swap2 { two_more, opener });
        }
        let players = Mark::BOTH.map(|mark| self.seat(mark).cloned().map(Player::from));
        let score = SeriesScore { wins: [self.score.x, self.score.o], draws: self.score.draws };
        let situation = Situation {
            earlier: score.counting(-1, result),
            result,
            clock: self.clock.and_then(|clock| clock.running_from(received)),
            offer: self.offer(),
            refereed: self.tournament.is_some(),
            rematch_agreed: self.rematch.is_some() && !self.rematch_pending,
            ..Situation::new(players, self.one_device)
        };
        LiveGame::restore(record, situation)
    }

    fn offer(&self) -> Option<Offer> {
        let take_back = self.take_back.and_then(|offer| {
            Some(Offer::new(offer.by, OfferKind::TakeBack, self.moves.get(offer.to_ply..)?))
        });
        let draw = self.draw.map(|offer| Offer::new(offer.by, OfferKind::Draw, &[]));
        let rematch = self.rematch.filter(|_| self.rematch_pending);
        take_back.or(draw).or(rematch.map(|offer| Offer::new(offer.by, OfferKind::Rematch, &[])))
    }
}

impl ClockState {
    fn running_from(self, start: Moment) -> Option<Clock> {
        let [base, increment] = [self.base_ms, self.increment_ms].map(Duration::from_millis);
        Some(Clock {
            banked: [self.x_ms, self.o_ms].map(Duration::from_millis),
            running: self.running.map(|mark| (noughts_play::Seat::BOTH[mark.index()], start)),
            ..Clock::new(TimeControl::new(base, increment).ok()?)
        })
    }
}

impl From<Seat> for Player {
    fn from(seat: Seat) -> Player {
        match seat {
            Seat::Person(name) => Player::Person(Some(name)),
            Seat::Machine(level) => Player::Machine(level),
        }
    }
}

#[doc(hidden)]
impl From<ActionError> for Refusal {
    fn from(error: ActionError) -> Refusal {
        use ActionError::*;
        let code = match error {
            GameOver | OutOfTime(_) => ErrorCode::GameOver,
            NotYourTurn(_) | OwnOffer(_) => ErrorCode::NotYourTurn,
            Taken(_) => ErrorCode::CellTaken,
            Illegal(_) | NoSuchLine => ErrorCode::Invalid,
            NoOpenSeat => ErrorCode::NoOpenSeat,
            Refereed => ErrorCode::FairPlay,
            NoOffer(_) => ErrorCode::NoOffer,
            NotOver | ChooseFirst | NoSuchChoice | NoOpponent | NothingToTakeBack | AnswerFirst
            | NeedsConsent => ErrorCode::NotNow,
        };
        Refusal::new(code, error)
    }
}
