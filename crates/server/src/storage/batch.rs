//! One transaction that carries many changes: lock the games, edit them in memory in the order
//! asked, write what changed, commit. Of racing edits, each sees the game as the last one left it.

use std::collections::HashMap;

use noughts_api::{GameId, Refusal, Timestamp};
use serde::Serialize;

use super::connection::{Connection, Pool, Value};
use super::row::{self, Columns, Phase, Update, Whole};
use super::sql::{self, Sql};
use super::stored_game::StoredGame;
use super::{Change, Fault, no_such_game};
use crate::token::Key;

/// Judges a request against the game as it stands. It must not block.
pub(super) type Edit = Box<dyn FnOnce(&mut StoredGame) -> Result<Effect, Refusal> + Send>;

/// What an edit asks to have stored.
pub(crate) enum Effect {
    Nothing,
    Save,
    /// Saves the game and adds another, both or neither.
    SaveAndAdd(Box<StoredGame>),
    Delete,
}

pub(super) enum Write {
    Add(Box<StoredGame>),
    Edit(GameId, Edit),
}

pub(super) struct Committed {
    /// For each write, the game as it left it.
    pub(super) answers: Vec<Result<StoredGame, Refusal>>,
    pub(super) changes: Vec<Change>,
    pub(super) moves: usize,
}

/// A locked game.
struct Slot {
    stored: StoredGame,
    /// What the indexes hold for it.
    filed: (Phase, [Option<Key>; 2]),
    changed: bool,
}

#[derive(Default)]
struct Batch {
    slots: HashMap<GameId, Slot>,
    added: Vec<StoredGame>,
    deleted: Vec<GameId>,
    moves: usize,
}

pub(super) async fn commit(pool: &Pool, writes: Vec<Write>) -> Result<Committed, Fault> {
    let mut connection = pool.acquire().await?;
    connection.begin(sql::BEGIN_WRITING).await?;
    let ids = writes.iter().filter_map(|write| match write {
        Write::Add(_) => None,
        Write::Edit(id, _) => Some(*id),
    });
    let mut batch = Batch::lock(&mut connection, &ids.collect::<Vec<_>>()).await?;
    let answers = writes.into_iter().map(|write| batch.apply(write)).collect();
    batch.store(&mut connection).await?;
    connection.commit().await?;

    let saved = batch.slots.into_values().filter(|slot| slot.changed).map(|slot| slot.stored);
    let saved = saved.chain(batch.added).map(|stored| Change::Saved(Box::new(stored.state)));
    let changes = saved.chain(batch.deleted.into_iter().map(Change::Deleted)).collect();
    Ok(Committed { answers, changes, moves: batch.moves })
}

impl Batch {
    async fn lock(connection: &mut Connection, ids: &[GameId]) -> Result<Batch, Fault> {
        let mut batch = Batch::default();
        if ids.is_empty() {
            return Ok(batch);
        }
        let ids = serde_json::to_string(ids)?;
        for columns in connection.fetch::<Columns>(sql::LOCK, &[Value::Text(&ids)]).await? {
            // One damaged row must not fail the other games of its batch.
            let Ok(stored) = row::read(columns).inspect_err(|fault| tracing::error!(%fault)) else {
                continue;
            };
            let filed = (Phase::of(&stored.state), stored.keys.clone());
            batch.slots.insert(stored.state.id, Slot { stored, filed, changed: false });
        }
        Ok(batch)
    }

    fn apply(&mut self, write: Write) -> Result<StoredGame, Refusal> {
        let (id, edit) = match write {
            Write::Add(stored) => {
                self.added.push((*stored).clone());
                return Ok(*stored);
            }
            Write::Edit(id, edit) => (id, edit),
        };
        let slot = self.slots.get_mut(&id).ok_or_else(no_such_game)?;
        // The edit works on a copy, so a refusal changes nothing however far it got.
        let mut stored = slot.stored.clone();
        match edit(&mut stored)? {
            Effect::Nothing => return Ok(stored),
            Effect::Delete => {
                self.slots.remove(&id);
                self.deleted.push(id);
                return Ok(stored);
            }
            Effect::Save => {}
            Effect::SaveAndAdd(other) => self.added.push(*other),
        }
        stored.state.version += 1;
        self.moves += stored.state.moves.len().saturating_sub(slot.stored.state.moves.len());
        (slot.stored, slot.changed) = (stored.clone(), true);
        Ok(stored)
    }

    async fn store(&self, connection: &mut Connection) -> Result<(), Fault> {
        let now = Timestamp::now().unix_millis();
        let (mut updated, mut refiled) = (Vec::new(), Vec::new());
        for Slot { stored, filed, .. } in self.slots.values().filter(|slot| slot.changed) {
            if filed.0 == Phase::of(&stored.state) && filed.1 == stored.keys {
                updated.push(Update::new(&stored.state, now));
            } else {
                refiled.push(Whole::new(stored, now));
            }
        }
        let added: Vec<_> = self.added.iter().map(|stored| Whole::new(stored, now)).collect();
        write_all(connection, sql::UPDATE, &updated).await?;
        write_all(connection, sql::REFILE, &refiled).await?;
        write_all(connection, sql::INSERT, &added).await?;
        write_all(connection, sql::DELETE, &self.deleted).await.map(drop)
    }
}

/// Runs `sql` on `rows`, if there are any, and returns how many it changed.
pub(super) async fn write_all(
    connection: &mut Connection,
    sql: Sql,
    rows: &[impl Serialize],
) -> Result<u64, Fault> {
    if rows.is_empty() {
        return Ok(0);
    }
    connection.execute(sql, &[Value::Text(&serde_json::to_string(rows)?)]).await
}
