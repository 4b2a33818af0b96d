//! How a game changes: moves, going back, and endings.
//!
//! Each action makes all of its checks before its first change, so a refusal changes nothing.

use noughts_rules::record::Ending;
use noughts_rules::{Cell, Mark, MoveError};

use super::LiveGame;
use crate::{Action, ActionError, Event, Moment, OfferKind, Player, Seat};

pub(super) type Applied = Result<Vec<Event>, ActionError>;

impl LiveGame {
    /// Does `action` for `seat`, and returns what happened. Call [`LiveGame::tick`] first: once a
    /// flag has fallen, everything is refused until it has.
    pub fn apply(&mut self, seat: Seat, action: Action, now: Moment) -> Applied {
        if let Some(mark) = self.flagged(now) {
            return Err(ActionError::OutOfTime(mark));
        }
        let goes_back =
            matches!(action, Action::TakeBack(_) | Action::LookBack(_) | Action::SwitchLine(_));
        if self.situation.refereed && (goes_back || action == Action::OfferRematch) {
            return Err(ActionError::Refereed);
        }
        let by = self.mark(seat);
        let events = match action {
            Action::Join(player) => self.join(by, player),
            Action::Move(cell) => self.play(by, cell),
            Action::Choose(choice) => self.choose(by, choice),
            Action::TakeBack(to_ply) => self.ask_take_back(by, to_ply),
            Action::OfferDraw => self.offer_draw(by),
            Action::OfferRematch => self.offer_rematch(by),
            Action::Accept(kind) => self.accept(by, kind),
            Action::Decline(kind) => self.decline(by, kind),
            Action::Resign => self.concede(Ending::Resigned(by)),
            Action::Forfeit => self.concede(Ending::Forfeited(by)),
            Action::TimeOut => self.concede(Ending::TimedOut(by)),
            Action::Declare(result) => self.concede(Ending::Declared(result)),
            Action::LookBack(ply) => self.look_back(ply),
            Action::PlayOn => self.play_on(),
            Action::SwitchLine(moves) => self.switch_line(&moves),
        }?;
        self.run_clock(now);
        Ok(events)
    }

    /// Ends the game if a flag has fallen by `now`.
    pub fn tick(&mut self, now: Moment) -> Vec<Event> {
        let Some(loser) = self.flagged(now) else { return Vec::new() };
        let events = self.end(Ending::TimedOut(loser));
        self.run_clock(now);
        events
    }

    /// Charges nobody for the time between `from` and `to`, in which nobody could have moved.
    pub fn excuse(&mut self, from: Moment, to: Moment) {
        self.situation.clock.iter_mut().for_each(|clock| clock.excuse(from, to));
    }

    fn flagged(&self, now: Moment) -> Option<Mark> {
        self.deadline().filter(|&(_, deadline)| deadline <= now).map(|(mark, _)| mark)
    }

    fn join(&mut self, by: Mark, player: Player) -> Applied {
        if self.player(by).is_some() || self.is_finished() {
            return Err(ActionError::NoOpenSeat);
        }
        self.situation.players[self.seat(by).index()] = Some(player);
        Ok(vec![Event::Joined { by }])
    }

    fn play(&mut self, by: Mark, cell: Cell) -> Applied {
        self.check_turn(by)?;
        if !self.choices().is_empty() {
            return Err(ActionError::ChooseFirst);
        }
        let (ply, shape, seat) = (self.game().ply(), self.game().shape(), self.seat(by));
        let had_a_line = !self.position().is_dead();
        self.record.game.play(cell).map_err(|cause| match cause {
            MoveError::Taken(_) => ActionError::Taken(shape.cell_name(cell)),
            cause => ActionError::Illegal(cause),
        })?;
        self.record.setup = self.record.setup.min(ply);
        self.situation.looking_back = false;
        self.situation.invited.take_if(|invited| *invited == seat);
        self.situation.clock.iter_mut().for_each(|clock| clock.credit(seat, ply + 1));
        self.rewind_swap2(ply);

        let by = self.mark(seat);
        let mut events = vec![Event::Moved { by, cell }];
        // As in chess, one offers a draw and then moves.
        let stands = self.offer().is_some_and(|it| (it.by, it.kind) == (by, OfferKind::Draw));
        if !stands || self.status().is_over() {
            events.extend(self.lapse());
        }
        events.extend((had_a_line && self.has_no_line_left()).then_some(Event::NoLineLeft));
        events.extend(self.count_result());
        Ok(events)
    }

