//! Take-backs, draws and resignation.

use serde_json::{Value, json};

use crate::client::{news, ply};
use crate::process::Server;
use crate::store::Store;

on_both_databases![
    on_one_device_a_take_back_is_at_once_and_undoes_the_result,
    between_devices_a_take_back_needs_consent,
    a_take_back_lapses_at_the_next_move,
    resigning_ends_the_game_for_good,
    a_draw_is_offered_declined_withdrawn_and_agreed,
];

fn on_one_device_a_take_back_is_at_once_and_undoes_the_result(store: &Store) {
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

fn a_draw_is_offered_declined_withdrawn_and_agreed(store: &Store) {
    let server = Server::start(store, &[]);
    let game = server.pair("classic");
    let offer = |token, ply: usize| server.act(&game, "draw", token, json!({"ply": ply}));
    let answer = |token, accept: bool, ply: usize| {
        server.act(&game, "draw/answer", token, json!({"accept": accept, "ply": ply}))
    };
    assert_eq!(answer(&game.o, true, 0).refusal(), (409, "no_offer"));
    assert_eq!(offer(&game.x, 3).refusal(), (409, "stale_ply"));
    for (refuser, told) in [(&game.o, "declined"), (&game.x, "withdrawn")] {
        let offered = offer(&game.x, 0).ok();
        assert_eq!(offered["draw"], json!({"by": "x"}));
        assert_eq!(offer(&game.x, 0).ok(), offered);
        assert_eq!(answer(&game.x, true, 0).refusal(), (403, "not_your_turn"));
        let state = answer(refuser, false, 0).ok();
        assert_eq!((&state["draw"], news(&state)), (&Value::Null, vec![told]));
    }
    offer(&game.x, 0).ok();
    assert_eq!(news(&server.play_all(&game, "5 1")), ["moved", "lapsed"]);

    offer(&game.o, 2).ok();
    let drawn = answer(&game.x, true, 2).ok();
    assert_eq!([&drawn["status"], &drawn["ending"]], ["draw", "agreement"]);
    assert_eq!((&drawn["score"]["draws"], drawn["finished_at"].is_string()), (&json!(1), true));
    assert_eq!(server.state(&game), drawn);
    assert_eq!(offer(&game.o, 2).refusal(), (409, "game_over"));
}
