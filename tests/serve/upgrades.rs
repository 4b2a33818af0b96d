//! Migrations, and databases from other versions.

use std::{fs, thread};

use serde_json::{Value, json};

use crate::client::{Game, text};
use crate::process::{Server, serve};
use crate::store::Store;

/// The fixtures hold three games in which this token plays X: from the newest, one in which the
/// machine is to move, one in progress against a friend, and one that X has won.
const FIXTURE_TOKEN: &str = "00000000000000000000000000000ada";

on_both_databases![servers_may_start_together, a_database_from_a_newer_version_is_refused];

fn servers_may_start_together(store: &Store) {
    let servers = thread::scope(|scope| {
        [(); 4]
            .map(|()| scope.spawn(|| Server::start(store, &[])))
            .map(|start| start.join().unwrap())
    });
    let game = servers[0].pair("classic");
    for (ply, server) in servers.iter().enumerate() {
        server.play(&game, ply, &(ply + 1).to_string()).ok();
    }
}

fn a_database_from_a_newer_version_is_refused(store: &Store) {
    drop(Server::start(store, &[]));
    store.sql(
        "INSERT INTO noughts_migrations (version, description, success, checksum, execution_time)
         SELECT 1000, description, success, checksum, execution_time FROM noughts_migrations LIMIT 1",
    );
    let output = serve(store, &[]).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("newer version of noughts; upgrade"));
}

fn check_fixture(store: &Store) {
    let server = Server::start(store, &[]);
    let yours = server.call("GET /api/games?filter=yours", FIXTURE_TOKEN, Value::Null).ok();
    let [against_machine, against_friend, won] = [0, 1, 2].map(|index| Game {
        id: text(&yours["games"][index]["id"]),
        x: FIXTURE_TOKEN.into(),
        o: String::new(),
    });
    assert_eq!(server.state(&won)["winning_lines"], json!([["a1", "b1", "c1"]]));
    let state = server.play_all(&against_friend, "g1");
    assert_eq!((&state["o"]["name"], &state["moves"]), (&json!("Zoë"), &json!(["d4", "a1", "g1"])));
    assert_eq!(server.state_at(&against_machine, 2)["moves"], json!(["b2", "a1"]));
}

#[test]
fn the_first_sqlite_format_opens() {
    let store = Store::sqlite();
    fs::write(&store.address, include_bytes!("fixtures/version-1.sqlite")).unwrap();
    check_fixture(&store);
}

#[test]
#[ignore = "needs scripts/with-postgres"]
fn the_first_postgres_format_opens() {
    let store = Store::postgres();
    store.sql(include_str!("fixtures/version-1.postgres.sql"));
    check_fixture(&store);
}

#[test]
fn a_file_that_is_no_database_is_refused_and_left_alone() {
    let (store, letter) = (Store::sqlite(), "Dear Ada,\n".repeat(100));
    fs::write(&store.address, &letter).unwrap();
    let output = serve(&store, &[]).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("not a database"));
    assert_eq!(fs::read_to_string(&store.address).unwrap(), letter);
}
