//! Timed games. A test waits for a flag to fall, but never counts on being quick.

use std::thread::sleep;
use std::time::Duration;

use serde_json::{Value, json};

use crate::client::{Client, Game, news, ply, text};
use crate::machine::{long_thought, wait_for_machine_queue};
use crate::process::{Server, eventually, noughts};
use crate::store::Store;

on_both_databases![
    a_flag_falls_with_nobody_connected,
    time_while_no_server_ran_costs_nobody,
    another_server_enforces_the_clock,
    a_move_is_late_even_before_the_flag_has_been_seen_to,
];

fn timed(server: &Client, clock: &str) -> Game {
    server.pair_with(json!({"clock": clock}))
}

fn left(state: &Value, side: &str) -> u64 {
    state["clock"][side].as_u64().unwrap()
}

fn a_flag_falls_with_nobody_connected(store: &Store) {
    let server = Server::start(store, &[]);
    let game = timed(&server, "300ms+0s");
    server.play_all(&game, "5");
    eventually("the flag", || store.sql("SELECT id FROM games WHERE phase = 'finished'").pop());
    let state = server.state(&game);
    assert_eq!([&state["status"], &state["ending"]], ["x", "time"]);
    assert_eq!((left(&state, "x_ms"), left(&state, "o_ms"), news(&state)), (300, 0, vec!["ended"]));
    assert_eq!(server.play(&game, 1, "1").refusal(), (409, "game_over"));
    assert!(store.sql("SELECT id FROM games WHERE flag_due IS NOT NULL").is_empty());
}

fn a_move_is_late_even_before_the_flag_has_been_seen_to(store: &Store) {
    let server = Server::start(store, &[]);
    let game = timed(&server, "1s+0s");
    server.play_all(&game, "5");
    store.sql("UPDATE games SET flag_due = flag_due + 3600000");
    eventually("the time to run out", || (left(&server.state(&game), "o_ms") == 0).then_some(()));
    assert_eq!(server.play(&game, 1, "1").refusal(), (409, "game_over"));
    let state = server.state(&game);
    assert_eq!((ply(&state), &state["ending"]), (1, &json!("time")));
}

fn time_while_no_server_ran_costs_nobody(store: &Store) {
    let server = Server::start(store, &[]);
    let game = timed(&server, "1h+0s");
    server.play_all(&game, "5");
    let spent = |state: &Value| 3_600_000 - left(state, "o_ms");
    let before =
        eventually("some time", || Some(spent(&server.state(&game))).filter(|&ms| ms > 2500));
    drop(server);
    // As if that had been two hours ago.
    store.sql("UPDATE uptime SET seen_at = seen_at - 7200000, downtime = downtime - 7200000");
    store.sql("UPDATE games SET changed_at = changed_at - 7200000");

    let server = Server::start(store, &[]);
    let after = spent(&server.state(&game));
    assert!((before - 1500..before + 60_000).contains(&after), "{before}, then {after}");
    eventually("the clock to run on", || (spent(&server.state(&game)) > after + 100).then_some(()));
    server.play_all(&game, "1");
}

fn another_server_enforces_the_clock(store: &Store) {
    let [doomed, survivor] = [(); 2].map(|()| Server::start(store, &[]));
    let game = timed(&doomed, "1s+0s");
    let mut socket = survivor.watch(&game);
    doomed.play_all(&game, "5");
    drop(doomed);
    let end = std::iter::repeat_with(|| socket.next()).find(|state| state["status"] != "playing");
    assert_eq!(end.unwrap()["ending"], "time");
}

#[test]
fn clocks_start_once_both_have_come_and_x_has_moved_and_gain_the_increment() {
    let store = Store::sqlite();
    let server = Server::start(&store, &[]);
    assert_eq!(server.state(&server.pair("classic"))["clock"], Value::Null);
    let game = server.create(json!({"x": {"name": "Ada"}, "o": null, "clock": "1h+1m"}));
    let clock = json!({"base_ms": 3_600_000, "increment_ms": 60_000, "x_ms": 3_660_000, "o_ms": 3_600_000, "running": null});
    server.play_all(&game, "5");
    sleep(Duration::from_millis(20));
    assert_eq!(server.state(&game)["clock"], clock);

    server.act(&game, "join", "", json!({"name": "Bo"})).ok();
    let _first_watcher = server.watch(&game);
    let seen = eventually("O's time to pass", || {
        Some(left(&server.state(&game), "o_ms")).filter(|&ms| ms < 3_598_000)
    });
    assert!(
        left(&server.watch(&game).next(), "o_ms") < seen + 1500,
        "a socket starts with the time now"
    );
    for wrong in ["5m", "0s+1s", "99d+0s"] {
        let answer =
            server.call("POST /api/games", "", json!({"x": null, "o": null, "clock": wrong}));
        assert_eq!(answer.refusal(), (422, "invalid"));
    }
}

#[test]
fn a_rematch_has_the_same_clock_which_waits_until_it_is_accepted() {
    let store = Store::sqlite();
    let server = Server::start(&store, &[]);
    let old = timed(&server, "1h+0s");
    server.act(&old, "resign", &old.o, Value::Null).ok();
    let id = text(&server.act(&old, "rematch", &old.o, Value::Null).ok()["id"]);
    let new = Game { id, x: old.o.clone(), o: old.x.clone() };
    assert_eq!(server.play_all(&new, "5")["clock"]["running"], Value::Null);
    assert_eq!(server.act(&old, "rematch", &old.x, Value::Null).ok()["clock"]["running"], "o");
}

#[test]
fn the_machine_moves_in_time_though_every_thread_is_taken() {
    let store = Store::sqlite();
    let server = Server::start(&store, &["--machine-time", "1h"]);
    (0..8).for_each(|_| drop(server.create(long_thought())));
    wait_for_machine_queue(&server, 8.0);
    let mut request = long_thought();
    request["clock"] = "20s+0s".into();
    let state = server.state_at(&server.create(request), 6);
    assert!(left(&state, "o_ms") > 0);
}

#[test]
fn two_machines_budget_their_time() {
    let store = Store::sqlite();
    let server = Server::start(&store, &["--machine-time", "1h"]);
    let mut request = long_thought();
    (request["x"], request["clock"]) = (request["o"].clone(), "20s+0s".into());
    let state = server.state_at(&server.create(request), 13);
    assert!(left(&state, "x_ms") > 0 && left(&state, "o_ms") > 0);
}

#[test]
#[ignore = "needs scripts/with-postgres"]
fn a_clock_goes_on_from_where_it_stood_when_it_is_copied_into_postgres() {
    let (file, cluster) = (Store::sqlite(), Store::postgres());
    drop(Server::start(&file, &[]));
    file.sql("UPDATE uptime SET downtime = 86400000");
    let old = Server::start(&file, &[]);
    let game = timed(&old, "1h+0s");
    old.play_all(&game, "5");
    drop(old);
    assert!(
        noughts(&cluster, &["database", "copy", "--from", &file.address, &cluster.address])
            .status
            .success()
    );

    let new = Server::start(&cluster, &[]);
    let first = left(&new.state(&game), "o_ms");
    assert!(first > 3_500_000);
    eventually("the clock to run on", || (left(&new.state(&game), "o_ms") < first).then_some(()));
}
