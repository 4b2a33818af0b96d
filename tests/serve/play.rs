//! Making, joining, playing, listing and deleting games.

use std::sync::Barrier;
use std::thread;

use serde_json::{Value, json};

use crate::client::{Game, ply, text};
use crate::process::Server;
use crate::store::Store;

on_both_databases![
    the_server_judges_each_result,
    a_refusal_changes_nothing,
    a_move_sent_again_is_played_once,
    of_racing_moves_or_joins_exactly_one_wins,
    a_token_keeps_its_seat_and_serves_many_games,
    the_list_is_paged_newest_first_and_filtered,
    only_a_player_deletes_a_game,
    names_stay_as_they_were_typed,
    a_game_can_start_from_moves,
    no_token_is_stored,
    a_damaged_game_hides_no_other,
];

fn the_server_judges_each_result(store: &Store) {
    let server = Server::start(store, &[]);
    let overline = "a1 a3 b1 b3 c1 c3 e1 e3 f1 h3 d1";
    for (board, rule, moves, status) in [
        ("classic", "freestyle", "1 2 6 3 4 5 8 9 7", "x"),
        ("classic", "freestyle", "2 1 5 3 8", "x"),
        ("classic", "freestyle", "1 3 2 5 9 7", "o"),
        ("classic", "freestyle", "1 2 3 5 4 6 8 7 9", "draw"),
        ("gomoku", "freestyle", overline, "x"),
        ("gomoku", "exact", overline, "playing"),
        ("7,6,4", "freestyle", "D4 a1 e3 a2 f2 a3 g1", "x"),
        ("1,1,1", "freestyle", "a1", "x"),
    ] {
        let seats = json!({"x": {"name": "Ada"}, "o": {"name": "Bo"}, "game": board, "rule": rule});
        let game = server.create(seats);
        let (state, over) = (server.play_all(&game, moves), status != "playing");
        assert_eq!(state["status"], status, "{moves}");
        assert_eq!((state["finished_at"].is_string(), state["to_move"].is_null()), (over, over));
        assert_eq!(state["winning_lines"] != json!([]), status.len() == 1);
        assert_eq!(server.state(&game), state);
    }
}

fn a_refusal_changes_nothing(store: &Store) {
    let server = Server::start(store, &[]);
    let (game, other) = (server.pair("classic"), server.pair("classic"));
    let before = server.play_all(&game, "5");
    for (token, cell, ply, refusal) in [
        ("", json!("1"), json!(1), (401, "no_token")),
        ("nonsense", json!("1"), json!(1), (403, "not_a_player")),
        (&other.o, json!("1"), json!(1), (403, "not_a_player")),
        (&game.x, json!("1"), json!(1), (403, "not_your_turn")),
        (&game.o, json!("5"), json!(1), (409, "cell_taken")),
        (&game.o, json!("5"), json!(0), (409, "stale_ply")),
        (&game.o, json!("1"), json!(u64::MAX), (409, "stale_ply")),
        (&game.o, json!("d1"), json!(1), (422, "invalid")),
        (&game.o, json!(0), json!(1), (422, "invalid")),
        (&game.o, json!("é\u{0}"), json!(1), (422, "invalid")),
        (&game.o, json!("1"), json!(-1), (422, "invalid")),
        (&game.o, Value::Null, json!(1), (422, "invalid")),
    ] {
        let body = json!({"cell": cell, "ply": ply});
        assert_eq!(server.act(&game, "moves", token, body.clone()).refusal(), refusal, "{body}");
    }
    assert_eq!(
        server.act(&game, "join", "", json!({"name": "Cy"})).refusal(),
        (409, "no_open_seat")
    );
    assert_eq!(server.state(&game), before);

    assert_eq!(server.play_all(&game, "1 2 3 8")["moves"][1], "a1");
    assert_eq!(server.play(&game, 5, "9").refusal(), (409, "game_over"));
    for id in ["00000000000000000000", "short", "%00", "%ff"] {
        let missing = Game { id: id.into(), ..game.clone() };
        assert_eq!(server.get(&missing.path("")).refusal(), (404, "not_found"));
        assert_eq!(server.play(&missing, 0, "1").refusal(), (404, "not_found"));
    }
}

