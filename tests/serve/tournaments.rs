use serde_json::{Value, json};

use crate::client::{Game, text};
use crate::event::{Event, assert_whole, column, list};
use crate::process::Server;
use crate::store::Store;

on_both_databases!(
    a_swiss_is_joined_by_code_played_and_downloaded,
    the_organiser_pauses_admits_renames_removes_and_corrects,
    nobody_holds_up_a_round_by_not_moving,
);

fn a_swiss_is_joined_by_code_played_and_downloaded(store: &Store) {
    let server = Server::start(store, &[]);
    let mut event = Event::new(&server, json!({"game": "3,1,1", "rounds": 3}), &["Ada"]);
    assert_eq!(event.instruct(&server, "start", Value::Null).refusal(), (409, "not_now"));
    event.id = text(&event.read(&server)["code"]).to_lowercase();
    ["=1+1", "李]", "Bo", "Cy"].iter().for_each(|name| drop(event.join(&server, name).ok()));
    assert_eq!(event.join(&server, " ADA").refusal(), (409, "name_taken"));
    for token in ["", &event.tokens["Ada"]] {
        assert_eq!(
            event.post(&server, "start", token, Value::Null).refusal(),
            (403, "not_the_organiser")
        );
    }
    let first = event.instruct(&server, "start", Value::Null).ok();
    assert_eq!(event.instruct(&server, "start", Value::Null).ok(), first);
    let bye = &list(&first, "pairings")[2];
    assert_eq!(
        json!([first["status"], first["round"], bye["o"], bye["game"]]),
        json!(["playing", 1, null, null])
    );
    let game = &event.open_games(&first)[0];
    assert_eq!(
        server.call(&format!("GET {}", event.path("/place")), &game.o, Value::Null).ok()["game"],
        game.id
    );

    while event.step(&server) == Some(false) {}
    assert_whole(&event.read(&server), 5, 3);
    let [csv, sgf] = ["/standings.csv", "/games.sgf"].map(|it| server.get(&event.path(it)).text);
    assert!(
        csv.starts_with("\u{feff}rank,name,points")
            && csv.lines().count() == 6
            && csv.contains(",'=1+1,"),
        "{csv}"
    );
    assert!(
        sgf.matches("RE[B+]").count() == 6
            && sgf.matches("RO[3]").count() == 2
            && sgf.contains("[李\\]]"),
        "{sgf}"
    );
    assert_eq!(event.join(&server, "Di").refusal(), (409, "not_now"));
}

fn the_organiser_pauses_admits_renames_removes_and_corrects(store: &Store) {
    let server = Server::start(store, &[]);
    let mut event =
        Event::started(&server, json!({"system": "round-robin"}), &["Ada", "Bo", "Cy", "Di"]);
    let Ok([first, second]) = <[Game; 2]>::try_from(event.open_games(&event.read(&server))) else {
        panic!()
    };
    let name = |game: &Game, side: &str| server.state(game)[side]["name"].clone();
    assert_eq!(event.join(&server, "Eve").ok()["tournament"]["waiting"], json!(["Eve"]));
    event.instruct(&server, "pause", Value::Null).ok();

    event.instruct(&server, "rename", json!({"name": name(&first, "x"), "new_name": "Zoë"})).ok();
    assert_eq!(name(&first, "x"), "Zoë");
    assert_eq!(event.join(&server, "Zoë").status, 409);
    event.instruct(&server, "release", json!({"name": "Zoë"})).ok();
    event.join(&server, "Zoë").ok();
    assert_eq!(server.play(&first, 0, "5").refusal(), (403, "not_a_player"));
    let first = Game { x: event.tokens["Zoë"].clone(), ..first };
    assert_eq!(server.play_all(&first, "1 4 2 5 3")["status"], "x");

    let mut watcher = server.watch(&second);
    assert_eq!(watcher.next()["status"], "playing");
    let table = event.instruct(&server, "remove", json!({"name": name(&second, "x")})).ok();
    assert_eq!(watcher.next()["status"], "o");
    assert_eq!(
        json!([table["round"], table["paused"], column(&table, "points")]),
        json!([1, true, [1.0, 1.0, 0.0, 0.0]])
    );
    let table = event.instruct(&server, "result", json!({"game": first.id, "result": "draw"})).ok();
    assert_eq!(column(&table, "points"), json!([1.0, 0.5, 0.5, 0.0]));

    event.instruct(&server, "admit", json!({"name": "eve"})).ok();
    let table = event.instruct(&server, "resume", Value::Null).ok();
    let games = event.open_games(&table);
    assert!(
        games.len() == 2 && games.iter().any(|it| [&it.x, &it.o].contains(&&event.tokens["Eve"])),
        "{table}"
    );
    assert_eq!(event.instruct(&server, "finish", Value::Null).ok()["status"], "finished");
    assert_eq!(server.state(&games[0])["status"], "draw");
}

