//! Connecting, and bringing the tables up to date.

use std::path::Path;
use std::time::Duration;

use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, Connection, PgConnection, SqlSafeStr, SqliteConnection};
use tokio::sync::watch;
use tokio::time::{Instant, sleep, timeout};

use super::connection::{POSTGRES_DEADLINE, Pool};
use super::sql;
use crate::database::Location;
use crate::{Database, Error};

/// Each step is checksummed once it has run. Add to these lists, and never edit a file in them.
const SQLITE_STEPS: &[&str] = &[
    include_str!("../../migrations/sqlite/1_games.sql"),
    include_str!("../../migrations/sqlite/2_clocks.sql"),
    include_str!("../../migrations/sqlite/3_players.sql"),
    include_str!("../../migrations/sqlite/4_tournaments.sql"),
    include_str!("../../migrations/sqlite/5_studies.sql"),
];
const POSTGRES_STEPS: &[&str] = &[
    include_str!("../../migrations/postgres/1_games.sql"),
    include_str!("../../migrations/postgres/2_clocks.sql"),
    include_str!("../../migrations/postgres/3_players.sql"),
    include_str!("../../migrations/postgres/4_tournaments.sql"),
    include_str!("../../migrations/postgres/5_studies.sql"),
];
const MIGRATIONS_TABLE: &str = "noughts_migrations";

const SQLITE_READERS: u32 = 4;
const POSTGRES_READERS: u32 = 6;
/// Batches in flight to PostgreSQL at once, so that one waiting for a lock does not stall all.
const POSTGRES_WRITERS: u32 = 2;
const START_DEADLINE: Duration = Duration::from_secs(10);

/// Readers and writers have separate pools, so that a flood of reads cannot hold up a move.
pub(super) struct Pools {
    pub(super) readers: Pool,
    pub(super) writers: Pool,
    /// How many batches may be written at once.
    pub(super) lanes: usize,
}

pub(super) async fn open(database: &Database) -> Result<Pools, Error> {
    if database.may_be_foreign && is_foreign(database).await.map_err(|it| database.failure(it))? {
        return Err(database.foreign());
    }
    let pools = match &database.location {
        Location::Sqlite(path) => {
            if let Some(folder) = path.parent() {
                std::fs::create_dir_all(folder).map_err(|cause| database.failure(cause))?;
            }
            open_sqlite(path).await
        }
        Location::Postgres(options) => open_postgres(options).await,
    };
    pools.map_err(|cause| match cause {
        MigrateError::VersionMissing(_) => Error::NewerDatabase(database.to_string()),
        MigrateError::Execute(cause) => database.failure(cause),
        cause => database.failure(cause),
    })
}

/// Whether it has tables, and none of ours. Nothing is written to find that out.
async fn is_foreign(database: &Database) -> sqlx::Result<bool> {
    let tables: Vec<String> = match &database.location {
        Location::Sqlite(path) if !path.exists() => Vec::new(),
        Location::Sqlite(path) => {
            let mut connection = connect_when_free(&sqlite_options(path)).await?;
            let tables = sqlx::query_scalar(sql::TABLES.sqlite).fetch_all(&mut connection).await?;
            connection.close().await?;
            tables
        }
        Location::Postgres(options) => {
            let mut connection = connect_in_time(&postgres_options(options)).await?;
            sqlx::query_scalar(sql::TABLES.postgres).fetch_all(&mut connection).await?
        }
    };
    Ok(!tables.is_empty() && !tables.iter().any(|name| name == MIGRATIONS_TABLE))
}

