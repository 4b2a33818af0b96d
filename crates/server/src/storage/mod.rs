//! All that knows SQL. SQLite and PostgreSQL differ only in how they are opened, in the wording
//! of some statements, and in that PostgreSQL can have other servers to tell of a change.

mod batch;
mod connection;
mod health;
mod notices;
mod open;
mod row;
mod sql;
mod stored_game;
mod transfer;
mod writer;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use noughts_api::{ErrorCode, GameId, GameList, Refusal, State, Timestamp};
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinSet;

pub(crate) use self::batch::Effect;
use self::batch::Write;
use self::connection::{Fault, Pool, Value};
use self::health::Health;
pub(crate) use self::row::Phase;
pub(crate) use self::stored_game::StoredGame;
pub use self::transfer::Copied;
use self::writer::{Request, Writer};
use crate::metrics::Metrics;
use crate::token::{Key, random_id};
use crate::{Database, Error};

pub(crate) enum Change {
    Saved(Box<State>),
    Deleted(GameId),
}

impl Change {
    pub(crate) fn id(&self) -> GameId {
        match self {
            Change::Saved(state) => state.id,
            Change::Deleted(id) => *id,
        }
    }
}

pub(crate) enum News {
    /// This server has made these changes, and they are on disk.
    Committed(Vec<Change>),
    /// Another server has changed these games.
    ChangedElsewhere(Vec<GameId>),
    /// Any game may have changed unannounced.
    Missed,
}

pub(crate) enum Selection {
    Listed,
    ListedIn(Phase),
    HeldBy(Key),
}

pub(crate) struct Storage {
    readers: Pool,
    writers: Pool,
    /// Each game always takes the same lane, so this server's own batches never wait on each other.
    lanes: Vec<mpsc::Sender<Request>>,
    health: Arc<Health>,
}

impl Storage {
    /// Opens the database and starts its tasks in `background`. The caller must keep up with the
    /// news, or writing stops.
    pub(crate) async fn open(
        database: &Database,
        metrics: &Metrics,
        background: &mut JoinSet<()>,
    ) -> Result<(Storage, mpsc::Receiver<News>), Error> {
        let open::Pools { readers, writers, lanes } = open::open(database).await?;
        let health = Arc::new(Health::new(metrics.clone()));
        let (news, news_receiver) = mpsc::channel(64);
        let mut notices = None;
        if let Pool::Postgres(pool, away) = &writers {
            let (name, (sender, changed)) = (random_id(), mpsc::channel(1024));
            background.spawn(health::watch_postgres(pool.connect_options(), away.clone()));
            background.spawn(notices::receive(pool.connect_options(), name, news.clone()));
            background.spawn(notices::send(writers.clone(), name, changed));
            notices = Some(sender);
        }
        let (pool, metrics) = (writers.clone(), metrics.clone());
        let writer = Writer { pool, health: health.clone(), metrics, news, notices };
        let start_lane = |_| {
            let (lane, queue) = mpsc::channel(writer::QUEUE);
            background.spawn(writer.clone().run(queue));
            lane
        };
        let lanes = (0..lanes).map(start_lane).collect();
        Ok((Storage { readers, writers, lanes, health }, news_receiver))
    }

    pub(crate) async fn close(&self) {
        self.readers.close().await;
        self.writers.close().await;
    }

    /// Whether other servers may be using the database.
    pub(crate) fn is_shared(&self) -> bool {
        matches!(self.writers, Pool::Postgres(..))
    }

    /// Returns once the game is on disk.
    pub(crate) async fn add(&self, stored: StoredGame) -> Result<StoredGame, Refusal> {
        self.write(stored.state.id, Write::Add(Box::new(stored))).await
    }

    /// Runs `edit` on the latest version of a game while nothing else can change it. Returns the
    /// game as it was left, once that is on disk.
    pub(crate) async fn edit(
        &self,
        id: GameId,
        edit: impl FnOnce(&mut StoredGame) -> Result<Effect, Refusal> + Send + 'static,
    ) -> Result<StoredGame, Refusal> {
        self.write(id, Write::Edit(id, Box::new(edit))).await
    }

    async fn write(&self, id: GameId, write: Write) -> Result<StoredGame, Refusal> {
        let lane = id.as_str().bytes().map(usize::from).sum::<usize>() % self.lanes.len();
        let (answer, answered) = oneshot::channel();
        self.lanes[lane].try_send(Request { write, answer }).map_err(|_| unavailable())?;
        answered.await.map_err(|_| unavailable())?
    }

