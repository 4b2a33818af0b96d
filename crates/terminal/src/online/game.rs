use std::sync::mpsc::{self, Receiver};

use noughts_api::{HeldSeats, Move, State, TakeBack, TakeBackAnswer};
use noughts_play::wording::sentence;
use noughts_play::{LiveGame, Moment};
use noughts_rules::{Cell, Game, Mark};
use tokio::runtime::Runtime;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use super::address::Address;
use super::changes;
use super::client::Client;
use super::connection::{self, Order, Update};
use crate::message::{News, Request};
use crate::waker::Waker;

/// The server's latest word on a game, and a line to it that mends itself.
pub struct OnlineGame {
    address: Address,
    pub(crate) state: State,
    pub(crate) live: LiveGame,
    /// The server's moves, with a cursor for looking back.
    pub(crate) shown: Game,
    /// The sides played from here; none for a spectator.
    pub(crate) marks: Vec<Mark>,
    pub(crate) offline: bool,
    /// What to say of the game, once it is gone.
    pub(crate) deleted: Option<String>,
    /// Whether an order awaits its answer. Only one is under way at a time.
    pub(crate) busy: bool,
    /// A move that is on its way to the server.
    pub(crate) unsent: Option<Cell>,
    /// Called, on another thread, whenever there may be news.
    pub(crate) waker: Waker,
    orders: UnboundedSender<Order>,
    updates: Receiver<Update>,
}

impl OnlineGame {
    pub(super) fn start(
        address: Address,
        seats: HeldSeats,
        client: Client,
        runtime: Runtime,
    ) -> Self {
        let ((orders, inbox), (sender, updates)) = (unbounded_channel(), mpsc::channel());
        let (HeldSeats { marks, state, .. }, waker) = (seats, Waker::default());
        let (id, view) = (state.id, waker.clone());
        std::thread::spawn(move || {
            runtime.block_on(connection::run(client, id, inbox, |update| {
                drop(sender.send(update));
                view.wake();
            }));
        });
        let (live, shown) = (state.live_game(Moment::ZERO), moves_of(&state));
        let (offline, deleted, busy, unsent) = (false, None, false, None);
        Self {
            address,
            state,
            live,
            shown,
            marks,
            offline,
            deleted,
            busy,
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

    /// Takes in what the server has sent, up to the next thing worth telling.
    pub(crate) fn news(&mut self) -> Vec<News> {
        let mut news = Vec::new();
        while news.is_empty()
            && let Ok(update) = self.updates.try_recv()
        {
            let offline = match &update {
                Update::State(_) => false,
                Update::Offline => true,
                _ => self.offline,
            };
            if std::mem::replace(&mut self.offline, offline) != offline {
                news.push(News::Offline(offline));
            }
            if matches!(update, Update::Answer(_)) {
                (self.busy, self.unsent) = (false, None);
            }
            news.extend(self.take_in(update));
        }
        news
    }

    fn take_in(&mut self, update: Update) -> Option<News> {
        match update {
            Update::Answer(Ok(state)) if state.id != self.state.id => {
                self.marks.iter_mut().for_each(|mark| *mark = mark.other());
                self.show(*state);
                self.shown.go_to(usize::MAX);
                Some(News::rematch())
            }
            Update::Answer(Ok(state)) | Update::State(state) => {
                (state.id == self.state.id && state.version > self.state.version).then(|| {
                    let old = self.show(*state);
                    News::Events(changes::between(&old, &self.live))
                })
            }
            Update::Answer(Err(error)) => Some(News::Refused(sentence(error))),
            Update::Deleted(id) if id == self.state.id => Some(News::Deleted(
                self.deleted.insert("This game has been deleted.".into()).clone(),
            )),
            Update::Deleted(_) | Update::Offline => None,
        }
    }

    /// Returns the game as it was. Whoever looks back stays where they are, unless it has ended.
    fn show(&mut self, state: State) -> LiveGame {
        let (ply, ends) = (self.shown.ply(), state.status != self.state.status);
        let stays = ply < self.state.moves.len() && !ends;
        self.shown = moves_of(&state);
        self.shown.go_to(if stays { ply } else { usize::MAX });
        self.unsent.take_if(|_| state.moves != self.state.moves);
        self.state = state;
        std::mem::replace(&mut self.live, self.state.live_game(Moment::ZERO))
    }

    pub(crate) fn request(&mut self, request: Request) -> Result<(), String> {
        let ply = self.state.moves.len();
        let order = match request {
            Request::LookAt(ply) => {
                self.shown.go_to(ply);
                return Ok(());
            }
            Request::Move(_) | Request::PlayOn if self.shown.ply() < ply => {
                return self.request(Request::LookAt(ply));
            }
            _ if self.busy => return Ok(()),
            Request::Move(cell) => Order::Move(Move::new(*self.unsent.insert(cell), ply)),
            Request::PlayOn => return Err("It is not your turn.".into()),
            Request::Undo(_) => Order::TakeBack(TakeBack::new(ply)),
            Request::Answer(accept) => Order::Answer(TakeBackAnswer::new(accept, ply)),
            Request::Resign => Order::Resign,
            Request::PlayAgain if !self.marks.is_empty() => Order::Rematch,
            Request::PlayAgain => {
                Order::Follow(self.state.rematch.ok_or("There is no next game yet.")?.id)
            }
            _ => return Err("That is for games at this keyboard.".into()),
        };
        self.busy = self.orders.send(order).is_ok();
        Ok(())
    }

    /// `Bo has started a rematch.`
    pub(crate) fn next_game(&self) -> Option<String> {
        let rematch = self.state.rematch.filter(|_| !self.state.rematch_pending)?;
        Some(format!("{} has started a rematch.", self.live.name(rematch.by)))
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
