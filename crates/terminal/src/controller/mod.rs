//! What stands between either view and a game, at this keyboard or on a server.
//!
//! A view sends [`Request`]s, tells of [`News`], and reads the rest from a [`LiveGame`].

mod local;
mod machine;

use std::time::{Duration, Instant};

use noughts_api::GameId;
use noughts_engine::Strength;
use noughts_play::{LiveGame, Moment, Offer};
use noughts_rules::record::Record;
use noughts_rules::{Choice, Game, Mark, Swap2Step};

use crate::message::{News, Request};
use crate::online::OnlineGame;
use crate::session::Session;
use crate::setup::Setup;
use crate::store::KeptSession;
use crate::wording::check_cell;
use local::LocalGame;

pub(crate) const FAIR_PLAY: &str =
    "No hints or analysis until a game between two devices, or in a tournament, is over.";

/// With this little left, a clock shows tenths of a second.
pub(crate) const TENTHS_FROM: Duration = Duration::from_secs(10);

pub(crate) struct Controller {
    host: Host,
    /// What requests have led to, and the view has yet to hear.
    untold: Vec<News>,
    /// A request that waits for the answer to the one before, and the game that it is for.
    held: Option<(GameId, Request)>,
}

enum Host {
    Local(Box<LocalGame>),
    Server(Box<OnlineGame>),
}

impl Controller {
    pub(crate) fn local(kept: KeptSession, setup: &mut Setup) -> Controller {
        Controller {
            host: Host::Local(Box::new(LocalGame::new(kept, setup))),
            untold: Vec::new(),
            held: None,
        }
    }

    pub(crate) fn served(game: OnlineGame, setup: &Setup) -> Controller {
        game.waker.forward_to(&setup.waker);
        Controller { host: Host::Server(Box::new(game)), untold: Vec::new(), held: None }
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
        match &self.host {
            Host::Local(local) => local.kept.session.now(),
            Host::Server(online) => online.now,
        }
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

    /// How far the player has climbed on this board, in a game against `auto`.
    pub(crate) fn strength(&self) -> Option<Strength> {
        match &self.host {
            Host::Local(local) => local.machines.strength,
            Host::Server(_) => None,
        }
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
            self.game().position().to_move().map(|_| self.live().actor(self.game().ply()))
        } else {
            self.live().to_move()
        }
    }

    pub(crate) fn is_my_turn(&self) -> bool {
        !self.is_deleted() && self.to_move().is_some_and(|mark| self.marks().contains(&mark))
    }

    /// What swap2 calls for in the position that is shown.
    pub(crate) fn swap2_step(&self) -> Option<Swap2Step> {
        self.to_move().and(self.live().swap2())?.step(self.game().ply())
    }

    /// What someone here has to choose from, in place of a move.
    pub(crate) fn choices(&self) -> &'static [Choice] {
        self.swap2_step().filter(|_| self.is_my_turn()).map_or(&[], Swap2Step::choices)
    }

    /// What the step of a swap2 opening asks for, and of whom.
    pub(crate) fn swap2_guide(&self) -> Option<String> {
        let is_shown = self.game().ply() == self.live().game().ply();
        let is_seated = self.live().player(self.to_move()?).is_some();
        self.live().swap2_guide(self.is_my_turn()).filter(|_| is_shown && is_seated)
    }

    /// The offer that someone here can accept.
    pub(crate) fn question(&self) -> Option<&Offer> {
        self.live().offer().filter(|offer| self.marks().contains(&offer.by.other()))
    }

    /// The offer that stands, as a sentence.
    pub(crate) fn standing_offer(&self) -> Option<String> {
        let offer = self.live().offer().map(|offer| self.live().describe(offer, self.viewer()));
        self.online().map_or(offer, OnlineGame::standing_offer)
    }

    pub(crate) fn allows_coaching(&self) -> bool {
        self.online().is_none_or(|online| online.state.allows_coaching())
    }

    /// What comes of it is among the next [`Controller::news`].
    pub(crate) fn request(&mut self, request: Request, setup: &mut Setup, now: Instant) {
        if self.run_clocks(setup, now) {
            return;
        }
        // To the person that order is done, so what they ask next must not be refused for it.
        if let Some(online) = self.online().filter(|online| online.is_answer_late())
            && !matches!(request, Request::LookAt(_))
        {
            self.held = Some((online.state.id, request));
            return;
        }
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
            _ if self.is_deleted() => "This game is gone. It can still be saved.".into(),
            _ if self.is_spectator() => "You are watching.".into(),
            Request::Continue(_) if !self.live().is_finished() => {
                "This game is not over yet.".into()
            }
            Request::Continue(ply) if ply >= self.turns() => {
                format!("Choose a move from 1 to {}.", self.turns())
            }
            Request::Move(_) if self.to_move().is_none() => "The game is over.".into(),
            Request::Move(_) | Request::Choose(_) if !self.is_my_turn() || self.is_busy() => {
                "It is not your turn.".into()
            }
            Request::Move(cell) => return check_cell(position, cell).map(drop),
            _ => return Ok(()),
        })
    }

    /// How many positions of the main line have a move to be made.
    pub(crate) fn turns(&self) -> usize {
        let mut game = self.game().clone();
        game.go_to(usize::MAX);
        game.ply() + usize::from(!game.position().status().is_over())
    }

    /// Returns whether a flag has just fallen here. A server watches its own.
    fn run_clocks(&mut self, setup: &mut Setup, now: Instant) -> bool {
        let fallen = match &mut self.host {
            Host::Local(local) => local.run_clocks(setup, now),
            Host::Server(online) => {
                online.now = online.moment(now);
                None
            }
        };
        fallen.map(|news| self.untold.push(news)).is_some()
    }

    /// The view is going away, for a while or for good. A local game's clocks wait for it.
    pub(crate) fn pause(&mut self, setup: &mut Setup, now: Instant) {
        self.run_clocks(setup, now);
        if let Host::Local(local) = &mut self.host {
            local.pause(setup);
        }
    }

    /// Catches up with `now`, as far as the next thing worth telling. Ask until there is none.
    pub(crate) fn news(&mut self, setup: &mut Setup, now: Instant) -> Vec<News> {
        self.run_clocks(setup, now);
        match &mut self.host {
            _ if !self.untold.is_empty() => std::mem::take(&mut self.untold),
            Host::Local(local) => local.news(setup, now),
            Host::Server(online) => {
                let mut news = online.news();
                let due = self.held.take_if(|_| !online.busy);
                if let Some((_, request)) = due.filter(|(id, _)| *id == online.state.id) {
                    self.request(request, setup, now);
                    news.append(&mut self.untold);
                }
                news
            }
        }
    }

    /// How soon a clock's face changes, or there may be news that no other thread announces.
    pub(crate) fn delay(&self, now: Instant) -> Option<Duration> {
        let left = self.live().deadline().map(|(_, end)| end.0.saturating_sub(self.now().0));
        let tick = self
            .online()
            .and_then(OnlineGame::move_due)
            .or(left)
            .filter(|left| !left.is_zero())
            .map(|left| {
                let step = if left <= TENTHS_FROM { 100 } else { 1000 };
                Duration::from_millis(u64::from(left.subsec_millis() % step + 1))
            });
        match &self.host {
            Host::Local(local) => local.delay(now).into_iter().chain(tick).min(),
            Host::Server(_) => tick,
        }
    }
}