fn nobody_holds_up_a_round_by_not_moving(store: &Store) {
    let server = Server::start(store, &[]);
    let terms = [
        json!({"move_limit": "1s"}),
        json!({"move_limit": "1s", "clock": "1h+0s"}),
        json!({"clock": "200ms+0s"}),
    ];
    let events = terms.map(|terms| Event::started(&server, terms, &["Ada", "Bo"]));
    for (event, ending) in events.iter().zip(["forfeit", "forfeit", "time"]) {
        let table = event.end(&server);
        let state = server.get(&format!("/api/games/{}", text(&table["pairings"][0]["game"]))).ok();
        assert_eq!(json!([state["ending"], table["pairings"][0]["result"]]), json!([ending, "o"]));
    }
}

#[test]
fn the_move_limit_starts_afresh_at_each_move_and_gives_way_to_a_clock() {
    let store = Store::sqlite();
    let server = Server::start(&store, &[]);
    for (terms, is_limited) in [(json!({}), true), (json!({"clock": "1h+0s"}), false)] {
        let event = Event::started(&server, terms, &["Ada", "Bo"]);
        let game = &event.open_games(&event.read(&server))[0];
        let offered = server.act(game, "draw", &game.o, json!({"ply": 0})).ok();
        assert_eq!(offered["clock"]["running"] == "x", !is_limited);
        assert!(server.play_all(game, "5")["tournament"]["move_due_ms"].is_u64());
        assert_eq!(server.play_all(game, "1")["tournament"]["move_due_ms"].is_u64(), is_limited);
    }
}

#[test]
fn no_game_of_a_tournament_can_be_deleted_undone_or_played_again_even_against_a_level() {
    let store = Store::sqlite();
    let server = Server::start(&store, &[]);
    let event = Event::new(&server, json!({"system": "round-robin", "game": "gomoku"}), &["Ada"]);
    assert_eq!(event.instruct(&server, "levels", json!({"level": "auto"})).status, 422);
    event.instruct(&server, "levels", json!({"level": "random"})).ok();
    let game = &event.open_games(&event.instruct(&server, "start", Value::Null).ok())[0];
    server.play(game, 0, "h8").ok();
    server.state_at(game, 2);
    let refused = |route, body| {
        assert_eq!(server.act(game, route, &game.x, body).refusal(), (403, "fair_play"), "{route}")
    };
    refused("take-back", json!({"ply": 2}));
    refused("rewind", json!({"ply": 2, "to_ply": 0}));
    server.act(game, "resign", &game.x, Value::Null).ok();
    refused("rematch", Value::Null);
    refused("continue", json!({"ply": 1}));
    for token in [&game.x, &event.organiser] {
        assert_eq!(server.delete(game, token).refusal(), (403, "fair_play"));
    }
    assert_eq!(column(&event.read(&server), "name"), json!(["The machine (random)", "Ada"]));
}

#[test]
fn levels_play_two_games_a_round_with_nobody_looking() {
    let store = Store::sqlite();
    let server = Server::start(&store, &[]);
    let event = Event::new(&server, json!({"game": "1,1,1", "games": 2}), &[]);
    (0..3).for_each(|_| drop(event.instruct(&server, "levels", json!({"level": "easy"})).ok()));
    event.instruct(&server, "start", Value::Null).ok();
    crate::process::eventually("the end", || {
        (store.sql("SELECT stage FROM tournaments") == ["finished"]).then_some(())
    });
    assert_eq!(column(&event.read(&server), "points"), json!([4.0, 4.0, 4.0]));
}

#[test]
fn under_swap2_the_point_goes_to_the_player_and_not_to_the_mark() {
    let store = Store::sqlite();
    let server = Server::start(&store, &[]);
    let event =
        Event::started(&server, json!({"game": "gomoku", "opening": "swap2"}), &["Ada", "Bo"]);
    let game = &event.open_games(&event.read(&server))[0];
    (0..3).for_each(|ply| {
        drop(server.act(game, "moves", &game.x, json!({"cell": ply + 1, "ply": ply})).ok())
    });
    server.act(game, "choice", &game.o, json!({"choice": "x", "ply": 3})).ok();
    assert_eq!(server.act(game, "resign", &game.x, Value::Null).ok()["status"], "x");
    assert_eq!(event.read(&server)["pairings"][0]["result"], "o");
}

#[test]
fn bad_terms_are_refused_with_their_cause() {
    let store = Store::sqlite();
    let server = Server::start(&store, &[]);
    for (field, value, cause) in [
        ("name", json!(" "), "1 to 80 characters"),
        ("name", json!("a\u{1b}[2J"), "no control characters"),
        ("system", json!("knockout"), "round-robin"),
        ("rounds", json!(0), "1 to 100 rounds"),
        ("games", json!(3), "1 game or 2"),
        ("rule", json!("renju"), "five in a row"),
        ("move_limit", json!("soon"), "from 1s to 30d"),
    ] {
        let mut terms = json!({"name": "Cup", "system": "swiss"});
        terms[field] = value;
        let answer = server.call("POST /api/tournaments", "", terms);
        assert!(answer.status == 422 && answer.text.contains(cause), "{answer:?}");
    }
    assert_eq!(server.get("/api/tournaments/AAAAAA").refusal(), (404, "not_found"));
}