    pub(crate) async fn get(&self, id: GameId) -> Result<StoredGame, Refusal> {
        let found = self.attempt(async {
            let mut connection = self.readers.acquire().await?;
            let mut rows = connection.fetch(sql::GET, &[Value::Text(id.as_str())]).await?;
            rows.pop().map(row::read).transpose()
        });
        found.await?.ok_or_else(no_such_game)
    }

    /// Up to `count` games, newest first, that are older than the one at `after`.
    pub(crate) async fn list(
        &self,
        selection: Selection,
        after: Option<i64>,
        count: usize,
    ) -> Result<GameList, Refusal> {
        let mut values = [after.unwrap_or(i64::MAX), count as i64 + 1].map(Value::Number).to_vec();
        let (sql, sought) = match &selection {
            Selection::Listed => (sql::LIST_ALL, None),
            Selection::ListedIn(phase) => (sql::LIST_BY_PHASE, Some(phase.as_str())),
            Selection::HeldBy(key) => (sql::LIST_BY_KEY, Some(key.0.as_str())),
        };
        values.extend(sought.map(Value::Text));
        self.attempt(async {
            let rows: Vec<(i64, String)> =
                self.readers.acquire().await?.fetch(sql, &values).await?;
            let (page, more) = rows.split_at(count.min(rows.len()));
            let mut list = GameList::default();
            list.games = page.iter().filter_map(|(_, state)| self.readable(state)).collect();
            list.next = page.last().filter(|_| !more.is_empty()).map(|(seq, _)| seq.to_string());
            Ok(list)
        })
        .await
    }

    /// What has become of these games since these versions.
    pub(crate) async fn changes_since(
        &self,
        seen: &[(GameId, u64)],
    ) -> Result<Vec<Change>, Refusal> {
        self.attempt(async {
            let seen = serde_json::to_string(&seen.iter().copied().collect::<BTreeMap<_, _>>())?;
            let mut connection = self.readers.acquire().await?;
            let rows = connection.fetch(sql::NEWER, &[Value::Text(&seen)]).await?;
            let change = |(id, state): (String, Option<String>)| match state {
                Some(state) => self.readable(&state).map(Box::new).map(Change::Saved),
                None => id.parse().ok().map(Change::Deleted),
            };
            Ok(rows.into_iter().filter_map(change).collect())
        })
        .await
    }

    /// Takes over up to `count` games in which the machine should have moved by now, or with
    /// `early`, in which it is merely the machine's turn.
    pub(crate) async fn claim_machine_turns(
        &self,
        count: usize,
        early: bool,
    ) -> Result<Vec<State>, Refusal> {
        let now = Timestamp::now().unix_millis();
        let due = if early { i64::MAX } else { now };
        let values = [due, row::lease_from(now), count as i64].map(Value::Number);
        self.attempt(async {
            let mut connection = self.writers.acquire().await?;
            let rows: Vec<(String,)> = connection.fetch(sql::CLAIM_MACHINE_TURNS, &values).await?;
            Ok(rows.iter().filter_map(|(state,)| self.readable(state)).collect())
        })
        .await
    }

    /// Deletes up to `count` unfinished games that have not changed for `idle`; returns how many.
    pub(crate) async fn delete_abandoned(
        &self,
        idle: Duration,
        count: u64,
    ) -> Result<u64, Refusal> {
        let idle = i64::try_from(idle.as_millis()).unwrap_or(i64::MAX);
        let values = [Timestamp::now().unix_millis() - idle, count as i64].map(Value::Number);
        self.attempt(async {
            self.writers.acquire().await?.execute(sql::DELETE_ABANDONED, &values).await
        })
        .await
    }

    /// Fails unless the database answers, and takes writes if it lately refused one.
    pub(crate) async fn check(&self) -> Result<(), Refusal> {
        self.attempt(async {
            self.readers.acquire().await?.execute(sql::PROBE_READING, &[]).await?;
            if self.health.last_write_failed() {
                self.writers.acquire().await?.execute(sql::PROBE_WRITING, &[]).await?;
                self.health.write_succeeded();
            }
            Ok(())
        })
        .await
    }

    async fn attempt<T>(&self, work: impl Future<Output = Result<T, Fault>>) -> Result<T, Refusal> {
        work.await.inspect_err(|fault| self.health.failed(fault)).map_err(|_| unavailable())
    }

    /// One damaged row must not hide the games around it.
    fn readable(&self, state: &str) -> Option<State> {
        serde_json::from_str(state).map_err(|cause| self.health.failed(&cause.into())).ok()
    }
}

pub(crate) fn no_such_game() -> Refusal {
    Refusal::new(ErrorCode::NotFound, "there is no such game; it may have been deleted")
}

fn unavailable() -> Refusal {
    let message = "the server cannot use its database just now; try again shortly";
    Refusal::new(ErrorCode::Unavailable, message).with_retry_after(1)
}
