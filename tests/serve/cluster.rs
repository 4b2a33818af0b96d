//! Several servers on one PostgreSQL.

use serde_json::json;

use crate::client::ply;
use crate::crowd::Crowd;
use crate::faults::UNLIMITED;
use crate::guards::OPEN_GAME;
use crate::play::{ONE_WINNER, race};
use crate::process::{Server, eventually};
use crate::store::{OwnCluster, Store};

fn two_servers(store: &Store) -> [Server; 2] {
    [(); 2].map(|()| Server::start(store, UNLIMITED))
}

#[test]
#[ignore = "needs scripts/with-postgres"]
fn a_change_on_one_server_reaches_watchers_on_another() {
    let store = Store::postgres();
    let servers = two_servers(&store);
    let game = servers[0].pair("26,2,26");
    let mut sockets = servers.each_ref().map(|server| server.watch(&game));
    for ply in 0..30 {
        let state = servers[ply % 2].play(&game, ply, &(ply + 1).to_string()).ok();
        sockets.iter_mut().for_each(|socket| assert_eq!(socket.state_at(ply + 1), state));
    }
    // The slow poll would have carried these moves too, in the end.
    assert!(servers.iter().all(|server| server.metric("noughts_notices_total") > 0.0));
    servers[0].delete(&game, &game.x).ok();
    assert_eq!(sockets[1].close_code(), 4404);
}

#[test]
#[ignore = "needs scripts/with-postgres"]
fn of_moves_that_race_through_different_servers_exactly_one_wins() {
    let store = Store::postgres();
    let servers = two_servers(&store);
    for _ in 0..10 {
        let game = servers[0].pair("classic");
        assert_eq!(
            race(|cell| servers[cell % 2].play(&game, 0, &cell.to_string()).status),
            ONE_WINNER
        );
        assert_eq!(ply(&servers[1].state(&game)), 1);
    }
}

#[test]
#[ignore = "needs scripts/with-postgres"]
fn play_goes_on_at_the_server_that_survives() {
    let store = Store::postgres();
    let [doomed, survivor] = two_servers(&store);
    let crowd = Crowd::start(&[&doomed, &survivor]);
    let mut socket = survivor.watch(&crowd.games[0]);
    let machines = json!({"x": {"machine": "random"}, "o": {"machine": "random"}, "game": "5,5,5"});
    let machines = doomed.create(machines);
    crowd.move_to(&[&survivor]);
    drop(doomed);
    socket.state_at(crowd.finish(&survivor)[0]);

    let end = survivor.end_of(&machines);
    assert_eq!(end["version"], ply(&end) + 1);
}

#[test]
#[ignore = "needs scripts/with-postgres"]
fn a_dropped_listener_misses_nothing() {
    let store = Store::postgres();
    let [mover, watcher] = two_servers(&store);
    let game = mover.pair("classic");
    let mut socket = watcher.watch(&game);
    let listeners = "FROM pg_stat_activity WHERE datname = current_database()
                     AND application_name = 'noughts listener' AND query LIKE 'LISTEN%'";
    for (ply, cell) in ["1", "2", "3"].into_iter().enumerate() {
        eventually("both to listen", || {
            (store.sql(&format!("SELECT query {listeners}")).len() == 2).then_some(())
        });
        store.sql(&format!("SELECT pg_terminate_backend(pid) {listeners}"));
        let state = mover.play(&game, ply, cell).ok();
        assert_eq!(socket.state_at(ply + 1), state);
    }
    assert!(watcher.log().contains("was lost"));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn everything_recovers_from_a_crash_of_postgres() {
    let cluster = OwnCluster::start();
    let store = Store::in_cluster(&cluster.url);
    let [first, second] = two_servers(&store);
    let crowd = Crowd::start(&[&first, &second]);
    let (game, mut socket) = (crowd.games[0].clone(), second.watch(&crowd.games[0]));

    cluster.control("crash");
    for server in [&first, &second] {
        for answer in [
            server.get("/healthz"),
            server.get("/api/games"),
            server.send("POST /api/games", &[], OPEN_GAME),
        ] {
            assert_eq!(
                (answer.refusal(), answer.header("retry-after")),
                ((503, "unavailable"), "1")
            );
        }
        assert_eq!(server.try_watch(&game, &[]).err(), Some(503));
        assert_eq!(server.metric("noughts_database_up"), 0.0);
    }

    cluster.control("start");
    for server in [&first, &second] {
        eventually("good health", || (server.get("/healthz").status == 200).then_some(()));
    }
    crowd.move_to(&[&first]);
    let moves = crowd.finish(&first);
    assert_eq!(socket.state_at(moves[0]), second.state(&game));
    let password = cluster.url.split([':', '@']).nth(2).unwrap();
    assert!(first.log().contains("the database is back") && !first.log().contains(password));
}

#[test]
#[ignore = "needs scripts/with-postgres"]
fn a_database_that_stops_answering_is_given_up_on() {
    let store = Store::postgres();
    let server = Server::start(&store, &[]);
    let game = server.pair("classic");
    store.sql(
        "CREATE FUNCTION hang() RETURNS trigger LANGUAGE plpgsql
         AS 'BEGIN PERFORM pg_sleep(3600); RETURN NEW; END';
         CREATE TRIGGER hang BEFORE UPDATE ON games FOR EACH ROW EXECUTE FUNCTION hang()",
    );
    assert_eq!(server.play(&game, 0, "5").refusal(), (503, "unavailable"));
    store.sql("DROP TRIGGER hang ON games");
    assert_eq!(server.play_all(&game, "1")["moves"], json!(["a1"]));
}
