//! Starting up, logs, metrics, backups and copies.

use std::process::Output;

use serde_json::{Value, json};

use crate::client::ply;
use crate::crowd::Crowd;
use crate::faults::UNLIMITED;
use crate::process::{PROGRAM, Server, eventually, isolated, noughts, serve};
use crate::store::Store;

on_both_databases![only_games_past_their_age_are_removed, the_log_is_json_and_holds_no_secret];

#[track_caller]
pub(crate) fn assert_fails(output: Output, status: i32, cause: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(status) && message.contains(cause), "{message}");
    assert!(!message.contains("hunter2"), "{message}");
}

fn only_games_past_their_age_are_removed(store: &Store) {
    let first = Server::start(store, &[]);
    let (abandoned, finished) = (first.pair("classic"), first.pair("1,1,1"));
    first.play_all(&finished, "1");
    store.sql("UPDATE games SET changed_at = changed_at - 2 * 86400000");
    let (fresh, mut socket) = (first.pair("classic"), first.watch(&abandoned));

    let second = Server::start(store, &["--remove-abandoned", "1d"]);
    assert_eq!(socket.close_code(), 4404);
    let statuses = || [&abandoned, &finished, &fresh].map(|game| second.get(&game.path("")).status);
    assert_eq!(statuses(), [404, 200, 200]);

    first.act(&fresh, "resign", &fresh.x, Value::Null).ok();
    let _third = Server::start(store, &["--remove-finished", "1d"]);
    eventually("the old game to go", || (statuses() == [404, 404, 200]).then_some(()));
}

fn the_log_is_json_and_holds_no_secret(store: &Store) {
    let server = Server::spawn(serve(store, &[]).env("RUST_LOG", "trace"));
    let game = server.pair("classic");
    server.watch(&game).next();
    server.play_all(&game, "5");
    let log = server.log();
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(
        lines.iter().any(|line| line["route"] == "/api/games/{id}/moves" && line["status"] == 200)
    );

    let password =
        store.address.strip_prefix("postgres://").and_then(|url| url.split([':', '@']).nth(1));
    let everything = log + &server.get("/metrics").text + &server.rest_of_output();
    for secret in [&game.x, &game.o, &game.id].map(String::as_str).into_iter().chain(password) {
        assert!(!everything.contains(secret), "{everything}");
    }
}

#[test]
fn with_no_set_up_games_are_kept_in_the_data_folder() {
    let store = Store::sqlite();
    let mut command = isolated(PROGRAM, &store);
    command
        .args(["serve", "--listen", "localhost:0"])
        .env("NOUGHTS_DATA_DIR", store.path("new/földer"));
    let game = Server::spawn(&mut command).pair("classic");
    assert!(store.path("new/földer/games.sqlite").exists());
    Server::spawn(&mut command).play_all(&game, "5");
}

#[test]
fn an_address_for_other_devices_is_shown_with_a_qr_code() {
    let store = Store::sqlite();
    let welcome = |flags| {
        let server = Server::start(&store, flags);
        server.get("/healthz").ok();
        server.rest_of_output()
    };
    let shared = welcome(&["--public-url", "https://games.example.org"]);
    assert!(
        shared.contains("open https://games.example.org") && shared.contains("█ ▄▄▄▄▄ █"),
        "{shared}"
    );
    assert!(welcome(&[]).contains("--listen 0.0.0.0:"));
}

#[test]
fn a_server_that_cannot_start_says_why() {
    let store = Store::sqlite();
    let running = Server::start(&store, &[]);
    let taken = running.address.to_string();
    assert_fails(
        noughts(&store, &["serve", "--listen", &taken]),
        1,
        "another address with --listen",
    );
    assert_fails(noughts(&store, &["serve", "--listen", "here"]), 2, "127.0.0.1:3000");
    assert_fails(
        noughts(&store, &["serve", "--database", "mysql://a:hunter2@b/c"]),
        2,
        "postgres://",
    );
    assert_fails(serve(&store, &["--public-url", "example.org"]).output().unwrap(), 2, "https://");
    assert_fails(serve(&store, &["--remove-abandoned", "0d"]).output().unwrap(), 2, "least");

    let mut no_postgres = isolated(PROGRAM, &store);
    let url =
        format!("postgres://ada:hunter2@{}/games?host={}", taken, store.path("none").display());
    no_postgres.args(["serve", "--listen", "127.0.0.1:0"]).env("DATABASE_URL", url);
    assert_fails(no_postgres.output().unwrap(), 1, "cannot use postgres://ada@");
}

#[test]
fn the_metrics_count_requests_moves_and_sockets() {
    let store = Store::sqlite();
    let server = Server::start(&store, &[]);
    let game = server.pair("classic");
    let _socket = server.watch(&game);
    server.play_all(&game, "5 1");
    server.play(&game, 2, "5");
    for (name, value) in [
        (r#"noughts_requests_total{route="/api/games/{id}/moves",status="409"}"#, 1.0),
        (r#"noughts_request_seconds_count{route="/api/games/{id}/moves"}"#, 3.0),
        ("noughts_moves_total", 2.0),
        ("noughts_sockets", 1.0),
        ("noughts_database_up", 1.0),
    ] {
        assert_eq!(server.metric(name), value, "{name}");
    }
}

#[test]
fn a_backup_taken_in_mid_play_has_every_move_made_before_it() {
    let (store, backup) = (Store::sqlite(), Store::sqlite());
    let server = Server::start(&store, UNLIMITED);
    let crowd = Crowd::start(&[&server]);
    let before: Vec<_> =
        crowd.games.iter().map(|game| (game.clone(), server.state(game))).collect();
    let output = noughts(&store, &["database", "backup", &backup.address]);
    assert!(output.stdout.starts_with(b"Saved 6 games"), "{output:?}");
    crowd.finish(&server);

    assert_eq!(backup.sql("PRAGMA integrity_check"), ["ok"]);
    assert_fails(noughts(&store, &["database", "backup", &backup.address]), 2, "name a new file");
    assert_fails(noughts(&store, &["database", "copy", "localhost/games"]), 2, "postgres://");
    let restored = Server::start(&backup, &[]);
    for (game, before) in before {
        let saved = restored.state(&game);
        assert!(ply(&saved) >= ply(&before));
        restored.play(&game, ply(&saved), "z26").ok();
    }
}

#[test]
fn a_missing_database_is_not_made_by_copying_it() {
    let (store, target) = (Store::sqlite(), Store::sqlite());
    for action in ["backup", "copy"] {
        assert_fails(
            noughts(&store, &["database", action, &target.address]),
            2,
            "there is no database",
        );
    }
    assert!(!store.path("games.sqlite").exists() && !target.path("games.sqlite").exists());
}

#[test]
#[ignore = "needs scripts/with-postgres"]
fn games_copied_into_postgres_go_on_there() {
    let (file, cluster) = (Store::sqlite(), Store::postgres());
    let old = Server::start(&file, UNLIMITED);
    let game = old.pair("classic");
    old.play_all(&game, "5");
    for _ in 0..510 {
        old.create(json!({"x": {"name": "Zoë \"\\"}, "o": null}));
    }
    let copy =
        || noughts(&cluster, &["database", "copy", "--from", &file.address, &cluster.address]);
    assert!(copy().stdout.starts_with(b"Copied 511 games"));

    let new = Server::start(&cluster, &[]);
    assert_eq!(new.get("/api/games?limit=100").ok(), old.get("/api/games?limit=100").ok());
    let played = new.play_all(&game, "1");
    assert!(copy().stdout.ends_with(b"511 already there\n"));
    assert_eq!(new.state(&game), played);
}
