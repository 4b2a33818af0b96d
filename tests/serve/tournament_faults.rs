//! Tournaments through kills, on several servers, and while old games are cleared out.

use std::thread;
use std::time::Duration;

use serde_json::json;

use crate::event::{Event, assert_whole};
use crate::process::{Server, eventually, noughts};
use crate::store::Store;

on_both_databases!(
    a_tournament_is_whole_after_any_number_of_kills,
    clearing_out_old_games_spares_a_tournament
);

const NAMES: [&str; 9] = ["a", "b", "c", "d", "e", "f", "g", "h", "i"];

/// No game was made that its tournament does not know, as one of a round paired twice would be.
fn assert_games(store: &Store, count: usize) {
    assert_eq!(
        (
            store.sql("SELECT id FROM games").len(),
            store.sql("SELECT game_id FROM awaited_games").len()
        ),
        (count, 0)
    );
}

fn a_tournament_is_whole_after_any_number_of_kills(store: &Store) {
    let event =
        Event::started(&Server::start(store, &[]), json!({"game": "3,1,1", "rounds": 7}), &NAMES);
    let mut rng = fastrand::Rng::with_seed(1);
    // Each life is longer than the last, so that a slow computer comes to the end too.
    for life in 1.. {
        let server = Server::start(store, &[]);
        let (client, event) = (server.clone(), &event);
        let is_over = thread::scope(|scope| {
            let players =
                scope.spawn(move || std::iter::from_fn(|| event.step(&client)).any(|over| over));
            thread::sleep(Duration::from_millis(rng.u64(10 * life..30 * life)));
            drop(server);
            players.join().unwrap()
        });
        if is_over {
            break;
        }
    }
    assert_whole(&event.read(&Server::start(store, &[])), 9, 7);
    assert_games(store, 28);
}

#[test]
#[ignore = "needs scripts/with-postgres"]
fn three_servers_pair_each_round_once() {
    let store = Store::postgres();
    let servers = [(); 3].map(|()| Server::start(&store, &[]));
    let event = &Event::new(&servers[0], json!({"game": "3,1,1", "rounds": 7}), &NAMES);
    thread::scope(|scope| {
        for server in servers.iter().chain(&servers).map(|server| &**server) {
            scope.spawn(move || {
                event.instruct(server, "start", serde_json::Value::Null).ok();
                while !event.step(server).unwrap() {}
            });
        }
    });
    assert_whole(&event.read(&servers[2]), 9, 7);
    assert_games(&store, 28);
}

fn clearing_out_old_games_spares_a_tournament(store: &Store) {
    let server = Server::start(store, &["--remove-abandoned", "1ms", "--remove-finished", "1ms"]);
    let event = Event::started(&server, json!({"game": "3,1,1", "rounds": 2}), &NAMES[..4]);
    event.step(&server);
    let other = server.create(json!({"x": {"name": "Ada"}, "o": null}));
    eventually("a sweep", || (server.get(&other.path("")).status == 404).then_some(()));
    while !event.step(&server).unwrap() {}
    assert_games(store, 4);
    store.sql("UPDATE tournaments SET changed_at = 0");
    eventually("a sweep", || store.sql("SELECT id FROM games").is_empty().then_some(()));
}

#[test]
#[ignore = "needs scripts/with-postgres"]
fn a_tournament_goes_on_in_a_copy_of_its_database() {
    let (from, to) = (Store::sqlite(), Store::postgres());
    let event =
        Event::started(&Server::start(&from, &[]), json!({"game": "3,1,1", "rounds": 2}), &NAMES);
    let copied = noughts(&from, &["database", "copy", "--from", &from.address, &to.address]);
    assert!(copied.status.success(), "{copied:?}");
    let server = Server::start(&to, &[]);
    while !event.step(&server).unwrap() {}
    assert_whole(&event.read(&server), 9, 2);
}
