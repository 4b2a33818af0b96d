//! A new, empty database for one test.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use sqlx::{AssertSqlSafe, Connection, PgConnection, Row, SqliteConnection};
use tempfile::TempDir;

use crate::process::Process;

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
                let url = format!("{}?mode=rwc", self.address);
                let mut connection = SqliteConnection::connect(&url).await.unwrap();
                let rows = query.fetch_all(&mut connection).await.unwrap();
                connection.close().await.unwrap();
                rows.iter().filter_map(|row| row.try_get(0).ok()).collect()
            }
        })
    }
}

/// A cluster that one test may crash or set up anew.
pub(crate) struct OwnCluster {
    pub(crate) url: String,
    control: String,
    script: Process,
}

impl OwnCluster {
    pub(crate) fn start() -> OwnCluster {
        let hold = r#"echo "$NOUGHTS_TEST_POSTGRES $NOUGHTS_TEST_POSTGRES_CONTROL"; cat"#;
        let mut command =
            Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/with-postgres"));
        command.args(["sh", "-c", hold]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let (mut script, mut line) = (Process(command.spawn().unwrap()), String::new());
        BufReader::new(script.0.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let (url, control) = line.trim().split_once(' ').expect("the cluster starts");
        OwnCluster { url: url.into(), control: control.into(), script }
    }

    pub(crate) fn control(&self, action: &str) {
        assert!(Command::new(&self.control).arg(action).status().unwrap().success());
    }
}

impl Drop for OwnCluster {
    /// Waiting closes the script's input, and it then removes the cluster.
    fn drop(&mut self) {
        let _ = self.script.0.wait();
    }
}
