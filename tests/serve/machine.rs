//! Games against the machine.

use serde_json::{Value, json};

use crate::client::{Client, ply};
use crate::process::{Server, eventually};
use crate::store::Store;

on_both_databases![
    the_machine_takes_its_win_and_does_not_move_after_a_loss,
    a_take_back_returns_to_the_persons_turn,
    the_machine_can_play_itself,
    a_change_stops_the_search_and_drops_its_move,
    a_machine_that_was_killed_while_thinking_moves_once,
];

/// A game in which `best` is to move, and has nothing forced, so that it uses all of its time.
pub(crate) fn long_thought() -> Value {
    let moves = ["h8", "c3", "m13", "c13", "m3"];
    json!({"x": {"name": "Ada"}, "o": {"machine": "best"}, "game": "gomoku", "moves": moves})
}

pub(crate) fn wait_for_machine_queue(server: &Client, length: f64) {
    eventually("the machine's queue", || {
        (server.metric("noughts_machine_queue") == length).then_some(())
    });
}

fn against(level: &str, moves: &[&str]) -> Value {
    json!({"x": {"name": "Ada"}, "o": {"machine": level}, "moves": moves})
}

fn the_machine_takes_its_win_and_does_not_move_after_a_loss(store: &Store) {
    let server = Server::start(store, &[]);
    for level in ["easy", "medium", "hard", "best"] {
        let game = server.create(against(level, &["c3", "b2", "b3", "a3", "b1"]));
        let state = server.state_at(&game, 6);
        assert_eq!([&state["moves"][5], &state["status"]], ["c1", "o"], "{level}");
    }
    let game = server.create(against("best", &["a1", "a2", "b1", "b2"]));
    let won = server.play_all(&game, "c1");
    wait_for_machine_queue(&server, 0.0);
    assert_eq!(server.state(&game), won);
}

fn a_take_back_returns_to_the_persons_turn(store: &Store) {
    let server = Server::start(store, &[]);
    let game = server.create(against("medium", &[]));
    server.play_all(&game, "1");
    server.state_at(&game, 2);
    assert_eq!(ply(&server.act(&game, "take-back", &game.x, json!({"ply": 2})).ok()), 0);
    server.play_all(&game, "5");
    assert_eq!(server.state_at(&game, 2)["moves"], json!(["b2", "a1"]));
}

fn the_machine_can_play_itself(store: &Store) {
    let server = Server::start(store, &[]);
    let game = server.create(json!({"x": {"machine": "medium"}, "o": {"machine": "medium"}}));
    let state = server.watch(&game).state_at(9);
    assert_eq!((&state["status"], &state["version"]), (&json!("draw"), &json!(10)));
    server.delete(&game, &game.x).ok();
}

fn a_change_stops_the_search_and_drops_its_move(store: &Store) {
    let server = Server::start(store, &["--machine-time", "1h"]);
    let game = server.create(long_thought());
    wait_for_machine_queue(&server, 1.0);
    assert_eq!(server.play(&game, 5, "a1").refusal(), (403, "not_your_turn"));
    let rewound = server.act(&game, "take-back", &game.x, json!({"ply": 5})).ok();
    wait_for_machine_queue(&server, 0.0);
    assert_eq!((ply(&rewound), server.state(&game)), (4, rewound));
}

fn a_machine_that_was_killed_while_thinking_moves_once(store: &Store) {
    let first = Server::start(store, &["--machine-time", "1h"]);
    let game = first.create(long_thought());
    wait_for_machine_queue(&first, 1.0);
    drop(first);

    let heirs = [(); 2].map(|()| Server::start(store, &["--machine-time", "200ms"]));
    heirs[0].state_at(&game, 6);
    heirs.iter().for_each(|heir| wait_for_machine_queue(heir, 0.0));
    let state = heirs[1].state(&game);
    assert_eq!((ply(&state), &state["version"]), (6, &json!(2)));
}
