//! Writing, copying and removing the rows of tournaments.

use std::time::Duration;

use noughts_api::Timestamp;
use noughts_api::tournament::{Stage, code_of};

use super::{StoredTournament, document, sql};
use crate::storage::connection::{Connection, Fault, Value};
use crate::storage::row::millis;
use crate::storage::sql::Sql;

/// However soon old games are removed, an organiser has this long to start, and to read the table.
const KEPT_AT_LEAST: Duration = Duration::from_secs(7 * 24 * 3600);

/// Deletes those that never began, and finished ones, if they have not changed for so long. Their
/// games can then expire like any others.
pub(in crate::storage) async fn delete_expired(
    connection: &mut Connection,
    ages: [Option<Duration>; 2],
) -> Result<(), Fault> {
    let now = Timestamp::now().unix_millis();
    let before = ages.map(|age| age.map_or(i64::MIN, |age| now - millis(age.max(KEPT_AT_LEAST))));
    connection.execute(sql::DELETE_EXPIRED, &before.map(Value::Number)).await.map(drop)
}

/// Copies each tournament that `writer` lacks.
pub(in crate::storage) async fn copy(
    reader: &mut Connection,
    writer: &mut Connection,
) -> Result<(), Fault> {
    let mut last = String::new();
    while let Some((organiser, json, changed_at)) =
        reader.fetch::<(_, String, _)>(sql::EXPORT_NEXT, &[Value::Text(&last)]).await?.pop()
    {
        let tournament = document::read(organiser, &json)?;
        insert(writer, &tournament, changed_at).await?;
        last = tournament.id.into();
    }
    Ok(())
}

pub(super) async fn insert(
    connection: &mut Connection,
    tournament: &StoredTournament,
    changed_at: i64,
) -> Result<(), Fault> {
    let code = code_of(tournament.id);
    let more = [Value::Text(&code), Value::Text(&tournament.organiser.0)];
    if write(connection, sql::INSERT, tournament, changed_at, &more).await? > 0 {
        let awaited: Vec<_> =
            tournament.awaited_games().map(|game| (game, tournament.id)).collect();
        connection.write_all(sql::AWAIT_GAMES, &awaited).await?;
    }
    Ok(())
}

pub(super) async fn write(
    connection: &mut Connection,
    sql: Sql,
    tournament: &StoredTournament,
    changed_at: i64,
    more: &[Value<'_>],
) -> Result<u64, Fault> {
    let stage = match tournament.state.stage {
        Stage::Open => "open",
        Stage::Finished => "finished",
        _ => "playing",
    };
    let (id, version, json) =
        (tournament.id.as_str(), tournament.version as i64, document::write(tournament)?);
    let values = [
        Value::Text(id),
        Value::Number(version),
        Value::Text(stage),
        Value::Number(changed_at),
        Value::Text(&json),
    ];
    connection.execute(sql, &[&values, more].concat()).await
}
