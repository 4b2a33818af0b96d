//! Making the machine's moves.
//!
//! The server that commits a change thinks about the reply. The turn is also marked in the game's
//! row, so if that server dies another takes it over. Two may then think at once, but a move names
//! the version that it answers, so only the first is played.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use noughts_api::{GameId, Seat, State};
use noughts_engine::Machine;
use noughts_rules::Level;
use tokio::task::AbortHandle;

use super::Games;
use crate::storage::Change;

/// Slow enough to watch, and to keep a game of the machine against itself from flooding the disk.
const SELF_PLAY_PAUSE: Duration = Duration::from_millis(100);

/// The turns that this server is working on, each with the version that it answers.
#[derive(Default)]
pub(super) struct Turns(Mutex<HashMap<GameId, (u64, AbortHandle)>>);

impl Turns {
    fn lock(&self) -> MutexGuard<'_, HashMap<GameId, (u64, AbortHandle)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn stop_all(&self) {
        self.lock().drain().for_each(|(_, (_, task))| task.abort());
    }
}

impl Games {
    /// Stops any search that `change` has made useless, and starts the one that it calls for.
    pub(super) fn follow_with_machine(&self, change: Change) {
        let (id, mut turns) = (change.id(), self.0.turns.lock());
        if let (Change::Saved(state), Some((version, _))) = (&change, turns.get(&id))
            && *version >= state.version
        {
            return;
        }
        if let Some((_, task)) = turns.remove(&id) {
            task.abort();
        }
        if let Change::Saved(state) = change
            && let Some(level) = state.machine_to_move()
        {
            let version = state.version;
            let task = tokio::spawn(self.clone().take_turn(*state, level));
            turns.insert(id, (version, task.abort_handle()));
        }
    }

    /// A turn that fails here, for a full queue or a lost database, is claimed again later.
    async fn take_turn(self, state: State, level: Level) {
        let (id, version, position) = (state.id, state.version, state.position());
        let lane = self.0.searches.lane(level);
        let for_nobody =
            [&state.x, &state.o].iter().all(|seat| matches!(seat, Some(Seat::Machine(_))));
        if for_nobody {
            tokio::time::sleep(SELF_PLAY_PAUSE).await;
        }
        let choose =
            move |limits: &_| Machine::new(level, fastrand::u64(..)).choose(&position, limits);
        // One request starts a whole game of the machine against itself, so such games give way:
        // a few hundred of them must not fill the queue that people wait in.
        if !(for_nobody && lane.is_half_full())
            && let Ok(Some(cell)) = lane.run(self.0.machine_time, choose).await
        {
            let play = move |stored: &mut crate::storage::StoredGame| {
                stored.play_for_machine(version, cell)
            };
            let _ = self.0.storage.edit(id, play).await;
        }
        let mut turns = self.0.turns.lock();
        if turns.get(&id).is_some_and(|(current, _)| *current == version) {
            turns.remove(&id);
        }
    }
}
