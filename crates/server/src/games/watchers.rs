//! The latest state of each game that someone on this server watches.
//!
//! Only the latest is kept, as one text that all of its watchers share. A slow watcher skips
//! versions, and costs no more memory than a quick one.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::extract::ws::Utf8Bytes;
use noughts_api::GameId;
use noughts_play::Moment;
use tokio::sync::watch;

use crate::storage::{Change, StoredGame};

#[derive(Clone)]
pub(crate) enum Latest {
    /// The first watcher is still reading the game.
    Unread,
    State {
        version: u64,
        json: Utf8Bytes,
    },
    Deleted,
}

impl Latest {
    fn of(game: &StoredGame, now: Moment) -> Latest {
        let json = serde_json::to_string(&game.state(now));
        json.map_or(Latest::Unread, |mut json| {
            json.shrink_to_fit();
            Latest::State { version: game.version, json: json.into() }
        })
    }
}

#[derive(Clone, Default)]
pub(super) struct Watchers(Arc<Mutex<HashMap<GameId, Watched>>>);

struct Watched {
    latest: watch::Sender<Latest>,
    watchers: usize,
}

impl Watched {
    fn version(&self) -> Option<u64> {
        match *self.latest.borrow() {
            Latest::Unread => Some(0),
            Latest::State { version, .. } => Some(version),
            Latest::Deleted => None,
        }
    }
}

impl Watchers {
    pub(super) fn watch(&self, id: GameId) -> Watch {
        let mut games = self.lock();
        let unread = || Watched { latest: watch::Sender::new(Latest::Unread), watchers: 0 };
        let watched = games.entry(id).or_insert_with(unread);
        watched.watchers += 1;
        let mut latest = watched.latest.subscribe();
        latest.mark_changed();
        Watch { id, latest, first: None, version: 0, watchers: self.clone() }
    }

    /// Changes may arrive twice or out of order: only a newer one is passed on.
    pub(super) fn publish(&self, change: &Change, now: Moment) {
        let games = self.lock();
        let Some(watched) = games.get(&change.id()) else { return };
        let Some(known) = watched.version() else { return };
        match change {
            Change::Deleted(_) => drop(watched.latest.send_replace(Latest::Deleted)),
            Change::Saved(game) if game.version > known => {
                watched.latest.send_replace(Latest::of(game, now));
            }
            Change::Saved(_) => {}
        }
    }

    /// The version last published of every watched game.
    pub(super) fn all_versions(&self) -> Vec<(GameId, u64)> {
        self.lock().iter().filter_map(|(&id, watched)| Some((id, watched.version()?))).collect()
    }

    /// The same for those of `ids` that are watched.
    pub(super) fn versions(&self, ids: &[GameId]) -> Vec<(GameId, u64)> {
        let games = self.lock();
        ids.iter().filter_map(|id| Some((*id, games.get(id)?.version()?))).collect()
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<GameId, Watched>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One watcher's view of one game.
pub(crate) struct Watch {
    id: GameId,
    latest: watch::Receiver<Latest>,
    /// The shared text shows the clocks as they were at the last change, so a watcher starts with
    /// one of its own.
    first: Option<Latest>,
    /// The version of `first`.
    version: u64,
    watchers: Watchers,
}

impl Watch {
    pub(super) fn start_from(&mut self, game: StoredGame, now: Moment) {
        (self.first, self.version) = (Some(Latest::of(&game, now)), game.version);
        self.watchers.publish(&Change::Saved(Arc::new(game)), now);
    }

    /// What stands now, the first time; after that, waits for something newer.
    pub(crate) async fn next(&mut self) -> Latest {
        if let Some(first) = self.first.take() {
            return first;
        }
        while self.latest.changed().await.is_ok() {
            match self.latest.borrow_and_update().clone() {
                Latest::State { version, .. } if version <= self.version => {}
                latest => return latest,
            }
        }
        Latest::Deleted
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let mut games = self.watchers.lock();
        if let Some(watched) = games.get_mut(&self.id) {
            watched.watchers -= 1;
            if watched.watchers == 0 {
                games.remove(&self.id);
            }
        }
    }
}