    /// Makes `to_ply` the position where play stands, with no result.
    pub(super) fn take_back(&mut self, to_ply: usize) {
        self.record.game.go_to(to_ply);
        self.rewind_swap2(to_ply);
        (self.situation.looking_back, self.situation.result) = (false, None);
    }

    fn concede(&mut self, ending: Ending) -> Applied {
        self.check_under_way()?;
        Ok(self.end(ending))
    }

    /// Ends a game that goes on, where play stands.
    pub(super) fn end(&mut self, ending: Ending) -> Vec<Event> {
        self.record.game.go_to(self.live_ply());
        // A record's result belongs to the end of its main line.
        self.record.game.cut();
        (self.record.ending, self.situation.looking_back) = (Some(ending), false);
        self.lapse().into_iter().chain(self.count_result()).collect()
    }

    /// Puts the result in the score, if the game has just ended.
    fn count_result(&mut self) -> Option<Event> {
        let (result, ending) = self.status().outcome().zip(self.termination())?;
        self.situation.result = Some(result);
        Some(Event::Ended { result, ending })
    }

    fn look_back(&mut self, ply: usize) -> Applied {
        self.check_nobody_to_ask()?;
        self.cut_at_open_choice();
        self.record.game.go_to(ply);
        self.situation.looking_back = ply < self.game().main_line().len();
        Ok(self.lapse().into_iter().collect())
    }

    fn play_on(&mut self) -> Applied {
        self.check_free_to_change()?;
        self.situation.looking_back = false;
        self.rewind_swap2(self.game().ply());
        Ok(Vec::new())
    }

    fn switch_line(&mut self, moves: &[Cell]) -> Applied {
        self.check_free_to_change()?;
        if !self.record.game.follow(moves) {
            return Err(ActionError::NoSuchLine);
        }
        self.cut_at_open_choice();
        self.take_back(self.game().main_line().len());
        let switched = Event::Switched { ply: self.game().ply() };
        Ok([Some(switched), self.lapse(), self.count_result()].into_iter().flatten().collect())
    }

    /// Whether the result is final, so that play can only go on in [another
    /// game](LiveGame::continued). A line or a full board can be taken back if it concerns nobody
    /// else.
    pub fn is_settled(&self) -> bool {
        self.ending().is_some()
            || self.situation.rematch_agreed
            || (self.is_between_devices() && self.is_finished())
    }

    pub(super) fn needs_consent(&self) -> bool {
        self.is_between_devices() && self.is_seated()
    }

    pub(super) fn check_turn(&self, by: Mark) -> Result<(), ActionError> {
        match self.to_move().filter(|_| !self.is_settled()) {
            None => Err(ActionError::GameOver),
            Some(mover) if mover != by => Err(ActionError::NotYourTurn(mover)),
            Some(_) => Ok(()),
        }
    }

    pub(super) fn check_under_way(&self) -> Result<(), ActionError> {
        match (self.is_finished(), self.is_seated()) {
            (true, _) => Err(ActionError::GameOver),
            (false, false) => Err(ActionError::NoOpponent),
            (false, true) => Ok(()),
        }
    }

    fn check_nobody_to_ask(&self) -> Result<(), ActionError> {
        if self.is_between_devices() { Err(ActionError::NeedsConsent) } else { Ok(()) }
    }

    fn check_free_to_change(&self) -> Result<(), ActionError> {
        if self.is_settled() { Err(ActionError::GameOver) } else { self.check_nobody_to_ask() }
    }
}
