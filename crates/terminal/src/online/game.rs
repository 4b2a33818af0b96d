use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use noughts_api::{
    Choose, Continue, Draw, HeldSeats, Move, Rewind, State, TakeBack, TakeBackAnswer,
};
use noughts_play::wording::sentence;
use noughts_play::{LiveGame, Moment, OfferKind};
use noughts_rules::{Cell, Game, Mark, PlayerName, printable};
use tokio::runtime::Runtime;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use super::address::Address;
use super::changes::{self, describe_offer, last_answer};
use super::client::Client;
use super::connection::{self, Order, Update};
use crate::message::{NO_OFFER, News, Request};
use crate::waker::Waker;

/// The server's latest word on a game, and a line to it that mends itself.
pub struct OnlineGame {
    address: Address,
    pub(crate) state: State,
    pub(crate) live: LiveGame,
    /// The game that led to this one, and its sides that were played from here.
    previous: Option<HeldSeats>,
    /// The ply from which a new game has been ordered.
    continuing: Option<usize>,
    /// What moments are counted from.
    started: Instant,
    pub(crate) now: Moment,
    /// When `state` came.
    received: Moment,
    /// The server's moves, with a cursor for looking back.
    pub(crate) shown: Game,
    /// The sides played from here; none for a spectator.
    pub(crate) marks: Vec<Mark>,
    pub(crate) offline: bool,
    /// What to say of the game, once it is gone.
    pub(crate) deleted: Option<String>,
    /// Whether an order awaits its answer. Only one is under way at a time.
    pub(crate) busy: bool,
    /// The version of the game when that order was sent.
    ordered_at: u64,
    /// A move that is on its way to the server.
    pub(crate) unsent: Option<Cell>,
    /// Called, on another thread, whenever there may be news.
    pub(crate) waker: Waker,
    orders: UnboundedSender<Order>,
    updates: Receiver<(Update, Instant)>,
}

impl OnlineGame {
    pub(super) fn start(
        address: Address,
        (seats, previous): (HeldSeats, Option<HeldSeats>),
        client: Client,
        runtime: Runtime,
    ) -> Self {
        let ((orders, inbox), (sender, updates)) = (unbounded_channel(), mpsc::channel());
        let (HeldSeats { marks, state, .. }, waker) = (seats, Waker::default());
        let (ids, view) = ((state.id, previous.as_ref().map(|old| old.state.id)), waker.clone());
        std::thread::spawn(move || {
            runtime.block_on(connection::run(client, ids, inbox, |update| {
                drop(sender.send((update, Instant::now())));
                view.wake();
            }));
        });
        let (live, shown) = (state.live_game(Moment::ZERO), moves_of(&state));
        let (offline, deleted, busy, unsent) = (false, None, false, None);
        Self {
            address,
            state,
            live,
            previous,
            continuing: None,
            started: Instant::now(),
            now: Moment::ZERO,
            received: Moment::ZERO,
            shown,
            marks,
            offline,
            deleted,
            busy,
            ordered_at: 0,
            unsent,
            waker,
            orders,
            updates,
        }
    }

    /// The link to share, and to come back by.
    pub fn link(&self) -> Address {
        self.address.of_game(self.state.id)
    }

    /// The tournament in which this game is played from here, and the player's name in it.
    #[doc(hidden)]
    pub fn tournament(&self) -> Option<(Address, PlayerName)> {
        let (fixture, player) =
            self.state.tournament.as_ref().zip(self.live.player(*self.marks.first()?))?;
        Some((self.address.of_tournament(fixture.id), player.recorded_name()?))
    }

    /// What a tournament's move limit leaves to the player whose turn it is, where it applies.
    pub(crate) fn move_due(&self) -> Option<Duration> {
        let due = self
            .received
            .0
            .saturating_add(Duration::from_millis(self.state.tournament.as_ref()?.move_due_ms?));
        Some(due.saturating_sub(self.now.0))
    }

    /// `Class 7b, round 2`.
    pub(crate) fn fixture(&self) -> Option<String> {
        self.state.tournament.as_ref().map(|fixture| printable(&fixture.title()))
    }

