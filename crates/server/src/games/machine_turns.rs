//! Making the machine's moves.
//!
//! The server that commits a change thinks about the reply. The turn is also marked in the game's
//! row, so if that server dies another takes it over. Two may then think at once, but a move names
//! the moves that it answers, so only the first is played.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use noughts_api::{GameId, Refusal};
use noughts_engine::{Limits, Machine};
use noughts_rules::{Level, Mark, Turn};
use tokio::task::AbortHandle;
use tokio::time::{sleep, timeout};

use crate::quotas::Client;
use crate::search_pool::{SearchPool, Work};
use crate::storage::{Change, Locked, Reach, Storage, StoredGame};

/// Slow enough to watch. It grows once there are more than so many turns to make, so that games of
/// the machine against itself cannot flood the disk.
const SELF_PLAY_PAUSE: Duration = Duration::from_millis(100);
const TURNS_AT_FULL_PACE: u32 = 32;
/// With less than this to spend, a search would cost more to set up than it could find.
const SHORTEST_SEARCH: Duration = Duration::from_millis(3);
/// The machine answers at once on a board of so few cells, at any level.
const TINY_BOARD: usize = 9;

pub(super) struct MachineTurns {
    storage: Arc<Storage>,
    searches: Arc<SearchPool>,
    time: Duration,
    /// The turns that this server is working on, each with the game as it was last seen.
    turns: Mutex<HashMap<GameId, (Arc<StoredGame>, AbortHandle)>>,
}

impl MachineTurns {
    pub(super) fn new(storage: Arc<Storage>, searches: Arc<SearchPool>, time: Duration) -> Self {
        MachineTurns { storage, searches, time, turns: Mutex::default() }
    }

    pub(super) fn stop_all(&self) {
        self.lock().drain().for_each(|(_, (_, task))| task.abort());
    }

    /// Refuses a change that would leave a person waiting for a machine that has no room for them.
    pub(super) fn check_room(&self, game: &StoredGame, client: Client) -> Result<(), Refusal> {
        match game.live.machine_to_move().map(|level| work(game, level)) {
            None | Some(Work::SelfPlay) => Ok(()),
            Some(work) => self.searches.check_room(work, client),
        }
    }

    /// Stops any search that `change` has made useless, and starts the one that it calls for.
    pub(super) fn follow(self: &Arc<Self>, change: Change, client: Client) {
        let (id, mut turns) = (change.id(), self.lock());
        if let (Change::Saved(game), Some((seen, _))) = (&change, turns.get_mut(&id)) {
            if game.version <= seen.version {
                return;
            }
            // An offer must not make the machine start again, or it could be used to run its clock.
            if game.awaits_machine_as(seen) && !game.has_moved_since(seen.version) {
                *seen = game.clone();
                return;
            }
        }
        if let Some((_, task)) = turns.remove(&id) {
            task.abort();
        }
        if let Change::Saved(game) = change
            && let Some(level) = game.live.machine_to_move()
        {
            let task = tokio::spawn(self.clone().take_turn(game.clone(), level, client));
            turns.insert(id, (game, task.abort_handle()));
        }
    }

    /// A turn that fails here, for a full queue or a lost database, is claimed again later.
    async fn take_turn(self: Arc<Self>, game: Arc<StoredGame>, level: Level, client: Client) {
        let id = game.id;
        if let Some(turn) = self.choose(&game, level, client).await {
            let play = move |locked: &mut Locked| locked.play_for_machine(&game, turn);
            let _ = self.storage.edit(id, Reach::Game, client, play).await;
        }
        let mut turns = self.lock();
        if turns.get(&id).is_some_and(|(_, task)| task.id() == tokio::task::id()) {
            turns.remove(&id);
        }
    }

    async fn choose(&self, game: &StoredGame, level: Level, client: Client) -> Option<Turn> {
        let (position, step) = (game.live.position(), game.live.swap2_step());
        let work = match work(game, level) {
            Work::Reply if position.shape().area() <= TINY_BOARD => Work::QuickReply,
            work => work,
        };
        // Half is kept back for the queue and the database, which are slow when the server is busy.
        let mut budget = game.live.time_budget(self.storage.now()).map(|time| time / 2);
        if work == Work::SelfPlay {
            let crowding = (self.lock().len() as u32).div_ceil(TURNS_AT_FULL_PACE).max(1);
            let pause =
                (SELF_PLAY_PAUSE * crowding).min(budget.map_or(Duration::MAX, |time| time / 3));
            sleep(pause).await;
            budget = budget.map(|time| time - pause);
        }
        let strength = game.strength.unwrap_or_default();
        let search = |time| {
            let position = position.clone();
            let choose = move |limits: &Limits| {
                Machine::new(level, fastrand::u64(..))
                    .with_strength(strength)
                    .take_turn(&position, step, limits)
            };
            self.searches.run(work, client, time, choose)
        };
        let Some(budget) = budget else { return search(self.time).await.ok()? };

        // On a clock the machine must move in time whatever the queue, if need be with no search.
        if budget >= SHORTEST_SEARCH
            && let Ok(Ok(turn)) = timeout(budget * 2, search(self.time.min(budget))).await
        {
            return turn;
        }
        let least = Limits::default().with_time(Duration::from_millis(1)).with_memory_mb(1);
        Machine::new(level.min(Level::Medium), fastrand::u64(..)).take_turn(position, step, &least)
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<GameId, (Arc<StoredGame>, AbortHandle)>> {
        self.turns.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn work(game: &StoredGame, level: Level) -> Work {
    if Mark::BOTH.into_iter().all(|mark| game.live.level(mark).is_some()) {
        Work::SelfPlay
    } else if level <= Level::Medium && game.live.swap2_step().is_none() {
        Work::QuickReply
    } else {
        Work::Reply
    }
}