fn a_move_sent_again_is_played_once(store: &Store) {
    let server = Server::start(store, &[]);
    let game = server.pair("classic");
    let first = server.play(&game, 0, "b2").ok();
    assert_eq!(server.act(&game, "moves", &game.x, json!({"cell": 5, "ply": 0})).ok(), first);
    let last = server.play_all(&game, "1 2 3 8");
    assert_eq!(server.play(&game, 0, "b2").ok(), last);
    assert_eq!(server.play(&game, 4, "8").ok(), last);
}

/// The statuses that nine threads get when they all ask at once, in order.
pub(crate) fn race(request: impl Fn(usize) -> u16 + Sync) -> Vec<u16> {
    let (start, request) = (&Barrier::new(9), &request);
    let mut statuses: Vec<u16> = thread::scope(|scope| {
        let racer = |number| {
            scope.spawn(move || {
                start.wait();
                request(number)
            })
        };
        let racers: Vec<_> = (1..=9).map(racer).collect();
        racers.into_iter().map(|racer| racer.join().unwrap()).collect()
    });
    statuses.sort_unstable();
    statuses
}

pub(crate) const ONE_WINNER: [u16; 9] = [200, 409, 409, 409, 409, 409, 409, 409, 409];

fn of_racing_moves_or_joins_exactly_one_wins(store: &Store) {
    let server = Server::start(store, &[]);
    for _ in 0..5 {
        let game = server.create(json!({"x": {"name": "Ada"}, "o": null}));
        assert_eq!(
            race(|_| server.act(&game, "join", "", json!({"name": "Bo"})).status),
            ONE_WINNER
        );
        assert_eq!(race(|cell| server.play(&game, 0, &cell.to_string()).status), ONE_WINNER);
        assert_eq!(ply(&server.state(&game)), 1);
    }
}

fn a_token_keeps_its_seat_and_serves_many_games(store: &Store) {
    let server = Server::start(store, &[]);
    let game = server.pair("classic");
    let again = server.act(&game, "join", &game.o, json!({"name": "Someone else"})).ok();
    assert_eq!((&again["token"], &again["marks"]), (&json!(game.o), &json!(["o"])));
    assert_eq!(again["state"]["o"], json!({"name": "Bo"}));

    let seats = json!({"x": null, "o": {"name": "Ada"}});
    assert_eq!(server.call("POST /api/games", &game.x, seats.clone()).ok()["token"], game.x);
    assert_ne!(server.call("POST /api/games", "weak", seats).ok()["token"], "weak");
    for (token, marks) in [(game.x.as_str(), json!(["x"])), ("", json!([]))] {
        let route = format!("GET {}", game.path("/seats"));
        assert_eq!(server.call(&route, token, Value::Null).ok()["marks"], marks);
    }
}

