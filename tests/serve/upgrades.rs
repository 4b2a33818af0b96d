//! Migrations, and databases from other versions.

use std::{fs, thread};

use serde_json::{Value, json};

use crate::client::{Game, TOKEN, text};
use crate::process::{Server, noughts, serve};
use crate::store::Store;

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

/// Adds more games in the first format, and returns the state of each as that version sent it.
fn released_states(store: &Store) -> Vec<Value> {
    store.sql(include_str!("fixtures/version-1.series.sql"));
    let states = store.sql("SELECT state FROM games WHERE machine_due IS NULL ORDER BY seq");
    states.iter().map(|state| serde_json::from_str(state).unwrap()).collect()
}

fn released_sqlite() -> Store {
    let store = Store::sqlite();
    fs::write(&store.address, include_bytes!("fixtures/version-1.sqlite")).unwrap();
    store
}

/// The fixtures hold three games in which the token plays X: from the newest, one in which the
/// machine is to move, one in progress against a friend, and one that X has won.
fn check_fixture(store: &Store, released: &[Value]) {
    let server = Server::start(store, &[]);
    let (cy, di) = ("000000000000000000000000000000cy", "000000000000000000000000000000di");
    let game = |index: usize| Game { id: text(&released[index]["id"]), x: cy.into(), o: di.into() };
    let endings = ["line", "", "full", "resignation", "", ""];
    for (index, ending) in endings.into_iter().enumerate() {
        let state = server.state(&game(index));
        for (field, value) in released[index].as_object().unwrap() {
            assert_eq!(&state[field], value, "{field} of game {index}");
        }
        assert_eq!(state["ending"].as_str().unwrap_or(""), ending);
    }
    assert_eq!(server.listed("", "").len(), 6);
    assert_eq!(server.act(&game(3), "rematch", di, Value::Null).ok()["id"], game(4).id);
    assert_eq!(
        server.play_all(&game(4), "1 4 2 5 3")["score"],
        json!({"x": 1, "o": 1, "draws": 1})
    );

    let yours = server.call("GET /api/games?filter=yours", TOKEN, Value::Null).ok();
    let [against_machine, against_friend, won] = [0, 1, 2].map(|index| Game {
        id: text(&yours["games"][index]["id"]),
        x: TOKEN.into(),
        o: String::new(),
    });
    assert_eq!(server.state(&won)["winning_lines"], json!([["a1", "b1", "c1"]]));
    let state = server.play_all(&against_friend, "g1");
    assert_eq!((&state["o"]["name"], &state["moves"]), (&json!("Zoë"), &json!(["d4", "a1", "g1"])));
    assert_eq!(server.state_at(&against_machine, 2)["moves"], json!(["b2", "a1"]));
}

#[test]
fn the_first_sqlite_format_opens() {
    let store = released_sqlite();
    check_fixture(&store, &released_states(&store));
}

#[test]
#[ignore = "needs scripts/with-postgres"]
fn the_first_postgres_format_opens() {
    let store = Store::postgres();
    store.sql(include_str!("fixtures/version-1.postgres.sql"));
    check_fixture(&store, &released_states(&store));
}

#[test]
#[ignore = "needs scripts/with-postgres"]
fn a_file_in_the_first_format_is_copied_whole() {
    let (file, cluster) = (released_sqlite(), Store::postgres());
    let released = released_states(&file);
    let output =
        noughts(&cluster, &["database", "copy", "--from", &file.address, &cluster.address]);
    assert!(output.stdout.starts_with(b"Copied 7 games"), "{output:?}");
    check_fixture(&cluster, &released);
}

#[test]
fn a_file_that_is_no_database_is_refused_and_left_alone() {
    let (store, letter) = (Store::sqlite(), "Dear Ada,\n".repeat(100));
    fs::write(&store.address, &letter).unwrap();
    let output = serve(&store, &[]).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("not a database"));
    assert_eq!(fs::read_to_string(&store.address).unwrap(), letter);
}
