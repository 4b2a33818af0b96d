//! A game on a server. Like a local [`Session`](crate::Session), it has a view in either mode.

mod address;
mod admission;
mod client;
mod link;

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, OnceLock};

use noughts_api::{HeldSeats, Move, Seat, State, TakeBack, TakeBackAnswer};
use noughts_rules::record::{Ending, Record};
use noughts_rules::{Cell, Mark};
use tokio::runtime::Runtime;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

pub use address::{Address, AddressError};
pub use admission::Visit;
pub use client::OnlineError;

use crate::session::Score;
use crate::wording::sentence;
use client::Client;
use link::{Order, Update};

pub(crate) const FAIR_PLAY: &str = "No hints or analysis until a game between two devices is over.";
pub(crate) const DELETED: &str = "This game has been deleted.";

type Waker = Arc<OnceLock<Box<dyn Fn() + Send + Sync>>>;

/// The server's latest word on a game, and a line to it that mends itself.
pub struct OnlineGame {
    address: Address,
    pub(crate) state: State,
    /// The sides played from here; none for a spectator.
    pub(crate) marks: Vec<Mark>,
    pub(crate) offline: bool,
    pub(crate) deleted: bool,
    /// Whether an order awaits its answer. Only one is under way at a time.
    pub(crate) busy: bool,
    orders: UnboundedSender<Order>,
    updates: Receiver<Update>,
    waker: Waker,
}

/// Something for a view to tell of.
pub(crate) enum News {
    /// The game has changed from this state.
    Changed(Box<State>),
    /// Another game has taken this one's place.
    NextGame,
    Refused(String),
    /// [`OnlineGame::offline`] has changed.
    Connection,
    Deleted,
}

impl OnlineGame {
    fn start(address: Address, seats: HeldSeats, client: Client, runtime: Runtime) -> OnlineGame {
        let ((orders, inbox), (sender, updates)) = (unbounded_channel(), mpsc::channel());
        let (HeldSeats { marks, state, .. }, waker) = (seats, Waker::default());
        let (id, wake) = (state.id, Arc::clone(&waker));
        std::thread::spawn(move || {
            runtime.block_on(link::run(client, id, inbox, |update| {
                drop(sender.send(update));
                wake.get().into_iter().for_each(|wake| wake());
            }));
        });
        let (offline, deleted, busy) = (false, false, false);
        OnlineGame { address, state, marks, offline, deleted, busy, orders, updates, waker }
    }

    /// The link to share, and to come back by.
    pub fn link(&self) -> Address {
        self.address.of_game(self.state.id)
    }

    /// Has `wake` called, on another thread, whenever there may be news.
    pub(crate) fn on_news(&self, wake: impl Fn() + Send + Sync + 'static) {
        self.waker.get_or_init(|| Box::new(wake));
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
                news.push(News::Connection);
            }
            self.busy &= !matches!(update, Update::Answer(_));
            news.extend(self.take_in(update));
        }
        news
    }

    fn take_in(&mut self, update: Update) -> Option<News> {
        match update {
            Update::Answer(Ok(state)) if state.id != self.state.id => {
                self.marks.iter_mut().for_each(|mark| *mark = mark.other());
                self.state = *state;
                Some(News::NextGame)
            }
            Update::Answer(Ok(mut state)) | Update::State(mut state) => {
                (state.id == self.state.id && state.version > self.state.version).then(|| {
                    std::mem::swap(&mut self.state, &mut state);
                    News::Changed(state)
                })
            }
            Update::Answer(Err(error)) => Some(News::Refused(sentence(error))),
            Update::Deleted(id) if id == self.state.id => {
                self.deleted = true;
                Some(News::Deleted)
            }
            Update::Deleted(_) | Update::Offline => None,
        }
    }

    fn order(&mut self, order: Order) {
        if !self.busy {
            self.busy = self.orders.send(order).is_ok();
        }
    }

    pub(crate) fn play(&mut self, cell: Cell) {
        self.order(Order::Move(Move::new(cell, self.state.moves.len())));
    }

    pub(crate) fn ask_to_take_back(&mut self) {
        self.order(Order::TakeBack(TakeBack::new(self.state.moves.len())));
    }

    pub(crate) fn answer_take_back(&mut self, accept: bool) {
        self.order(Order::Answer(TakeBackAnswer::new(accept, self.state.moves.len())));
    }

    pub(crate) fn resign(&mut self) {
        self.order(Order::Resign);
    }

    /// Asks for a rematch or accepts one. A spectator follows the players to theirs.
    pub(crate) fn play_again(&mut self) {
        match self.state.rematch {
            _ if self.is_player() => self.order(Order::Rematch),
            Some(rematch) => self.order(Order::Follow(rematch.id)),
            None => {}
        }
    }

    pub(crate) fn is_player(&self) -> bool {
        !self.marks.is_empty()
    }

    pub(crate) fn is_my_turn(&self) -> bool {
        !self.deleted && self.state.to_move.is_some_and(|mark| self.marks.contains(&mark))
    }

    /// The question to put to this player, if the opponent asks for a take-back.
    pub(crate) fn take_back_question(&self) -> Option<String> {
        let offer = self.state.take_back.filter(|offer| self.marks == [offer.by.other()])?;
        Some(format!("{} asks to take back a move.", self.name(offer.by)))
    }

    /// What to say of an offer that this terminal cannot answer with yes or no.
    pub(crate) fn standing_offer(&self) -> Option<String> {
        match (self.state.take_back, self.state.rematch) {
            (Some(offer), _) if self.take_back_question().is_none() => {
                Some(format!("Waiting for {} to allow the take-back.", self.name(offer.by.other())))
            }
            (_, Some(rematch)) => Some(format!("{} has started a rematch.", self.name(rematch.by))),
            _ => None,
        }
    }

    pub(crate) fn name(&self, mark: Mark) -> String {
        match self.state.seat(mark) {
            Some(Seat::Person(name)) => name.to_string(),
            Some(Seat::Machine(_)) => "The machine".into(),
            None => "(open seat)".into(),
        }
    }

    /// `You play X` or `You are watching`.
    pub(crate) fn role(&self) -> String {
        match self.marks.as_slice() {
            [] => "You are watching".into(),
            [mark] => format!("You play {mark}"),
            _ => "You play both sides".into(),
        }
    }

    pub(crate) fn score(&self) -> Score {
        let score = self.state.score;
        Score { wins: [score.x, score.o], draws: score.draws }
    }

    pub(crate) fn record(&self) -> Record {
        let [x, o] = Mark::BOTH.map(|mark| self.state.seat(mark)?.to_string().parse().ok());
        let record = Record::new(self.state.game()).with_names(x, o);
        record.with_ending(self.state.resigned.map(Ending::Resigned))
    }
}