fn migrator(steps: &[&'static str]) -> Migrator {
    let step = |(version, sql): (i64, &&'static str)| {
        Migration::new(version, "games".into(), MigrationType::Simple, sql.into_sql_str(), false)
    };
    let mut migrator = Migrator::with_migrations((1..).zip(steps).map(step).collect());
    migrator.dangerous_set_table_name(MIGRATIONS_TABLE);
    migrator
}

pub(super) fn sqlite_options(path: &Path) -> SqliteConnectOptions {
    SqliteConnectOptions::new()
        .filename(path)
        .synchronous(SqliteSynchronous::Full)
        // On macOS a plain sync leaves the data in the drive's cache.
        .pragma("fullfsync", "ON")
        // A full disk must not stop reads that need to sort.
        .pragma("temp_store", "MEMORY")
        .busy_timeout(Duration::from_secs(2))
        .row_buffer_size(1024)
        .disable_statement_logging()
}

async fn open_sqlite(path: &Path) -> Result<Pools, MigrateError> {
    let options = sqlite_options(path);
    let first = options.clone().create_if_missing(true).journal_mode(SqliteJournalMode::Wal);
    let mut connection = connect_when_free(&first.busy_timeout(START_DEADLINE)).await?;
    // The write lock keeps out any other server that starts at the same moment.
    let mut transaction = connection.begin_with(sql::BEGIN_WRITING.sqlite).await?;
    migrator(SQLITE_STEPS).run_direct(None, &mut *transaction, false).await?;
    transaction.commit().await?;

    // Connections stay open, since a full disk has no room to set the log up again.
    let pool = |size, options| {
        let pool = SqlitePoolOptions::new().max_connections(size).test_before_acquire(false);
        pool.idle_timeout(None).max_lifetime(None).connect_with(options)
    };
    let writing = options.clone().pragma("cache_size", "-16384");
    let writers = Pool::Sqlite(pool(1, writing).await?);
    let readers = Pool::Sqlite(pool(SQLITE_READERS, options.pragma("query_only", "ON")).await?);
    connection.close().await?;
    Ok(Pools { readers, writers, lanes: 1 })
}

/// The switch to write-ahead logging fails at once, and does not wait, if the file is in use.
async fn connect_when_free(options: &SqliteConnectOptions) -> sqlx::Result<SqliteConnection> {
    const BUSY: &str = "5";
    let deadline = Instant::now() + START_DEADLINE;
    loop {
        match options.connect().await {
            Err(sqlx::Error::Database(cause))
                if cause.code().as_deref() == Some(BUSY) && Instant::now() < deadline =>
            {
                sleep(Duration::from_millis(20)).await;
            }
            connected => return connected,
        }
    }
}

fn postgres_options(options: &PgConnectOptions) -> PgConnectOptions {
    // PgBouncer refuses a connection that sets `extra_float_digits`, as sqlx would.
    options.clone().application_name("noughts").extra_float_digits(None).disable_statement_logging()
}

async fn connect_in_time(options: &PgConnectOptions) -> sqlx::Result<PgConnection> {
    let silent = |_| sqlx::Error::Io(std::io::ErrorKind::TimedOut.into());
    timeout(START_DEADLINE, options.connect()).await.map_err(silent)?
}

async fn open_postgres(options: &PgConnectOptions) -> Result<Pools, MigrateError> {
    let options = postgres_options(options);
    let mut connection = connect_in_time(&options).await?;
    // The migrator takes an advisory lock, so of servers that start together one does the work.
    migrator(POSTGRES_STEPS).run_direct(None, &mut connection, false).await?;
    connection.close().await?;

    let away = watch::Sender::new(false);
    let pool = |size| {
        let pool = PgPoolOptions::new().max_connections(size).acquire_timeout(POSTGRES_DEADLINE);
        let pool = pool.after_connect(|connection, _| {
            Box::pin(async {
                sqlx::raw_sql(sql::POSTGRES_SESSION).execute(connection).await.map(drop)
            })
        });
        Pool::Postgres(pool.connect_lazy_with(options.clone()), away.clone())
    };
    // The spare writer is for notices and upkeep.
    let (readers, writers) = (pool(POSTGRES_READERS), pool(POSTGRES_WRITERS + 1));
    Ok(Pools { readers, writers, lanes: POSTGRES_WRITERS as usize })
}
