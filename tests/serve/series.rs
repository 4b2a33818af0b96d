//! How games begin and go: requests sent twice, records, rematches, continuations and deletions.

use std::thread;

use serde_json::{Value, json};

use crate::client::{Client, Game, TOKEN, news, ply, text};
use crate::process::Server;
use crate::store::Store;

on_both_databases![
    a_rematch_swaps_the_marks_and_keeps_the_score,
    a_rematch_is_in_no_list_until_it_is_accepted,
    a_rematch_that_is_called_off_is_gone_and_both_are_told,
    rematches_that_race_agree_on_one_game,
    a_finished_game_is_continued_as_a_new_one,
    a_game_asked_for_twice_is_made_once,
    the_other_player_is_told_who_deleted_the_game,
];

/// A game that X has won, and the rematch that O has offered, in which O is to start.
fn offered(server: &Client) -> (Game, Game) {
    let old = server.pair("classic");
    server.play_all(&old, "1 4 2 5 3");
    let id = text(&server.act(&old, "rematch", &old.o, Value::Null).ok()["id"]);
    (old.clone(), Game { id, x: old.o, o: old.x })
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

    server.delete(&second, &second.x).ok();
    assert_ne!(rematch(&first, &first.x).ok()["id"], next["id"]);
}

fn a_rematch_is_in_no_list_until_it_is_accepted(store: &Store) {
    let server = Server::start(store, &[]);
    for way in ["rematch", "rematch/answer", "move"] {
        let (old, new) = offered(&server);
        server.play_all(&new, "5");
        let lists = || {
            ["", "filter=playing", "filter=yours"]
                .map(|query| server.listed(query, &old.x).contains(&new.id))
        };
        assert_eq!((lists(), &server.state(&old)["rematch_pending"]), ([false; 3], &json!(true)));
        assert_eq!(server.act(&new, "resign", &new.x, Value::Null).refusal(), (409, "not_now"));
        let yes = json!({"accept": true});
        assert_eq!(server.act(&old, "rematch/answer", &old.o, yes.clone()).status, 403);
        assert_eq!(server.play(&new, 1, "5").refusal(), (409, "cell_taken"));
        assert_eq!(lists(), [false; 3]);

        let accepted = match way {
            "move" => server.play_all(&new, "1"),
            "rematch" => server.act(&old, way, &old.x, Value::Null).ok(),
            _ => server.act(&old, way, &old.x, yes.clone()).ok(),
        };
        assert_eq!((text(&accepted["id"]), lists()), (new.id.clone(), [true; 3]), "{way}");
        assert_eq!(news(&server.state(&old)), ["accepted"]);
        assert_eq!(server.act(&old, "rematch/answer", &old.x, yes).ok(), accepted);
        let too_late = server.act(&old, "rematch/answer", &old.x, json!({"accept": false}));
        assert_eq!(too_late.refusal(), (409, "no_offer"));
    }
}

fn a_rematch_that_is_called_off_is_gone_and_both_are_told(store: &Store) {
    let server = Server::start(store, &[]);
    for (by_asker, by_deleting) in [(false, false), (false, true), (true, false), (true, true)] {
        let (old, new) = offered(&server);
        let (token, told) = if by_asker { (&old.o, "withdrawn") } else { (&old.x, "declined") };
        let mut socket = server.watch(&new);
        if by_deleting {
            server.delete(&new, token).ok();
        } else {
            let state = server.act(&old, "rematch/answer", token, json!({"accept": false})).ok();
            assert_eq!(state["id"], old.id);
        }
        let state = server.state(&old);
        assert_eq!((&state["rematch"], news(&state)), (&Value::Null, vec![told]));
        assert_eq!(socket.close_code(), 4404);
        assert!(server.get(&new.path("")).text.contains(told));
        assert_ne!(server.act(&old, "rematch", &old.x, Value::Null).ok()["id"], new.id);
    }
}

fn rematches_that_race_agree_on_one_game(store: &Store) {
    let servers = [(); 2].map(|()| Server::start(store, &[]));
    for _ in 0..5 {
        let old = &servers[0].pair("1,1,1");
        servers[0].play_all(old, "1");
        let [first, second] = thread::scope(|scope| {
            let ask =
                |side: usize| servers[side].act(old, "rematch", old.token(side), Value::Null).ok();
            [0, 1].map(|side| scope.spawn(move || ask(side))).map(|asker| asker.join().unwrap())
        });
        assert_eq!(first["id"], second["id"]);
        assert_eq!(servers[1].listed("filter=yours", &old.x), [text(&first["id"]), old.id.clone()]);
    }
}

