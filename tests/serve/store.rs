//! A new, empty database for one test.

use std::path::PathBuf;

use sqlx::{AssertSqlSafe, Connection, PgConnection, Row, SqliteConnection};
use tempfile::TempDir;

pub(crate) struct Store {
    /// What `--database` takes.
    pub(crate) address: String,
    folder: TempDir,
}

impl Store {
    pub(crate) fn sqlite() -> Store {
        let folder = tempfile::tempdir().unwrap();
        Store { address: folder.path().join("games.sqlite").display().to_string(), folder }
    }

    pub(crate) fn postgres() -> Store {
        Store::in_cluster(
            &std::env::var("NOUGHTS_TEST_POSTGRES").expect("use scripts/with-postgres"),
        )
    }

    pub(crate) fn in_cluster(url: &str) -> Store {
        let name = format!("test_{}", fastrand::u64(..));
        let mut store = Store { address: url.to_owned(), ..Store::sqlite() };
        store.sql(&format!("CREATE DATABASE {name}"));
        store.address = format!("{}/{name}", url.rsplit_once('/').unwrap().0);
        store
    }

    /// A path in a folder that lasts as long as the store.
    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Runs statements, and returns the first column of their rows where that is text.
    pub(crate) fn sql(&self, statements: &str) -> Vec<String> {
        let query = sqlx::raw_sql(AssertSqlSafe(statements));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        runtime.block_on(async {
            if self.address.starts_with("postgres:") {
                let mut connection = PgConnection::connect(&self.address).await.unwrap();
                let rows = query.fetch_all(&mut connection).await.unwrap();
                rows.iter().filter_map(|row| row.try_get(0).ok()).collect()
            } else {
                let mut connection = SqliteConnection::connect(&self.address).await.unwrap();
                let rows = query.fetch_all(&mut connection).await.unwrap();
                connection.close().await.unwrap();
                rows.iter().filter_map(|row| row.try_get(0).ok()).collect()
            }
        })
    }
}
