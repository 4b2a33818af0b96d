//! The live socket.

use std::thread;

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::Message;

use crate::process::{Server, eventually};
use crate::store::Store;

on_both_databases![
    each_change_reaches_every_watcher,
    a_watcher_who_arrives_with_a_move_sees_it_once,
    deleting_a_game_closes_its_sockets,
];

fn each_change_reaches_every_watcher(store: &Store) {
    let server = Server::start(store, &[]);
    let game = server.create(json!({"x": {"name": "Ada"}, "o": null}));
    let mut sockets = [(); 3].map(|()| server.watch(&game));
    let mut all_see = |state: Value| sockets.iter_mut().for_each(|it| assert_eq!(it.next(), state));
    all_see(server.state(&game));
    all_see(server.act(&game, "join", "", json!({"name": "Bo"})).ok()["state"].take());
    all_see(server.play_all(&game, "5"));
    all_see(server.act(&game, "take-back", &game.x, json!({"ply": 1})).ok());
    all_see(server.act(&game, "resign", &game.x, Value::Null).ok());
    drop(sockets);
    eventually("the sockets to go", || (server.metric("noughts_sockets") == 0.0).then_some(()));
}

fn a_watcher_who_arrives_with_a_move_sees_it_once(store: &Store) {
    let server = Server::start(store, &[]);
    let game = server.pair("26,2,26");
    for ply in 0..30 {
        let mut socket = thread::scope(|scope| {
            scope.spawn(|| server.play(&game, ply, &(ply + 1).to_string()).ok());
            server.watch(&game)
        });
        socket.state_at(ply + 1);
        socket.socket.send(Message::text("ping")).unwrap();
        assert_eq!(socket.message(), Message::text("pong"));
    }
}

fn deleting_a_game_closes_its_sockets(store: &Store) {
    let server = Server::start(store, &[]);
    let game = server.pair("classic");
    let mut socket = server.watch(&game);
    server.delete(&game, &game.x).ok();
    assert_eq!(socket.close_code(), 4404);
    assert_eq!(server.try_watch(&game, &[]).err(), Some(404));
}