    /// Whether the socket has shown a change before the order's own answer has come.
    pub(crate) fn is_answer_late(&self) -> bool {
        self.busy && self.state.version > self.ordered_at
    }

    pub(crate) fn moment(&self, at: Instant) -> Moment {
        Moment(at.saturating_duration_since(self.started))
    }

    /// Takes in what the server has sent, up to the next thing worth telling.
    pub(crate) fn news(&mut self) -> Vec<News> {
        let mut news = Vec::new();
        while news.is_empty()
            && let Ok((update, received)) = self.updates.try_recv()
        {
            let offline = match &update {
                Update::State(_) => false,
                Update::Offline => true,
                _ => self.offline,
            };
            if std::mem::replace(&mut self.offline, offline) != offline {
                news.push(News::Offline(offline));
            }
            if matches!(update, Update::Answer(_) | Update::Entered(_)) {
                (self.busy, self.unsent) = (false, None);
            }
            news.extend(self.take_in(update, self.moment(received)));
        }
        news
    }

    fn take_in(&mut self, update: Update, at: Moment) -> Option<News> {
        match update {
            Update::Answer(Ok(state)) | Update::State(state) => {
                let version = self.state.version;
                let is_current = state.id == self.state.id && state.version >= version;
                // After an outage, the same version may come with its clocks put back.
                let old = is_current.then(|| self.show(*state, at))?;
                let events = || changes::since(version, &self.state, &old, &self.live);
                (self.state.version > version).then(|| News::Events(events()))
            }
            Update::Answer(Err(error)) => {
                self.continuing = None;
                Some(News::Refused(sentence(error)))
            }
            Update::Entered(seats) => Some(self.enter(*seats, at)),
            Update::Previous(state) => {
                let previous = self.previous.as_mut().filter(|old| old.state.id == state.id)?;
                let was_pending = std::mem::replace(&mut previous.state, *state).rematch_pending;
                let State { rematch, rematch_pending, .. } = previous.state;
                let words = match (was_pending, rematch_pending) {
                    (false, true) => describe_offer(&previous.state, &previous.marks),
                    (true, false) => rematch.and(last_answer(&previous.state, &previous.marks)),
                    _ => None,
                };
                words.map(News::Notice)
            }
            Update::Deleted(reason) => {
                let words = match reason.contains("delete") || reason.contains("rematch") {
                    true => sentence(printable(&reason)),
                    false => "This game has been deleted.".into(),
                };
                Some(News::Deleted(self.deleted.insert(words).clone()))
            }
            Update::Offline => None,
        }
    }

    fn enter(&mut self, HeldSeats { marks, state, .. }: HeldSeats, at: Moment) -> News {
        let from_ply = self.continuing.take().or(self.state.rematch_from);
        let is_return = self.previous.take().is_some_and(|old| old.state.id == state.id);
        let left = HeldSeats::new(std::mem::replace(&mut self.marks, marks), self.state.clone());
        self.show(state, at);
        self.shown.go_to(usize::MAX);
        if is_return {
            let words = last_answer(&self.state, &self.marks);
            return News::NewGame(words.unwrap_or("The next game has been deleted.".into()));
        }
        self.previous = Some(left);
        from_ply.map_or_else(News::rematch, News::continued)
    }

    /// Returns the game as it was. Whoever looks back stays where they are, unless it has ended
    /// or gone back.
    fn show(&mut self, state: State, at: Moment) -> LiveGame {
        let (ply, ends) = (self.shown.ply(), state.status != self.state.status);
        let stays =
            ply < self.state.moves.len() && !ends && state.moves.starts_with(&self.state.moves);
        self.shown = moves_of(&state);
        self.shown.go_to(if stays { ply } else { usize::MAX });
        self.unsent.take_if(|_| state.moves != self.state.moves);
        let live = state.live_game(at);
        if state.id == self.state.id && live.is_swapped() != self.live.is_swapped() {
            self.marks = self.marks.iter().rev().map(|mark| mark.other()).collect();
        }
        (self.state, self.received) = (state, at);
        std::mem::replace(&mut self.live, live)
    }

