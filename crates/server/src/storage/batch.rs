//! One transaction that carries many changes: lock the games, edit them in memory in the order
//! asked, write what changed, commit. Of racing edits, each sees the game as the last one left it.

use std::collections::HashMap;

use noughts_api::{GameId, Refusal, Timestamp};
use serde::Serialize;

use super::connection::{Connection, Pool, Value};
use super::row::{self, Columns, Phase, Update, Whole};
use super::sql::{self, Sql};
use super::{Change, Fault, no_such_game};
use crate::games::Table;
use crate::token::Key;

/// Judges a request against the game as it stands. It must not block.
pub(super) type Edit = Box<dyn FnOnce(&mut Table) -> Result<Effect, Refusal> + Send>;

/// What an edit asks to have stored.
pub(crate) enum Effect {
    Nothing,
    Save,
    /// Saves the game and adds another, both or neither.
    SaveAndAdd(Box<Table>),
    Delete,
}

pub(super) enum Write {
    Add(Box<Table>),
    Edit(GameId, Edit),
}

pub(super) struct Committed {
    /// For each write, the game as it left it.
    pub(super) answers: Vec<Result<Table, Refusal>>,
    pub(super) changes: Vec<Change>,
    pub(super) moves: usize,
}

/// A locked game.
struct Slot {
    table: Table,
    /// What the indexes hold for it.
    filed: (Phase, [Option<Key>; 2]),
    changed: bool,
}

#[derive(Default)]
struct Batch {
    slots: HashMap<GameId, Slot>,
    added: Vec<Table>,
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

    let saved = batch.slots.into_values().filter(|slot| slot.changed).map(|slot| slot.table);
    let saved = saved.chain(batch.added).map(|table| Change::Saved(Box::new(table.state)));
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
            let Ok(table) = row::read(columns).inspect_err(|fault| tracing::error!(%fault)) else {
                continue;
            };
            let filed = (Phase::of(&table.state), table.keys.clone());
            batch.slots.insert(table.state.id, Slot { table, filed, changed: false });
        }
        Ok(batch)
    }

    fn apply(&mut self, write: Write) -> Result<Table, Refusal> {
        let (id, edit) = match write {
            Write::Add(table) => {
                self.added.push((*table).clone());
                return Ok(*table);
            }
            Write::Edit(id, edit) => (id, edit),
        };
        let slot = self.slots.get_mut(&id).ok_or_else(no_such_game)?;
        // The edit works on a copy, so a refusal changes nothing however far it got.
        let mut table = slot.table.clone();
        match edit(&mut table)? {
            Effect::Nothing => return Ok(table),
            Effect::Delete => {
                self.slots.remove(&id);
                self.deleted.push(id);
                return Ok(table);
            }
            Effect::Save => {}
            Effect::SaveAndAdd(other) => self.added.push(*other),
        }
        table.state.version += 1;
        self.moves += table.state.moves.len().saturating_sub(slot.table.state.moves.len());
        (slot.table, slot.changed) = (table.clone(), true);
        Ok(table)
    }

    async fn store(&self, connection: &mut Connection) -> Result<(), Fault> {
        let now = Timestamp::now().unix_millis();
        let (mut updated, mut refiled) = (Vec::new(), Vec::new());
        for Slot { table, filed, .. } in self.slots.values().filter(|slot| slot.changed) {
            if filed.0 == Phase::of(&table.state) && filed.1 == table.keys {
                updated.push(Update::new(&table.state, now));
            } else {
                refiled.push(Whole::new(table, now));
            }
        }
        let added: Vec<_> = self.added.iter().map(|table| Whole::new(table, now)).collect();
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
