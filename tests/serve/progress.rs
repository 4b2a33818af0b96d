//! Level `auto`, and the progress that it follows.

use std::thread;

use serde_json::{Value, json};

use crate::client::{Client, Game, TOKEN, text};
use crate::process::{Server, noughts};
use crate::store::Store;

on_both_databases![
    auto_follows_the_token_and_each_game_counts_once,
    results_that_race_through_two_servers_all_count,
    damaged_progress_stops_no_game,
    games_against_auto_are_listed_only_for_clients_that_can_read_them,
];

/// A game in which X wins at c1.
fn nearly_won(server: &Client, token: &str) -> Game {
    let request =
        json!({"x": {"name": "Ada"}, "o": {"machine": "auto"}, "moves": ["a1", "a2", "b1", "b2"]});
    let id = text(&server.call("POST /api/games", token, request).ok()["state"]["id"]);
    Game { id, x: token.into(), o: token.into() }
}

fn progress(server: &Client, token: &str) -> Value {
    server.call("GET /api/progress", token, Value::Null).ok()
}

fn strength(server: &Client, token: &str) -> u64 {
    progress(server, token)["auto"][0]["strength"].as_u64().unwrap()
}

fn auto_follows_the_token_and_each_game_counts_once(store: &Store) {
    let server = Server::start(store, &[]);
    let (nothing, game) = (progress(&server, TOKEN), nearly_won(&server, TOKEN));
    let start = server.state(&game)["auto_strength"].as_u64().unwrap();
    let won = server.play_all(&game, "c1");
    let climbed = strength(&server, TOKEN);
    assert!(climbed > start && text(&won["progress_note"]).contains(&climbed.to_string()));
    assert_eq!(server.state(&game), won);

    server.play(&game, 4, "c1").ok();
    server.act(&game, "take-back", TOKEN, json!({"ply": 5})).ok();
    server.play_all(&game, "c1");
    assert_eq!(strength(&server, TOKEN), climbed);
    let stranger = server.pair("classic").x;
    assert_eq!(server.state(&nearly_won(&server, &stranger))["auto_strength"], start);

    let rematch = server.act(&game, "rematch", TOKEN, Value::Null).ok();
    assert_eq!(rematch["auto_strength"], climbed);
    server.act(&Game { id: text(&rematch["id"]), ..game }, "resign", TOKEN, Value::Null).ok();
    assert!(strength(&server, TOKEN) < climbed);

    server.call("DELETE /api/progress", TOKEN, Value::Null).ok();
    assert_eq!(progress(&server, TOKEN), nothing);
    assert_eq!(server.get("/api/progress").refusal(), (401, "no_token"));
}

fn results_that_race_through_two_servers_all_count(store: &Store) {
    let servers = [(); 2].map(|()| Server::start(store, &[]));
    let games = [(); 6].map(|()| nearly_won(&servers[0], TOKEN));
    thread::scope(|scope| {
        for (game, server) in games.iter().flat_map(|game| servers.iter().map(move |it| (game, it)))
        {
            scope.spawn(move || server.play(game, 4, "c1").ok());
        }
    });
    let stored: Value =
        serde_json::from_str(&store.sql("SELECT document FROM progress")[0]).unwrap();
    assert_eq!(stored["auto"][0]["games"], games.len());
}

fn damaged_progress_stops_no_game(store: &Store) {
    let server = Server::start(store, &[]);
    server.play_all(&nearly_won(&server, TOKEN), "c1");
    let after_one_win = progress(&server, TOKEN);
    store.sql("UPDATE progress SET document = '{'");
    server.play_all(&nearly_won(&server, TOKEN), "c1");
    assert_eq!(progress(&server, TOKEN), after_one_win);
}

fn games_against_auto_are_listed_only_for_clients_that_can_read_them(store: &Store) {
    let server = Server::start(store, &[]);
    let plain = server.pair("classic");
    let (auto, latest) = (nearly_won(&server, &plain.x), server.pair("classic"));
    for (filter, old, all) in [
        ("all", vec![&latest, &plain], vec![&latest, &auto, &plain]),
        ("playing", vec![&latest, &plain], vec![&latest, &auto, &plain]),
        ("yours", vec![&plain], vec![&auto, &plain]),
    ] {
        for (variants, games) in [("", old), ("&variants=all", all)] {
            let ids: Vec<_> = games.iter().map(|game| game.id.clone()).collect();
            assert_eq!(server.listed(&format!("filter={filter}{variants}"), &plain.x), ids);
        }
    }
}

#[test]
fn a_loss_on_time_counts_with_nobody_connected() {
    let store = Store::sqlite();
    let server = Server::start(&store, &[]);
    let game = server.create(json!({"x": {"name": "Ada"}, "o": {"machine": "auto"}, "moves": ["a1", "b2"], "clock": "50ms+0s"}));
    let start = server.end_of(&game)["auto_strength"].as_u64().unwrap();
    assert!(strength(&server, &game.x) < start);
}

#[test]
#[ignore = "needs scripts/with-postgres"]
fn progress_is_copied_into_postgres() {
    let (file, cluster) = (Store::sqlite(), Store::postgres());
    let old = Server::start(&file, &[]);
    old.play_all(&nearly_won(&old, TOKEN), "c1");
    noughts(&cluster, &["database", "copy", "--from", &file.address, &cluster.address]);
    assert_eq!(strength(&Server::start(&cluster, &[]), TOKEN), strength(&old, TOKEN));
}
