//! What each database can commit with no server in front of it.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};

use crate::scratch::Scratch;

const PGBENCH_GAMES: usize = 10_000;

/// Commits a second, of one small row with no index, synced as the server syncs. It calls SQLite
/// directly, with no thread or runtime between.
pub(crate) fn sqlite(folder: &Path, time: Duration) -> anyhow::Result<f64> {
    let connection = rusqlite::Connection::open(folder.join("bare.sqlite"))?;
    connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
         CREATE TABLE counter (commits INTEGER); INSERT INTO counter VALUES (0);",
    )?;
    let mut update = connection.prepare("UPDATE counter SET commits = commits + 1")?;
    let (started, mut commits) = (Instant::now(), 0);
    while started.elapsed() < time {
        commits += update.execute([])?;
    }
    Ok(commits as f64 / started.elapsed().as_secs_f64())
}

/// Transactions a second, each locking and rewriting one game. It is the better of two runs,
/// since pgbench can be slower with many clients than with a few.
pub(crate) async fn pgbench(
    database: &Scratch,
    clients: usize,
    time: Duration,
) -> anyhow::Result<f64> {
    let session = server_statement("session")?;
    let postgres = database.postgres.as_ref().context("this is not PostgreSQL")?;
    database
        .run(&session.replace("\nSET ", &format!("\nALTER DATABASE {} SET ", postgres.name)))
        .await?;
    // pgbench can only make up numbers, so its games have numbers for ids.
    let seed = format!(
        "INSERT INTO games (id, version, phase, listed, x_key, o_key, creator_key, changed_at, state)
         SELECT n, 1, 'playing', listed, x_key, o_key, creator_key, changed_at, state
         FROM generate_series(1, {PGBENCH_GAMES}) AS n, (SELECT * FROM games LIMIT 1) AS model"
    );
    database.run(&seed).await?;
    database.run("VACUUM ANALYZE games").await?;

    let lock = server_statement("lock")?.trim().replace("$1::json", "json_build_array(:id::text)");
    let row = "json_build_array(json_build_object('id', :id::text, 'version', :version::bigint, \
               'changed_at', :version::bigint, 'state', :state::text))";
    let update = server_statement("update")?.trim().replace("$1::json", row);
    let script = database.folder().join("move.pgbench");
    let choose = format!("\\set id random(1, {PGBENCH_GAMES})\n\\set version random(1, 1000000)");
    std::fs::write(&script, format!("{choose}\nBEGIN;\n{lock} \\gset\n{update};\nCOMMIT;\n"))?;

    let run = |clients: usize| {
        let output = Command::new("pgbench")
            .args(["--no-vacuum", "--protocol=prepared", "--jobs=2", "--file"])
            .arg(&script)
            .arg(format!("--client={clients}"))
            .arg(format!("--time={}", (time.as_secs() / 2).max(1)))
            .arg(&postgres.url)
            .output()
            .context("cannot run pgbench")?;
        ensure!(output.status.success(), "pgbench: {}", String::from_utf8_lossy(&output.stderr));
        let report = String::from_utf8_lossy(&output.stdout);
        let rate = report.split("tps = ").nth(1).and_then(|rest| rest.split(' ').next());
        Ok(rate.context("pgbench gave no rate")?.parse::<f64>()?)
    };
    Ok(run(clients)?.max(run(8)?))
}

/// One of the server's own statements. It is read from the checkout at run time, because a package
/// cannot include another package's files.
fn server_statement(name: &str) -> anyhow::Result<String> {
    let path = format!("{}/../../crates/server/sql/{name}.sql", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(&path)
        .with_context(|| format!("cannot read {path}; build this tool in a checkout of noughts"))
}
