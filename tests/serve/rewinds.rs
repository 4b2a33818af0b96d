//! Playing on from an earlier move.

use serde_json::{Value, json};

use crate::client::{Client, Game, news, ply};
use crate::process::Server;
use crate::store::Store;

on_both_databases![a_line_that_was_left_is_kept_and_can_be_taken_up_again];

fn rewind(
    server: &Client,
    game: &Game,
    [ply, to_ply]: [usize; 2],
    moves: &[&str],
) -> crate::client::Answer {
    server.act(game, "rewind", &game.x, json!({"ply": ply, "to_ply": to_ply, "moves": moves}))
}

fn one_device(server: &Client, board: &str) -> Game {
    server.create(json!({"x": {"name": "Ada"}, "o": {"name": "Bo"}, "game": board}))
}

fn a_line_that_was_left_is_kept_and_can_be_taken_up_again(store: &Store) {
    let server = Server::start(store, &[]);
    let game = one_device(&server, "classic");
    let won = server.play_all(&game, "1 4 2 5 3");
    assert_eq!(rewind(&server, &game, [4, 2], &[]).refusal(), (409, "stale_ply"));
    assert_eq!(rewind(&server, &game, [5, 6], &[]).refusal(), (422, "invalid"));
    assert_eq!(rewind(&server, &game, [5, 2], &["a1"]).refusal(), (409, "cell_taken"));
    assert_eq!(server.state(&game), won);

    let branched = rewind(&server, &game, [5, 2], &["c3"]).ok();
    assert_eq!(
        (&branched["moves"], news(&branched)),
        (&json!(["a1", "a2", "c3"]), vec!["took_back", "moved"])
    );
    assert_eq!(
        (&branched["other_lines"], &branched["ending"]),
        (&json!([won["moves"]]), &Value::Null)
    );
    assert_eq!(rewind(&server, &game, [5, 2], &["c3"]).ok(), branched);

    drop(server);
    let server = Server::start(store, &[]);
    let back = rewind(&server, &game, [3, 2], &["b1", "b2", "c1"]).ok();
    assert_eq!((&back["moves"], &back["score"]), (&won["moves"], &won["score"]));
    assert_eq!(back["other_lines"], json!([branched["moves"]]));
}

#[test]
fn against_the_machine_it_answers_the_new_line_and_no_person_moves_for_it() {
    let store = Store::sqlite();
    let server = Server::start(&store, &[]);
    let game =
        server.create(json!({"x": {"name": "Ada"}, "o": {"machine": "best"}, "moves": ["a1"]}));
    server.state_at(&game, 2);
    assert_eq!(rewind(&server, &game, [2, 1], &["c3"]).refusal(), (403, "not_your_turn"));
    rewind(&server, &game, [2, 0], &["c3"]).ok();
    let state = server.state_at(&game, 2);
    assert_eq!(
        (&state["moves"], &state["other_lines"]),
        (&json!(["c3", "b2"]), &json!([["a1", "b2"]]))
    );
}

#[test]
fn between_two_devices_a_rewind_is_a_request() {
    let store = Store::sqlite();
    let server = Server::start(&store, &[]);
    let game = server.pair("classic");
    server.play_all(&game, "1 4 2 5");
    assert_eq!(rewind(&server, &game, [4, 0], &["b2"]).refusal(), (409, "not_now"));
    let asked = rewind(&server, &game, [4, 1], &[]).ok();
    assert_eq!((ply(&asked), &asked["take_back"]), (4, &json!({"by": "x", "to_ply": 1})));
    let answer = json!({"accept": true, "ply": 4});
    assert_eq!(server.act(&game, "take-back/answer", &game.o, answer).ok()["moves"], json!(["a1"]));
}

#[test]
fn kept_lines_and_events_are_bounded_and_the_line_just_left_is_among_them() {
    let store = Store::sqlite();
    let server = Server::start(&store, &[]);
    let game = one_device(&server, "26,2,26");
    let mut state = server.play_all(&game, "a2");
    for column in 'a'..='z' {
        let left = state["moves"].clone();
        state = rewind(&server, &game, [1, 0], &[&format!("{column}1")]).ok();
        assert!(state["other_lines"].as_array().unwrap().contains(&left));
    }
    let lengths = ["other_lines", "events"].map(|list| state[list].as_array().unwrap().len());
    assert_eq!(lengths, [16, 8]);
}
