//! A game that is held at this keyboard, and kept in the data folder.

use std::time::{Duration, Instant};

use noughts_play::Action;
use noughts_play::wording::{count, sentence};
use noughts_rules::Mark;

use super::machine::Machines;
use crate::message::{News, Request};
use crate::setup::Setup;
use crate::store::KeptSession;

pub(super) struct LocalGame {
    pub(super) kept: KeptSession,
    machines: Machines,
}

impl LocalGame {
    pub(super) fn new(mut kept: KeptSession, setup: &mut Setup) -> LocalGame {
        kept.session.offer_names(&setup.store.settings().names);
        LocalGame { kept, machines: Machines::default() }
    }

    /// Stores a change before anyone is told of it.
    pub(super) fn request(
        &mut self,
        request: Request,
        setup: &mut Setup,
    ) -> Result<Vec<News>, String> {
        let only_looks = matches!(request, Request::LookAt(_));
        let news = self.meet(request)?;
        if news.iter().any(|news| matches!(news, News::NewGame(_))) {
            self.machines = Machines::default();
        }
        if !only_looks {
            self.kept.keep(&mut setup.store);
        }
        Ok(news)
    }

    fn meet(&mut self, request: Request) -> Result<Vec<News>, String> {
        let session = &mut self.kept.session;
        let some = |moves: usize| Some(moves).filter(|&moves| moves > 0);
        Ok(vec![match request {
            Request::Move(cell) => return self.apply(Action::Move(cell)),
            Request::PlayOn => return self.apply(Action::PlayOn),
            Request::LookAt(ply) => return self.apply(Action::LookBack(ply)),
            Request::Resign | Request::Answer(_) => return Ok(Vec::new()),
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
        }])
    }

    /// Does `action` for the side to move. Only a new game can go on from a final result.
    fn apply(&mut self, action: Action) -> Result<Vec<News>, String> {
        let (session, mut news) = (&mut self.kept.session, Vec::new());
        let ply = session.game().ply();
        if session.live().is_settled() && matches!(action, Action::Move(_) | Action::PlayOn) {
            session.continue_from(ply);
        }
        news.push(News::Events(session.apply(Mark::after(ply), action).map_err(sentence)?));
        Ok(news)
    }

    /// Lets the machine move, once.
    pub(super) fn news(&mut self, setup: &mut Setup, now: Instant) -> Vec<News> {
        let cell = self.machines.poll(&self.kept.session, setup, now);
        cell.and_then(|cell| self.request(Request::Move(cell), setup).ok()).unwrap_or_default()
    }

    pub(super) fn delay(&self, now: Instant) -> Option<Duration> {
        self.machines.delay(now)
    }
}
