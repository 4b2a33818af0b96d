use std::path::Path;

use sqlx::{AssertSqlSafe, Connection, PgConnection};
use tempfile::TempDir;

use crate::Setup;

/// A new, empty database. SQLite's is in the temporary folder, so `TMPDIR` chooses the disk.
pub(crate) struct Scratch {
    folder: TempDir,
    pub(crate) postgres: Option<Postgres>,
}

pub(crate) struct Postgres {
    pub(crate) name: String,
    pub(crate) url: String,
}

impl Scratch {
    /// A PostgreSQL database is left behind, for the cluster is a throwaway one.
    pub(crate) async fn new(setup: &Setup) -> anyhow::Result<Scratch> {
        let mut postgres = None;
        if let Some(cluster) = &setup.postgres {
            let name = format!("load_{}", fastrand::u64(..));
            let create = AssertSqlSafe(format!("CREATE DATABASE {name}"));
            sqlx::raw_sql(create).execute(&mut PgConnection::connect(cluster).await?).await?;
            let separator = if cluster.contains('?') { '&' } else { '?' };
            postgres = Some(Postgres { url: format!("{cluster}{separator}dbname={name}"), name });
        }
        Ok(Scratch { folder: tempfile::tempdir()?, postgres })
    }

    pub(crate) fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub(crate) fn address(&self) -> String {
        match &self.postgres {
            Some(postgres) => postgres.url.clone(),
            None => self.folder().join("games.sqlite").display().to_string(),
        }
    }

    /// Runs statements that return nothing.
    pub(crate) async fn run(&self, sql: &str) -> anyhow::Result<()> {
        if let Some(postgres) = &self.postgres {
            let mut connection = PgConnection::connect(&postgres.url).await?;
            sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut connection).await?;
        } else {
            rusqlite::Connection::open(self.address())?.execute_batch(sql)?;
        }
        Ok(())
    }

    /// Runs a query for one column of text.
    pub(crate) async fn texts(&self, sql: &'static str) -> anyhow::Result<Vec<String>> {
        if let Some(postgres) = &self.postgres {
            let mut connection = PgConnection::connect(&postgres.url).await?;
            return Ok(sqlx::query_scalar(sql).fetch_all(&mut connection).await?);
        }
        let connection = rusqlite::Connection::open(self.address())?;
        Ok(connection.prepare(sql)?.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
    }
}
