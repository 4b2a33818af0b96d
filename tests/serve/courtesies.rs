//! Take-backs, resignation and rematches.

use serde_json::{Value, json};

use crate::client::{Game, ply, text};
use crate::process::Server;
use crate::store::Store;

on_both_databases![
    on_one_device_a_take_back_is_at_once_and_leaves_no_trace,
    between_devices_a_take_back_needs_consent,
    a_take_back_lapses_at_the_next_move,
    resigning_ends_the_game_for_good,
    a_rematch_swaps_the_marks_and_keeps_the_score,
];

fn on_one_device_a_take_back_is_at_once_and_leaves_no_trace(store: &Store) {
    let server = Server::start(store, &[]);
    let game = server.create(json!({"x": {"name": "Ada"}, "o": {"name": "Bo"}}));
    let take_back = |ply| server.act(&game, "take-back", &game.x, json!({"ply": ply}));
    assert_eq!(take_back(0).refusal(), (409, "not_now"));
    assert_eq!(server.play_all(&game, "1 4 2 5 3")["score"]["x"], 1);
    let reopened = take_back(5).ok();
    assert_eq!((&reopened["finished_at"], &reopened["score"]["x"]), (&Value::Null, &json!(0)));
    assert_eq!(take_back(5).refusal(), (409, "stale_ply"));
    take_back(4).ok();
    assert_eq!(ply(&take_back(3).ok()), 2);
    assert_eq!(server.play_all(&game, "9 5 3")["status"], "playing");
}

fn between_devices_a_take_back_needs_consent(store: &Store) {
    let server = Server::start(store, &[]);
    let game = server.pair("classic");
    let ask = |token| server.act(&game, "take-back", token, json!({"ply": 4}));
    let answer = |token, accept: bool| {
        server.act(&game, "take-back/answer", token, json!({"accept": accept, "ply": 4}))
    };
    server.play_all(&game, "1 4 2 5");
    assert_eq!(ask(&game.x).ok()["take_back"], json!({"by": "x", "to_ply": 2}));
    assert_eq!(answer(&game.x, true).refusal(), (403, "not_your_turn"));
    assert_eq!(ask(&game.o).refusal(), (409, "not_now"));
    for refuser in [&game.o, &game.x] {
        ask(&game.x).ok();
        let state = answer(refuser, false).ok();
        assert_eq!((ply(&state), &state["take_back"]), (4, &Value::Null));
    }
    ask(&game.x).ok();
    assert_eq!(answer(&game.o, true).ok()["moves"], json!(["a1", "a2"]));
}

fn a_take_back_lapses_at_the_next_move(store: &Store) {
    let server = Server::start(store, &[]);
    let game = server.pair("classic");
    server.play_all(&game, "5");
    server.act(&game, "take-back", &game.x, json!({"ply": 1})).ok();
    let moved = server.play_all(&game, "1");
    for ply in [1, 2] {
        let late =
            server.act(&game, "take-back/answer", &game.o, json!({"accept": true, "ply": ply}));
        assert_eq!(late.refusal(), (409, "no_offer"));
    }
    assert_eq!(server.state(&game), moved);
}

fn resigning_ends_the_game_for_good(store: &Store) {
    let server = Server::start(store, &[]);
    let waiting = server.create(json!({"x": {"name": "Ada"}, "o": null}));
    assert_eq!(server.act(&waiting, "resign", &waiting.x, Value::Null).refusal(), (409, "not_now"));

    let game = server.pair("classic");
    server.play_all(&game, "5");
    let resigned = server.act(&game, "resign", &game.x, Value::Null).ok();
    assert_eq!([&resigned["status"], &resigned["resigned"]], ["o", "x"]);
    assert_eq!(server.act(&game, "resign", &game.x, Value::Null).ok(), resigned);
    assert_eq!(server.act(&game, "resign", &game.o, Value::Null).refusal(), (409, "game_over"));
    assert_eq!(server.act(&game, "take-back", &game.x, json!({"ply": 1})).status, 409);
    assert_eq!(server.play(&game, 1, "1").refusal(), (409, "game_over"));
}

fn a_rematch_swaps_the_marks_and_keeps_the_score(store: &Store) {
    let server = Server::start(store, &[]);
    let first = server.pair("classic");
    let rematch = |game: &Game, token: &str| server.act(game, "rematch", token, Value::Null);
    assert_eq!(rematch(&first, &first.x).refusal(), (409, "not_now"));
    server.play_all(&first, "1 4 2 5 3");

    let next = rematch(&first, &first.o).ok();
    assert_eq!(rematch(&first, &first.x).ok(), next);
    assert_eq!(server.state(&first)["rematch"], json!({"id": next["id"], "by": "o"}));
    assert_eq!([&next["x"]["name"], &next["o"]["name"]], ["Bo", "Ada"]);
    let second = Game { id: text(&next["id"]), x: first.o.clone(), o: first.x.clone() };
    let drawn = server.play_all(&second, "1 2 3 5 4 6 8 7 9");
    assert_eq!(drawn["score"], json!({"x": 0, "o": 1, "draws": 1}));

    server.call(&format!("DELETE {}", second.path("")), &second.x, Value::Null).ok();
    assert_ne!(rematch(&first, &first.x).ok()["id"], next["id"]);
}
