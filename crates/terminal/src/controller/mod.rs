//! What stands between either view and a game, at this keyboard or on a server.
//!
//! A view sends [`Request`]s, tells of [`News`], and reads the rest from a [`LiveGame`].

mod local;
mod machine;

use std::time::{Duration, Instant};

use noughts_play::{LiveGame, Moment, Offer};
use noughts_rules::record::Record;
use noughts_rules::{Game, Mark};

use crate::message::{News, Request};
use crate::online::OnlineGame;
use crate::session::Session;
use crate::setup::Setup;
use crate::store::KeptSession;
use crate::wording::taken;
use local::LocalGame;

pub(crate) const FAIR_PLAY: &str = "No hints or analysis until a game between two devices is over.";

pub(crate) struct Controller {
    host: Host,
    /// What requests have led to, and the view has yet to hear.
    untold: Vec<News>,
}

enum Host {
    Local(Box<LocalGame>),
    Server(Box<OnlineGame>),
}

impl Controller {
    pub(crate) fn local(kept: KeptSession, setup: &mut Setup) -> Controller {
        Controller { host: Host::Local(Box::new(LocalGame::new(kept, setup))), untold: Vec::new() }
    }

    pub(crate) fn served(game: OnlineGame, setup: &Setup) -> Controller {
        let waker = setup.waker.clone();
        game.waker.set(move || waker.wake());
        Controller { host: Host::Server(Box::new(game)), untold: Vec::new() }
    }

    /// The game, if it is held here.
    pub(crate) fn session(&self) -> Option<&Session> {
        match &self.host {
            Host::Local(local) => Some(&local.kept.session),
            Host::Server(_) => None,
        }
    }

    /// The game, if a server holds it.
    pub(crate) fn online(&self) -> Option<&OnlineGame> {
        match &self.host {
            Host::Local(_) => None,
            Host::Server(online) => Some(online),
        }
    }

    pub(crate) fn live(&self) -> &LiveGame {
        match &self.host {
            Host::Local(local) => local.kept.session.live(),
            Host::Server(online) => &online.live,
        }
    }

    /// The moves, with the cursor at the position to show.
    pub(crate) fn game(&self) -> &Game {
        self.online().map_or(self.live().game(), |online| &online.shown)
    }

    pub(crate) fn now(&self) -> Moment {
        self.session().map_or(Moment::ZERO, Session::now)
    }

    pub(crate) fn record(&self) -> Record {
        self.live().record(self.now())
    }

    /// The marks that people play from here.
    pub(crate) fn marks(&self) -> Vec<Mark> {
        match &self.host {
            Host::Local(local) => local.kept.session.people(),
            Host::Server(online) => online.marks.clone(),
        }
    }

    /// The one mark whose player sits here.
    pub(crate) fn viewer(&self) -> Option<Mark> {
        <[Mark; 1]>::try_from(self.marks()).ok().map(|[mark]| mark)
    }

    pub(crate) fn is_spectator(&self) -> bool {
        self.online().is_some() && self.marks().is_empty()
    }

    pub(crate) fn is_deleted(&self) -> bool {
        self.online().is_some_and(|online| online.deleted.is_some())
    }

    /// Whether a request or the machine's move is awaited, and nothing typed should be acted on.
    pub(crate) fn is_busy(&self) -> bool {
        self.online().map_or(self.live().machine_to_move().is_some(), |online| online.busy)
    }

    pub(crate) fn is_looking_back(&self) -> bool {
        self.game().ply() < self.game().main_line().len()
    }

    /// Whose turn it is in the position that is shown; nobody's at the end of a game.
    pub(crate) fn to_move(&self) -> Option<Mark> {
        if self.is_looking_back() {
            self.game().position().to_move()
        } else {
            self.live().to_move()
        }
    }

    pub(crate) fn is_my_turn(&self) -> bool {
        !self.is_deleted() && self.to_move().is_some_and(|mark| self.marks().contains(&mark))
    }

    /// The offer that someone here can accept.
    pub(crate) fn question(&self) -> Option<&Offer> {
        self.live().offer().filter(|offer| self.marks().contains(&offer.by.other()))
    }

    pub(crate) fn allows_coaching(&self) -> bool {
        self.online().is_none_or(|online| online.state.allows_coaching())
    }

    /// What comes of it is among the next [`Controller::news`].
    pub(crate) fn request(&mut self, request: Request, setup: &mut Setup) {
        let met = self.check(&request).and_then(|()| match &mut self.host {
            Host::Local(local) => local.request(request, setup),
            Host::Server(online) => online.request(request).map(|()| Vec::new()),
        });
        self.untold.extend(met.unwrap_or_else(|reason| vec![News::Refused(reason)]));
    }

    fn check(&self, request: &Request) -> Result<(), String> {
        let position = self.game().position();
        Err(match *request {
            Request::LookAt(_) | Request::PlayAgain => return Ok(()),
            _ if self.is_spectator() => "You are watching.".into(),
            Request::Move(_) if self.to_move().is_none() => "The game is over.".into(),
            Request::Move(_) if !self.is_my_turn() || self.is_busy() => {
                "It is not your turn.".into()
            }
            Request::Move(cell) if position.get(cell).is_some() => taken(position.shape(), cell),
            _ => return Ok(()),
        })
    }

    /// Catches up with `now`, as far as the next thing worth telling. Ask until there is none.
    pub(crate) fn news(&mut self, setup: &mut Setup, now: Instant) -> Vec<News> {
        match &mut self.host {
            _ if !self.untold.is_empty() => std::mem::take(&mut self.untold),
            Host::Local(local) => local.news(setup, now),
            Host::Server(online) => online.news(),
        }
    }

    /// How soon there may be news that no other thread wakes the view for.
    pub(crate) fn delay(&self, now: Instant) -> Option<Duration> {
        match &self.host {
            Host::Local(local) => local.delay(now),
            Host::Server(_) => None,
        }
    }
}
