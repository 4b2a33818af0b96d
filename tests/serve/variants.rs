//! Renju's forbidden cells, and the opening swap2.

use serde_json::{Value, json};

use crate::client::{Answer, Client, Game, news, ply};
use crate::process::{Server, eventually};
use crate::store::Store;

on_both_databases![under_swap2_the_seats_follow_the_choice];

fn choose(server: &Client, game: &Game, token: &str, choice: &str, ply: usize) -> Answer {
    server.act(game, "choice", token, json!({"choice": choice, "ply": ply}))
}

/// Has one token place `cells`, from `ply` on, and sends each twice.
fn place(server: &Client, game: &Game, token: &str, ply: usize, cells: &str) -> Value {
    for (ply, cell) in (ply..).zip(cells.split(' ')) {
        let send = || server.act(game, "moves", token, json!({"cell": cell, "ply": ply})).ok();
        assert_eq!(send(), send());
    }
    server.state(game)
}

fn under_swap2_the_seats_follow_the_choice(store: &Store) {
    let server = Server::start(store, &[]);
    let start = || server.pair_with(json!({"game": "gomoku", "opening": "swap2"}));
    let game = start();
    let (ada, bo) = (&game.x, &game.o);
    assert_eq!(choose(&server, &game, ada, "x", 0).refusal(), (409, "not_now"));
    let opened = place(&server, &game, ada, 0, "h8 h9 j8");
    assert_eq!([&opened["to_move"], &opened["swap2"]["step"]], ["o", "choose_or_place"]);
    assert_eq!(server.play(&game, 3, "a1").refusal(), (409, "not_now"));
    assert_eq!(choose(&server, &game, ada, "x", 3).refusal(), (403, "not_your_turn"));

    let swapped = choose(&server, &game, bo, "x", 3).ok();
    assert_eq!([&swapped["x"]["name"], &swapped["to_move"]], ["Bo", "o"]);
    assert_eq!(news(&swapped), ["chose"]);
    assert_eq!(choose(&server, &game, bo, "x", 3).ok(), swapped);
    assert_ne!(choose(&server, &game, bo, "o", 3).status, 200);
    assert_eq!(ply(&place(&server, &game, ada, 3, "a1")), 4);
    assert_eq!(server.act(&game, "resign", ada, Value::Null).ok()["status"], "x");
    assert_eq!(server.act(&game, "rematch", ada, Value::Null).ok()["x"]["name"], "Bo");

    let game = start();
    place(&server, &game, &game.x, 0, "h8 h9 j8");
    choose(&server, &game, &game.o, "two", 3).ok();
    assert_eq!(place(&server, &game, &game.o, 3, "a1 a2")["swap2"]["step"], "choose");
    assert_eq!(choose(&server, &game, &game.x, "two", 5).refusal(), (409, "not_now"));
    let settled = choose(&server, &game, &game.x, "o", 5).ok();
    assert_eq!(settled["swap2"], json!({"step": null, "two_more": true, "opener": "o"}));
    assert_eq!(ply(&place(&server, &game, &game.x, 5, "k10")), 6);
}

#[test]
fn the_machine_opens_and_chooses_under_swap2() {
    let store = Store::sqlite();
    let server = Server::start(&store, &["--machine-time", "100ms"]);
    for level in ["random", "medium", "best"] {
        let seat = json!({"machine": level});
        let game =
            server.create(json!({"x": seat, "o": seat, "game": "gomoku", "opening": "swap2"}));
        let state =
            eventually("the opening to end", || Some(server.state(&game)).filter(|it| ply(it) > 5));
        assert!(state["swap2"]["opener"].is_string(), "{level}");
        server.delete(&game, &game.x).ok();
    }
}

#[test]
fn a_forbidden_cell_is_shown_and_refused() {
    let store = Store::sqlite();
    let server = Server::start(&store, &[]);
    let game = server.pair_with(json!({"game": "gomoku", "rule": "renju"}));
    assert_eq!(server.play_all(&game, "f8 a1 g8 a3 h6 a5 h7")["forbidden"], json!([]));
    assert_eq!(server.play_all(&game, "a7")["forbidden"], json!(["h8"]));
    assert_eq!(server.play(&game, 8, "h8").refusal(), (422, "invalid"));
    let seek = server.call("POST /api/seeks", "", json!({"name": "Ada", "rule": "renju"}));
    assert_eq!(seek.refusal(), (422, "invalid"));
}

#[test]
fn a_swap2_game_is_listed_only_to_a_client_that_asks_for_all_variants() {
    let store = Store::sqlite();
    let server = Server::start(&store, &[]);
    let game = server
        .create(json!({"x": {"name": "Ada"}, "o": null, "game": "gomoku", "opening": "swap2"}));
    assert!(server.get("/api/games?variants=all").text.contains(&game.id));
    assert!(server.listed("", "").is_empty());
}
