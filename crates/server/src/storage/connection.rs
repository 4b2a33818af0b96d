//! One pool or the other, behind one way to run a statement.

use std::time::Duration;

use serde::Serialize;
use sqlx::pool::PoolConnection;
use sqlx::postgres::PgRow;
use sqlx::sqlite::SqliteRow;
use sqlx::{Arguments, FromRow, PgPool, Postgres, Sqlite, SqlitePool};
use tokio::sync::watch;

use super::sql::{self, Sql};

/// How long PostgreSQL may stay silent before it is taken to be gone. SQLite has no deadline:
/// giving up on a slow disk would only leave it unknown whether a move was kept.
pub(super) const POSTGRES_DEADLINE: Duration = Duration::from_secs(3);

/// Why the database did not do what was asked. This is for the log, and never for a client.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("the database cannot be reached")]
    Away,
    #[error("the database did not answer in time")]
    Silent,
    #[error("{0}")]
    Sql(#[from] sqlx::Error),
    #[error("a stored game cannot be read or written: {0}")]
    Json(#[from] serde_json::Error),
    #[error("a stored game has an illegal move: {0}")]
    Illegal(#[from] noughts_rules::MoveError),
}

#[derive(Clone)]
pub(super) enum Pool {
    Sqlite(SqlitePool),
    /// With whether the database is known to be away, so that nothing waits for it.
    Postgres(PgPool, watch::Sender<bool>),
}

impl Pool {
    pub(super) async fn acquire(&self) -> Result<Connection, Fault> {
        let open = match self {
            Pool::Sqlite(pool) => Open::Sqlite(pool.acquire().await?),
            Pool::Postgres(pool, away) => {
                let mut away = away.subscribe();
                tokio::select! {
                    biased;
                    _ = away.wait_for(|&away| away) => return Err(Fault::Away),
                    connection = pool.acquire() => Open::Postgres(connection?),
                }
            }
        };
        Ok(Connection { open: Some(open), reusable: true })
    }

    pub(super) async fn close(&self) {
        match self {
            Pool::Sqlite(pool) => pool.close().await,
            Pool::Postgres(pool, _) => {
                let _ = tokio::time::timeout(POSTGRES_DEADLINE, pool.close()).await;
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Value<'a> {
    Number(i64),
    Text(&'a str),
}

/// What either database's rows can be read as.
pub(super) trait Row:
    for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> + Send + Unpin
{
}

impl<T: for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> + Send + Unpin> Row for T {}

pub(super) struct Connection {
    /// `None` only while it is dropped.
    open: Option<Open>,
    reusable: bool,
}

enum Open {
    Sqlite(PoolConnection<Sqlite>),
    Postgres(PoolConnection<Postgres>),
}

macro_rules! arguments {
    ($database:ty, $values:expr) => {{
        let mut arguments = <$database as sqlx::Database>::Arguments::default();
        for value in $values {
            match *value {
                Value::Number(number) => arguments.add(number),
                Value::Text(text) => arguments.add(text),
            }
            .map_err(sqlx::Error::Encode)?;
        }
        arguments
    }};
}

impl Connection {
    /// Starts a transaction. Unless [`Connection::commit`] ends it, the connection is closed and
    /// not reused, which rolls back whatever state an error left it in.
    pub(super) async fn begin(&mut self, sql: Sql) -> Result<(), Fault> {
        self.reusable = false;
        self.execute(sql, &[]).await.map(drop)
    }

    pub(super) async fn commit(mut self) -> Result<(), Fault> {
        self.execute(sql::COMMIT, &[]).await?;
        self.reusable = true;
        Ok(())
    }

    pub(super) async fn roll_back(&mut self) -> Result<(), Fault> {
        self.execute(sql::ROLL_BACK, &[]).await?;
        self.reusable = true;
        Ok(())
    }

    /// Runs `sql` on `rows`, if there are any, and returns how many it changed.
    pub(super) async fn write_all(
        &mut self,
        sql: Sql,
        rows: &[impl Serialize],
    ) -> Result<u64, Fault> {
        if rows.is_empty() {
            return Ok(0);
        }
        self.execute(sql, &[Value::Text(&serde_json::to_string(rows)?)]).await
    }

    /// Returns the number of rows that changed.
    pub(super) async fn execute(&mut self, sql: Sql, values: &[Value<'_>]) -> Result<u64, Fault> {
        match self.open.as_mut().ok_or(Fault::Away)? {
            Open::Sqlite(connection) => {
                let query = sqlx::query_with(sql.sqlite, arguments!(Sqlite, values));
                Ok(query.execute(&mut **connection).await?.rows_affected())
            }
            Open::Postgres(connection) => {
                let query = sqlx::query_with(sql.postgres, arguments!(Postgres, values));
                let done = in_time(query.execute(&mut **connection), &mut self.reusable).await?;
                Ok(done.rows_affected())
            }
        }
    }

    pub(super) async fn fetch_one<T: Row>(
        &mut self,
        sql: Sql,
        values: &[Value<'_>],
    ) -> Result<T, Fault> {
        Ok(self.fetch(sql, values).await?.pop().ok_or(sqlx::Error::RowNotFound)?)
    }

    pub(super) async fn fetch<T: Row>(
        &mut self,
        sql: Sql,
        values: &[Value<'_>],
    ) -> Result<Vec<T>, Fault> {
        match self.open.as_mut().ok_or(Fault::Away)? {
            Open::Sqlite(connection) => {
                let query = sqlx::query_as_with(sql.sqlite, arguments!(Sqlite, values));
                Ok(query.fetch_all(&mut **connection).await?)
            }
            Open::Postgres(connection) => {
                let query = sqlx::query_as_with(sql.postgres, arguments!(Postgres, values));
                in_time(query.fetch_all(&mut **connection), &mut self.reusable).await
            }
        }
    }
}

async fn in_time<T>(
    statement: impl Future<Output = sqlx::Result<T>>,
    reusable: &mut bool,
) -> Result<T, Fault> {
    let answer = tokio::time::timeout(POSTGRES_DEADLINE, statement).await;
    *reusable &= answer.is_ok();
    Ok(answer.map_err(|_| Fault::Silent)??)
}

impl Drop for Connection {
    fn drop(&mut self) {
        match self.open.take().filter(|_| !self.reusable) {
            Some(Open::Sqlite(connection)) => drop(connection.detach()),
            Some(Open::Postgres(connection)) => drop(connection.detach()),
            None => {}
        }
    }
}