fn the_list_is_paged_newest_first_and_filtered(store: &Store) {
    let server = Server::start(store, &[]);
    let (finished, playing) = (server.pair("1,1,1"), server.pair("classic"));
    server.play_all(&finished, "1");
    let open = json!({"x": {"name": "Ada"}, "o": null});
    let mut waiting: Vec<String> = (0..22).map(|_| server.create(open.clone()).id).collect();
    waiting.reverse();
    let hidden = json!({"x": {"name": "Bo"}, "o": {"name": "Cy"}, "listed": false});
    let hidden = text(&server.call("POST /api/games", &playing.o, hidden).ok()["state"]["id"]);

    let ids = |query: &str| {
        let (mut ids, mut after) = (Vec::new(), Some(String::new()));
        while let Some(cursor) = after {
            let route = format!("GET /api/games?{query}&after={cursor}");
            let page = server.call(&route, &playing.o, Value::Null).ok();
            ids.extend(page["games"].as_array().unwrap().iter().map(|game| text(&game["id"])));
            after = page["next"].as_str().map(str::to_owned);
        }
        ids
    };
    assert_eq!(server.get("/api/games").ok()["games"].as_array().unwrap().len(), 20);
    assert_eq!(ids(""), [waiting.clone(), vec![playing.id.clone(), finished.id.clone()]].concat());
    assert_eq!(ids("filter=waiting&limit=11"), waiting);
    assert_eq!(ids("filter=playing"), [playing.id.as_str()]);
    assert_eq!(ids("filter=finished"), [finished.id]);
    assert_eq!(ids("filter=yours&limit=1"), [hidden, playing.id.clone()]);
    assert_eq!(server.get("/api/games?filter=yours").status, 401);
    for query in ["after=x", "after=%00", "filter=best", "limit=-1"] {
        assert_eq!(server.get(&format!("/api/games?{query}")).refusal(), (422, "invalid"));
    }
}

fn only_a_player_deletes_a_game(store: &Store) {
    let server = Server::start(store, &[]);
    let (game, other) = (server.pair("classic"), server.pair("classic"));
    let delete = |token| server.delete(&game, token).status;
    assert_eq!(["", &other.x, &game.o, &game.x].map(delete), [401, 403, 204, 404]);
    assert_eq!(server.get("/api/games").ok()["games"], json!([server.state(&other)]));
}

fn names_stay_as_they_were_typed(store: &Store) {
    let server = Server::start(store, &[]);
    let long = "🦀".repeat(40);
    for name in ["Zoë", "李小龍", "ليلى", "<b>&amp;", "'); --", r#"\u0000 \" $1"#, "null", &long]
    {
        let game = server.create(json!({"x": {"name": name}, "o": null}));
        server.act(&game, "join", "", json!({"name": format!(" {name} ")})).ok();
        server.play_all(&game, "5");
        let state = server.state(&game);
        assert_eq!([&state["x"]["name"], &state["o"]["name"]], [name, name]);
    }
    for name in ["", "  ", "a\0b", "a\nb", "\u{1b}[2J", "a\u{202e}b", &"a".repeat(41)] {
        let answer = server.call("POST /api/games", "", json!({"x": {"name": name}, "o": null}));
        assert_eq!(answer.refusal(), (422, "invalid"), "{name:?}");
        assert!(answer.text.contains("a name can"), "{}", answer.text);
    }
}

fn a_game_can_start_from_moves(store: &Store) {
    let server = Server::start(store, &[]);
    let from = |moves| json!({"x": {"name": "Ada"}, "o": {"name": "Bo"}, "moves": moves});
    let game = server.create(from(json!(["a1", "a2", "b1", "b2"])));
    assert_eq!(server.play_all(&game, "c1")["winning_lines"], json!([["a1", "b1", "c1"]]));
    let answer = server.call("POST /api/games", "", from(json!(["a1", "a1"])));
    assert_eq!(answer.json["error"]["message"], "move 2: a1 is already taken");
}

fn no_token_is_stored(store: &Store) {
    let game = Server::start(store, &[]).pair("classic");
    let rows = store.sql("SELECT id || x_key || o_key || creator_key || state FROM games");
    assert_eq!(rows.len(), 1);
    assert!(!rows[0].contains(&game.x) && !rows[0].contains(&game.o));
}

fn a_damaged_game_hides_no_other(store: &Store) {
    let server = Server::start(store, &[]);
    let (damaged, sound) = (server.pair("classic"), server.pair("classic"));
    store.sql(&format!("UPDATE games SET state = '{{' WHERE id = '{}'", damaged.id));
    assert_eq!(server.get("/api/games").ok()["games"], json!([server.state(&sound)]));
    assert_eq!(server.play(&damaged, 0, "5").status, 404);
    server.play_all(&sound, "5");
}
