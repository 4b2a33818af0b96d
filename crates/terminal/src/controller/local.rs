//! A game that is held at this keyboard, and kept in the data folder.

use std::time::{Duration, Instant};

use noughts_play::wording::{count, sentence};
use noughts_play::{Action, Offer};
use noughts_rules::Mark;

use super::machine::Machines;
use crate::message::{NO_OFFER, News, Request};
use crate::session::Session;
use crate::setup::Setup;
use crate::store::KeptSession;

pub(super) struct LocalGame {
    pub(super) kept: KeptSession,
    pub(super) machines: Machines,
    /// What the result has done to the strength of `auto`, until that is told.
    climb: Option<String>,
    /// How far the clocks have run, unless they are paused.
    timed_until: Option<Instant>,
}

impl LocalGame {
    pub(super) fn new(mut kept: KeptSession, setup: &mut Setup) -> LocalGame {
        kept.session.offer_names(&setup.store.settings().names);
        let machines = Machines::new(&kept.session, setup);
        LocalGame { kept, machines, climb: None, timed_until: None }
    }

    /// Stores a change before anyone is told of it.
    pub(super) fn request(
        &mut self,
        request: Request,
        setup: &mut Setup,
    ) -> Result<Vec<News>, String> {
        let (live, mut news) = (self.kept.session.live(), Vec::new());
        // Only a new game can go on from a final result.
        if live.is_settled() && matches!(request, Request::Move(_) | Request::PlayOn) {
            news = self.request(Request::Continue(live.game().ply()), setup)?;
        }
        let only_looks = matches!(request, Request::LookAt(_));
        news.push(self.meet(request)?);
        if news.iter().any(|news| matches!(news, News::NewGame(_))) {
            self.machines = Machines::new(&self.kept.session, setup);
            self.kept.session.offer_names(&setup.store.settings().names);
        }
        if !only_looks {
            self.keep(setup);
        }
        Ok(news)
    }

    /// A slow disk costs neither player any time.
    fn keep(&mut self, setup: &mut Setup) {
        let start = Instant::now();
        if let Some(climb) = self.kept.keep(&mut setup.store) {
            (self.climb, self.machines) = (Some(climb), Machines::new(&self.kept.session, setup));
        }
        self.timed_until = self.timed_until.map(|until| until + start.elapsed());
    }

    fn meet(&mut self, request: Request) -> Result<News, String> {
        let session = &mut self.kept.session;
        let (people, mover) = (session.people(), session.live().actor(session.game().ply()));
        let person = if people.len() == 2 { Some(mover) } else { people.first().copied() };
        let person = person.ok_or("Only machines are playing.");
        let some = |moves: usize| Some(moves).filter(|&moves| moves > 0);
        Ok(match request {
            Request::Move(cell) => applied(session, mover, Action::Move(cell))?,
            Request::Choose(choice) => applied(session, mover, Action::Choose(choice))?,
            Request::PlayOn => applied(session, mover, Action::PlayOn)?,
            Request::LookAt(ply) => applied(session, mover, Action::LookBack(ply))?,
            Request::GoBack(ply) => {
                applied(session, mover, Action::LookBack(usize::MAX))?;
                applied(session, person.unwrap_or(mover), Action::TakeBack(ply))?
            }
            Request::Resign => applied(session, person?, Action::Resign)?,
            Request::OfferDraw => applied(session, person?, Action::OfferDraw)?,
            Request::Answer(accept) => {
                let &Offer { by, kind, .. } = session.live().offer().ok_or(NO_OFFER)?;
                let answer = if accept { Action::Accept(kind) } else { Action::Decline(kind) };
                applied(session, by.other(), answer)?
            }
            Request::Continue(ply) => {
                session.continue_from(ply);
                News::continued(ply)
            }
            Request::Undo(turns) => {
                News::Undone(some(session.undo(turns)).ok_or("There is nothing to undo.")?)
            }
            Request::Redo(turns) => {
                News::Redone(some(session.redo(turns)).ok_or("There is nothing to redo.")?)
            }
            Request::SwitchLine => {
                News::Switched(session.switch_line().ok_or("No other line has been played.")?)
            }
            Request::Restart => {
                session.restart();
                News::NewGame("New game.".into())
            }
            Request::PlayAgain => {
                session.rematch();
                News::rematch()
            }
            Request::TryAgain(ply) => {
                session.try_again(ply);
                News::NewGame(format!("Try again from move {}.", ply + 1))
            }
            Request::Load(record) => {
                let news = News::NewGame(format!("Loaded {}.", count(record.game.ply(), "move")));
                session.replace_game(*record);
                // The game that is left stays among the unfinished ones.
                self.kept = session.clone().into();
                news
            }
        })
    }

    /// Runs the clocks up to `now`, and tells of a flag that falls.
    pub(super) fn run_clocks(&mut self, setup: &mut Setup, now: Instant) -> Option<News> {
        let (session, from) = (&mut self.kept.session, self.timed_until.unwrap_or(now));
        self.timed_until = Some(from.max(now));
        // The machine does not pay for the time that a view takes to ask it.
        if session.machine_to_move().is_some() && !self.machines.is_searching() {
            return None;
        }
        let events = Some(session.pass(now - from)).filter(|events| !events.is_empty())?;
        self.keep(setup);
        Some(News::Events(events))
    }

    /// Stores the clocks, which stand still until they are run again.
    pub(super) fn pause(&mut self, setup: &mut Setup) {
        if self.timed_until.take().is_some() && self.kept.session.live().deadline().is_some() {
            self.keep(setup);
        }
    }

    /// Lets the machine move, once.
    pub(super) fn news(&mut self, setup: &mut Setup, now: Instant) -> Vec<News> {
        if let Some(climb) = self.climb.take() {
            return vec![News::Notice(climb)];
        }
        let turn = self.machines.poll(&self.kept.session, setup, now);
        turn.and_then(|turn| self.request(turn.into(), setup).ok()).unwrap_or_default()
    }

    pub(super) fn delay(&self, now: Instant) -> Option<Duration> {
        self.machines.delay(now)
    }
}

fn applied(session: &mut Session, mark: Mark, action: Action) -> Result<News, String> {
    session.apply(mark, action).map(News::Events).map_err(sentence)
}