fn a_finished_game_is_continued_as_a_new_one(store: &Store) {
    let server = Server::start(store, &[]);
    let from = |game: &Game, token: &str, ply: usize| {
        server.act(game, "continue", token, json!({"ply": ply}))
    };
    let alone = server.create(json!({"x": {"name": "Ada"}, "o": {"name": "Bo"}}));
    assert_eq!(from(&alone, &alone.x, 0).refusal(), (409, "not_now"));
    let won = server.play_all(&alone, "1 4 2 5 3");
    assert_eq!([5, 6].map(|ply| from(&alone, &alone.x, ply).status), [422; 2]);
    assert_eq!(from(&alone, TOKEN, 3).refusal(), (403, "not_a_player"));
    let new = Game { id: text(&from(&alone, &alone.x, 3).ok()["id"]), ..alone.clone() };
    assert_eq!(server.play_all(&new, "3")["other_lines"], json!([won["moves"]]));
    assert_eq!(server.state(&alone), won);

    let shared = server.pair("classic");
    server.play_all(&shared, "1 4 2 5 3");
    let offer = from(&shared, &shared.o, 3).ok();
    assert_eq!((ply(&offer), &offer["o"]["name"]), (3, &json!("Bo")));
    assert_eq!(server.state(&shared)["rematch_from"], 3);
    assert_eq!(from(&shared, &shared.x, 2).refusal(), (409, "not_now"));
    let accepted = server.act(&shared, "rematch/answer", &shared.x, json!({"accept": true})).ok();
    assert_eq!(accepted["id"], offer["id"]);
    let another = from(&shared, &shared.x, 2).ok();
    assert_eq!((ply(&another), &another["o"]), (2, &Value::Null));
}

fn a_game_asked_for_twice_is_made_once(store: &Store) {
    let servers = &[(); 2].map(|()| Server::start(store, &[]));
    let create = |server: usize, token, id: &str, name: &str| {
        let request = json!({"x": {"name": name}, "o": {"machine": "easy"}, "moves": ["b2"], "request_id": id});
        text(&servers[server % 2].call("POST /api/games", token, request).ok()["state"]["id"])
    };
    let ids = thread::scope(|scope| {
        [0, 1, 2, 3]
            .map(|server| scope.spawn(move || create(server, TOKEN, "1", "Ada")))
            .map(|it| it.join().unwrap())
    });
    let game = Game { id: ids[0].clone(), x: TOKEN.into(), o: TOKEN.into() };
    let answered = servers[0].state_at(&game, 2);
    assert_eq!(create(1, TOKEN, "1", "Ada"), game.id);
    assert_eq!(
        (servers[0].listed("", ""), servers[1].state(&game)),
        (vec![game.id.clone()], answered)
    );
    for other in
        [create(0, TOKEN, "2", "Ada"), create(0, TOKEN, "1", "Bo"), create(0, "", "1", "Ada")]
    {
        assert_ne!(other, game.id);
    }
}

fn the_other_player_is_told_who_deleted_the_game(store: &Store) {
    let server = Server::start(store, &[]);
    let game = server.pair("classic");
    let mut socket = server.watch(&game);
    socket.next();
    server.delete(&game, &game.o).ok();
    let told = "the player of O deleted this game";
    assert_eq!(socket.message().to_text().unwrap(), told);
    for answer in [server.get(&game.path("")), server.play(&game, 0, "5")] {
        assert_eq!((answer.status, answer.json["error"]["message"].as_str()), (404, Some(told)));
    }
}

#[test]
fn a_game_from_a_record_keeps_its_ending_and_its_machine_waits() {
    let store = Store::sqlite();
    let server = Server::start(&store, &[]);
    let request = |result: &str, ending: &str| json!({"x": {"name": "Ada"}, "o": {"machine": "easy"}, "moves": ["b2"], "result": result, "ending": ending});
    for (result, ending) in
        [("o", "resignation"), ("x", "time"), ("draw", "agreement"), ("x", "declared")]
    {
        let state = server.state(&server.create(request(result, ending)));
        assert_eq!([&state["status"], &state["ending"]], [result, ending]);
        assert_eq!((ply(&state), &state["to_move"]), (1, &Value::Null));
    }
    assert_eq!(
        server.call("POST /api/games", "", request("x", "line")).refusal(),
        (422, "invalid")
    );
}
