//! The table of studies. Only its owner changes a study, so a version is all the locking it needs.

use std::time::{Duration, UNIX_EPOCH};

use noughts_api::{GameId, Refusal, Timestamp};
use noughts_pages::{ListedStudy, StudyDraft};

use super::Storage;
use super::connection::{Connection, Fault, Row, Value};
use super::row::millis;
use super::sql::{Sql, both};
use crate::token::Key;

const LIST: Sql = both(
    "SELECT id, title, game, changed_at FROM studies WHERE owner_key = $1
     ORDER BY changed_at DESC, id",
);
const GET: Sql = both("SELECT owner_key, version, document FROM studies WHERE id = $1");
/// Takes an owner, and a study to leave out.
const HOLDINGS: Sql = both(
    "SELECT count(*), CAST(coalesce(sum(bytes), 0) AS bigint) FROM studies
     WHERE owner_key = $1 AND id <> $2",
);
const ADD: Sql = both(
    "INSERT INTO studies (id, owner_key, title, game, version, changed_at, bytes, document)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (id) DO NOTHING",
);
/// Takes the same, and changes only the version before.
const REPLACE: Sql = both(
    "UPDATE studies
     SET title = $3, game = $4, version = $5, changed_at = $6, bytes = $7, document = $8
     WHERE id = $1 AND owner_key = $2 AND version = $5 - 1",
);
const DELETE: Sql = both("DELETE FROM studies WHERE id = $1 AND owner_key = $2");
/// A few at a time, since a study may be large.
const DELETE_EXPIRED: Sql = both(
    "DELETE FROM studies WHERE changed_at < $1
     AND id IN (SELECT id FROM studies WHERE changed_at < $1 LIMIT 20)",
);
/// Takes the id to start above.
const EXPORT: Sql = both(
    "SELECT id, owner_key, title, game, version, changed_at, bytes, document FROM studies
     WHERE id > $1 ORDER BY id LIMIT 1",
);

impl Storage {
    async fn read_studies<T: Row>(
        &self,
        sql: Sql,
        values: &[Value<'_>],
    ) -> Result<Vec<T>, Refusal> {
        self.attempt(async { self.readers.acquire().await?.fetch(sql, values).await }).await
    }

    async fn change_studies(&self, sql: Sql, values: &[Value<'_>]) -> Result<u64, Refusal> {
        self.attempt(async { self.writers.acquire().await?.execute(sql, values).await }).await
    }

    pub(crate) async fn studies(&self, owner: &Key) -> Result<Vec<ListedStudy>, Refusal> {
        let rows = self.read_studies(LIST, &[Value::Text(&owner.0)]).await?;
        let listed = |(id, title, game, changed_at): (String, String, String, i64)| {
            let changed_at = UNIX_EPOCH + Duration::from_millis(changed_at.unsigned_abs());
            Some(ListedStudy { id: id.parse().ok()?, title, game, changed_at: changed_at.into() })
        };
        Ok(rows.into_iter().filter_map(listed).collect())
    }

    /// Its owner, its version and its document.
    pub(crate) async fn study(&self, id: GameId) -> Result<Option<(Key, u64, String)>, Refusal> {
        let row: Option<(_, i64, _)> =
            self.read_studies(GET, &[Value::Text(id.as_str())]).await?.pop();
        Ok(row.map(|(owner, version, document)| (Key(owner), version as u64, document)))
    }

    /// How many studies `owner` has besides `id`, and their bytes.
    pub(crate) async fn other_studies(
        &self,
        owner: &Key,
        id: GameId,
    ) -> Result<(usize, usize), Refusal> {
        let values = [Value::Text(&owner.0), Value::Text(id.as_str())];
        let row: Option<(i64, i64)> = self.read_studies(HOLDINGS, &values).await?.pop();
        Ok(row.map(|(count, bytes)| (count as usize, bytes as usize)).unwrap_or_default())
    }

    /// Stores this `version` of a study, if it is the first or follows the one that is stored.
    pub(crate) async fn write_study(
        &self,
        (id, owner, version): (GameId, &Key, u64),
        draft: &StudyDraft,
        document: &str,
    ) -> Result<bool, Refusal> {
        let numbers = [version as i64, Timestamp::now().unix_millis(), document.len() as i64];
        let values = row([id.as_str(), &owner.0, &draft.title, &draft.game], numbers, document);
        Ok(self.change_studies(if version == 1 { ADD } else { REPLACE }, &values).await? > 0)
    }

    pub(crate) async fn delete_study(&self, id: GameId, owner: &Key) -> Result<bool, Refusal> {
        let values = [Value::Text(id.as_str()), Value::Text(&owner.0)];
        Ok(self.change_studies(DELETE, &values).await? > 0)
    }

    /// Deletes the studies that have not changed for `age`, and returns how many.
    pub(crate) async fn delete_old_studies(&self, age: Duration) -> Result<u64, Refusal> {
        let before = [Value::Number(Timestamp::now().unix_millis() - millis(age))];
        let mut deleted = 0;
        while let some @ 1.. = self.change_studies(DELETE_EXPIRED, &before).await? {
            deleted += some;
        }
        Ok(deleted)
    }
}

/// The values that [`ADD`] and [`REPLACE`] take.
fn row<'a>(texts: [&'a str; 4], numbers: [i64; 3], document: &'a str) -> Vec<Value<'a>> {
    let values = texts.map(Value::Text).into_iter().chain(numbers.map(Value::Number));
    values.chain([Value::Text(document)]).collect()
}

/// Copies every study that `to` lacks. `reading` and `writing` say which side a fault is on.
pub(super) async fn copy<E>(
    (from, reading): (&mut Connection, impl Fn(Fault) -> E),
    (to, writing): (&mut Connection, impl Fn(Fault) -> E),
) -> Result<(), E> {
    type Stored = (String, String, String, String, i64, i64, i64, String);
    let mut last = String::new();
    while let Some((id, owner, title, game, version, changed_at, bytes, document)) =
        from.fetch::<Stored>(EXPORT, &[Value::Text(&last)]).await.map_err(&reading)?.pop()
    {
        let values = row([&id, &owner, &title, &game], [version, changed_at, bytes], &document);
        to.execute(ADD, &values).await.map_err(&writing)?;
        last = id;
    }
    Ok(())
}
