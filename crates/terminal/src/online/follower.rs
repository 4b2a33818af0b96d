//! Following a tournament: asking for one's place in it, and entering each game as it comes.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use noughts_api::tournament::{Entry, IdOrCode, Place, Stage, Tournament, TournamentId};
use noughts_api::{ErrorCode, GameId, Join, Refusal};
use noughts_play::wording::sentence;
use noughts_rules::{PlayerName, printable};
use tokio::sync::oneshot;
use tokio::time::sleep;

use super::address::Address;
use super::admission::Visit;
use super::client::{Client, OnlineError};
use super::game::OnlineGame;
use crate::store::Store;
use crate::waker::Waker;

const POLL: Duration = Duration::from_millis(700);
/// How long a result stays in view, even if the next game has begun.
const RESULT_SHOWN_FOR: Duration = Duration::from_secs(2);

/// A part in a tournament, as a player or to watch. Dropping it stops following, and leaves the
/// player in the tournament.
pub struct Follower {
    /// To come back by.
    pub(crate) link: Address,
    /// Called, on another thread, whenever there is an update.
    pub(crate) waker: Waker,
    updates: Receiver<Update>,
    _staying: oneshot::Sender<()>,
}

pub(crate) enum Update {
    /// A game to play now.
    Game(Box<OnlineGame>),
    /// It comes only while there is no game to play.
    Bulletin(Bulletin),
}

/// Where a tournament stands, in words that are safe to print.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Bulletin {
    pub(crate) title: String,
    pub(crate) words: String,
    /// A line for each player, and whether it is the reader's.
    pub(crate) table: Vec<(String, bool)>,
    /// Whether no update follows.
    pub(crate) is_last: bool,
}

impl Visit {
    /// Joins the tournament at the address, unless it is only to be watched or this person is in it
    /// already, and starts to follow it. Blocks until the server has answered.
    #[doc(hidden)]
    pub fn follow(&self, store: &mut Store) -> Result<Follower, OnlineError> {
        let (mut client, runtime) = self.client()?;
        let id = runtime.block_on(self.enter_tournament(&mut client, store))?;
        let ((sender, updates), (_staying, left)) = (mpsc::channel(), oneshot::channel());
        let (link, waker) = (self.address.of_tournament(id), Waker::default());
        let mut poller = Poller {
            visit: self.clone(),
            client,
            id,
            sender,
            waker: waker.clone(),
            game: None,
            version: 0,
        };
        std::thread::spawn(move || {
            runtime.block_on(async {
                tokio::select! { () = poller.run() => {}, _ = left => {} }
            });
        });
        Ok(Follower { link, waker, updates, _staying })
    }

    async fn enter_tournament(
        &self,
        client: &mut Client,
        store: &mut Store,
    ) -> Result<TournamentId, OnlineError> {
        let which = self.address.tournament.as_ref().map(IdOrCode::to_string).unwrap_or_default();
        let Tournament { id, status, .. } = client.tournament(&which, None).await?;
        if self.watch {
            return Ok(id);
        }
        for (first_name, token) in store.tokens(&client.server) {
            client.token = Some(token);
            let Place { name, .. } = client.tournament(&format!("{id}/place"), None).await?;
            // The organiser may have changed the name since.
            if name.is_some_and(|name| {
                self.name.as_ref().is_none_or(|given| [&first_name, &name].contains(&given))
            }) {
                return Ok(id);
            }
        }
        client.token = None;
        if status != Stage::Finished {
            if self.name.is_none() && store.settings().names[0].is_none() {
                return Err(OnlineError::Refused(Refusal::new(
                    ErrorCode::Invalid,
                    "a tournament needs your name; give it with --name",
                )));
            }
            let join = Join::new(self.identify(client, store)?);
            client.tournament::<Entry>(&format!("{id}/join"), Some(&join)).await?;
        }
        Ok(id)
    }
}

impl Follower {
    pub(crate) fn update(&self) -> Option<Update> {
        self.updates.try_recv().ok()
    }
}

struct Poller {
    visit: Visit,
    client: Client,
    id: TournamentId,
    sender: Sender<Update>,
    waker: Waker,
    /// The game and the version that were last told of.
    game: Option<GameId>,
    version: u64,
}

impl Poller {
    async fn run(&mut self) {
        loop {
            let words = match self.look().await {
                Ok(true) => return,
                Ok(false) => None,
                Err(error) if !error.may_pass() => Some((sentence(error), true)),
                // A game says so itself.
                Err(_) if self.game.is_some() => None,
                Err(_) => Some(("Offline. Reconnecting...".into(), false)),
            };
            if let Some((words, is_last)) = words {
                self.version = 0;
                self.tell(Update::Bulletin(Bulletin {
                    title: "Tournament".into(),
                    words,
                    is_last,
                    ..Bulletin::default()
                }));
                if is_last {
                    return;
                }
            }
            sleep(POLL).await;
        }
    }

    /// Tells of what is new, and returns whether the tournament is over.
    async fn look(&mut self) -> Result<bool, OnlineError> {
        let place: Place = self.client.tournament(&format!("{}/place", self.id), None).await?;
        match place.game {
            Some(id) if self.game != place.game => {
                if self.game.is_some() {
                    sleep(RESULT_SHOWN_FOR).await;
                }
                let seats = (self.client.seats(id).await?, None);
                // The game outlasts this thread, and so needs a client of its own.
                let (mut client, runtime) = self.visit.client()?;
                client.token = self.client.token.clone();
                self.tell(Update::Game(Box::new(OnlineGame::start(
                    self.visit.address.clone(),
                    seats,
                    client,
                    runtime,
                ))));
            }
            None if self.version != place.version => {
                let tournament: Tournament = self.client.tournament(self.id.as_str(), None).await?;
                // If it has changed meanwhile, there may be a game to play.
                if tournament.version == place.version {
                    self.version = place.version;
                    self.tell(Update::Bulletin(Bulletin::of(&tournament, place.name.as_ref())));
                }
            }
            _ => {}
        }
        self.game = place.game;
        Ok(place.status == Stage::Finished && self.version == place.version)
    }

    fn tell(&self, update: Update) {
        drop(self.sender.send(update));
        self.waker.wake();
    }
}

impl Bulletin {
    fn of(tournament: &Tournament, reader: Option<&PlayerName>) -> Bulletin {
        let has_begun = tournament.status != Stage::Open;
        let table = tournament.standings.iter().map(|line| {
            let start = if has_begun {
                format!("{:>3}. {:>4}  ", line.rank, line.points)
            } else {
                String::new()
            };
            (format!("{start}{}", line.name), Some(&line.name) == reader)
        });
        let outlook = reader.map(|name| tournament.outlook(name));
        // Whoever has joined needs no line for each who joins after them.
        let headline = (has_begun || outlook.is_none()).then(|| tournament.headline() + ".");
        Bulletin {
            title: printable(&format!("{}: {}", tournament.name, tournament.terms())),
            words: headline.into_iter().chain(outlook).collect::<Vec<_>>().join(" "),
            table: table.collect(),
            is_last: tournament.status == Stage::Finished,
        }
    }
}
