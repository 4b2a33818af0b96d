//! "Play anyone".

use std::collections::BTreeMap;
use std::io::Write;
use std::net::TcpStream;
use std::thread;

use serde_json::{Value, json};

use crate::client::{Client, Game, TOKEN, text};
use crate::process::{Server, eventually};
use crate::store::Store;

on_both_databases![
    a_crowd_at_two_servers_is_paired_off,
    nobody_is_paired_with_someone_who_has_gone,
    only_another_token_who_wants_the_same_game_will_do,
];

/// Seeks end after a second.
const BRIEF: &[&str] = &["--client-timeout", "1s"];

/// Opens a seek, which lasts until the stream is dropped.
fn waiting(server: &Client, store: &Store) -> TcpStream {
    let (mut stream, body) = (server.connect(), r#"{"name": "Ada"}"#);
    let head = format!("authorization: Bearer {TOKEN}\r\ncontent-length: {}", body.len());
    write!(stream, "POST /api/seeks HTTP/1.1\r\n{head}\r\n\r\n{body}").unwrap();
    eventually("the seek", || store.sql("SELECT name FROM seeks").pop());
    stream
}

fn a_crowd_at_two_servers_is_paired_off(store: &Store) {
    let servers = &[(); 2].map(|()| Server::start(store, &[]));
    let seek = |number: usize| {
        let request = json!({"name": format!("Pupil {number}"), "game": "5,5,4", "clock": "1h+0s"});
        let ask = || servers[number % 2].call("POST /api/seeks", "", request.clone());
        eventually("an opponent", || Some(ask()).filter(|answer| answer.status != 204)).ok()
    };
    let admissions: Vec<Value> = thread::scope(|scope| {
        let pupils: Vec<_> = (0..12).map(|number| scope.spawn(move || seek(number))).collect();
        pupils.into_iter().map(|pupil| pupil.join().unwrap()).collect()
    });
    let mut tokens: BTreeMap<_, BTreeMap<_, _>> = BTreeMap::new();
    for (number, admission) in admissions.iter().enumerate() {
        let (state, mark) = (&admission["state"], text(&admission["marks"][0]));
        assert_eq!(
            (&state[&mark]["name"], &state["k"]),
            (&json!(format!("Pupil {number}")), &json!(4))
        );
        tokens.entry(text(&state["id"])).or_default().insert(mark, text(&admission["token"]));
    }
    assert_eq!((tokens.len(), store.sql("SELECT id FROM games").len()), (6, 6));
    for (id, seats) in tokens {
        let game = Game { id, x: seats["x"].clone(), o: seats["o"].clone() };
        assert_eq!(servers[0].play_all(&game, "1 2")["clock"]["running"], "x");
    }
    assert!(store.sql("SELECT name FROM seeks").is_empty());
}

fn nobody_is_paired_with_someone_who_has_gone(store: &Store) {
    let (doomed, survivor) = (Server::start(store, &[]), Server::start(store, BRIEF));
    let finds_nobody =
        || assert_eq!(survivor.call("POST /api/seeks", "", json!({"name": "Bo"})).status, 204);
    drop(waiting(&doomed, store));
    eventually("the seek to go", || store.sql("SELECT name FROM seeks").is_empty().then_some(()));
    finds_nobody();

    let _stream = waiting(&doomed, store);
    drop(doomed);
    finds_nobody();
    assert!(store.sql("SELECT id FROM games").is_empty());
}

fn only_another_token_who_wants_the_same_game_will_do(store: &Store) {
    let (patient, brief) = (Server::start(store, &[]), &Server::start(store, BRIEF));
    let _stream = waiting(&patient, store);
    thread::scope(|scope| {
        for (token, request) in [
            (TOKEN, json!({"name": "Ada"})),
            ("", json!({"name": "Bo", "game": "gomoku"})),
            ("", json!({"name": "Cy", "rule": "exact"})),
            ("", json!({"name": "Di", "clock": "1m+0s"})),
        ] {
            scope.spawn(move || {
                assert_eq!(brief.call("POST /api/seeks", token, request).status, 204)
            });
        }
    });
    assert!(store.sql("SELECT id FROM games").is_empty());
}