    pub(crate) fn request(&mut self, request: Request) -> Result<(), String> {
        let (ply, shown) = (self.state.moves.len(), self.shown.ply());
        let order = match request {
            Request::LookAt(ply) => {
                self.shown.go_to(ply);
                return Ok(());
            }
            _ if self.busy => return Err("Wait for the server's answer.".into()),
            Request::Move(cell) if shown == ply => {
                Order::Move(Move::new(*self.unsent.insert(cell), ply))
            }
            Request::Choose(choice) => Order::Choose(Choose::new(choice, ply)),
            Request::PlayOn if shown == ply => return Err("It is not your turn.".into()),
            Request::Move(cell) => self.go_back(shown, Some(cell)),
            Request::PlayOn => self.go_back(shown, None),
            Request::GoBack(to_ply) => self.go_back(to_ply, None),
            Request::Undo(1) => Order::TakeBack(TakeBack::new(ply)),
            Request::Undo(turns) => {
                let own = (0..ply).rev().filter(|&at| self.marks.contains(&self.live.actor(at)));
                self.go_back(own.take(turns).last().ok_or("You have no move to take back.")?, None)
            }
            Request::Continue(from) | Request::TryAgain(from) => {
                Order::Continue(Continue::new(*self.continuing.insert(from)))
            }
            Request::OfferDraw => Order::Draw(Draw::new(ply)),
            Request::Answer(accept) => {
                let here = self.live.offer().map(|offer| (self.state.id, offer.kind));
                let before = self.offered_in().map(|old| (old.state.id, OfferKind::Rematch));
                let (id, kind) = here.or(before).ok_or(NO_OFFER)?;
                Order::Answer(id, kind, TakeBackAnswer::new(accept, ply))
            }
            Request::Resign => Order::Resign,
            Request::PlayAgain if !self.marks.is_empty() => Order::Rematch,
            Request::PlayAgain => {
                Order::Follow(self.state.rematch.ok_or("There is no next game yet.")?.id)
            }
            Request::Redo(_) | Request::SwitchLine | Request::Restart | Request::Load(_) => {
                return Err("That cannot be done in an online game.".into());
            }
        };
        (self.busy, self.ordered_at) = (self.orders.send(order).is_ok(), self.state.version);
        Ok(())
    }

    /// The order to play on after `to_ply` moves, with `cell` if nobody needs to be asked first.
    fn go_back(&mut self, to_ply: usize, cell: Option<Cell>) -> Order {
        if self.live.is_settled() {
            return Order::Continue(Continue::new(*self.continuing.insert(to_ply)));
        }
        let mut rewind = Rewind::new(self.state.moves.len(), to_ply);
        rewind.moves.extend(cell.filter(|_| !self.live.is_between_devices()));
        Order::Rewind(rewind)
    }

    /// The game before, for as long as this one is only an offer there.
    pub(crate) fn offered_in(&self) -> Option<&HeldSeats> {
        self.previous.as_ref().filter(|old| old.state.rematch_pending)
    }

    pub(crate) fn standing_offer(&self) -> Option<String> {
        let before = || self.offered_in().and_then(|old| describe_offer(&old.state, &old.marks));
        describe_offer(&self.state, &self.marks).or_else(before)
    }

    /// `Bo has started a rematch.`
    pub(crate) fn next_game(&self) -> Option<String> {
        let rematch = self.state.rematch.filter(|_| !self.state.rematch_pending)?;
        let next = if self.state.rematch_from.is_some() {
            "a new game from this one"
        } else {
            "a rematch"
        };
        Some(format!("{} has started {next}.", self.live.name(rematch.by)))
    }

    /// `You play X` or `You are watching`.
    pub(crate) fn role(&self) -> String {
        match self.marks.as_slice() {
            [] => "You are watching".into(),
            [mark] => format!("You play {mark}"),
            _ => "You play both sides".into(),
        }
    }
}

fn moves_of(state: &State) -> Game {
    let mut game = Game::from(state.position().variant());
    let _ = game.replay(&state.moves);
    game
}
