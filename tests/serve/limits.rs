//! Each limit refuses, and then lets go.

use std::io::{self, ErrorKind, Read, Write};
use std::thread;

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::Message;

use crate::client::{Answer, Client};
use crate::guards::OPEN_GAME;
use crate::machine::{long_thought, wait_for_machine_queue};
use crate::process::{Server, eventually};
use crate::store::Store;

const IMPATIENT: [&str; 2] = ["--client-timeout", "500ms"];

/// Asks until it is refused as too fast.
pub(crate) fn flood(request: impl Fn() -> Answer) -> Answer {
    (0..5000).map(|_| request()).find(|answer| answer.status == 429).expect("a refusal")
}

/// The connection that asks for the metrics is the only one left.
fn wait_until_alone(server: &Client) {
    eventually("the client to be dropped", || {
        let report = server.try_send("GET /metrics", &[], b"")?.text;
        report.contains("\nnoughts_connections 1\n").then_some(())
    });
}

#[test]
fn thirty_pupils_behind_one_address_never_notice() {
    let store = Store::sqlite();
    let server = Server::start(&store, &[]);
    let lesson = || {
        let games = [(); 3].map(|()| server.pair("classic"));
        let sockets = games.each_ref().map(|game| server.watch(game));
        games.iter().for_each(|game| drop(server.play_all(game, "1 2 3 5 4 6 8 7 9")));
        sockets
    };
    thread::scope(|scope| {
        let pupils: Vec<_> = (0..30).map(|_| scope.spawn(lesson)).collect();
        let sockets: Vec<_> = pupils.into_iter().flat_map(|pupil| pupil.join().unwrap()).collect();
        for mut socket in sockets {
            assert_eq!(socket.state_at(9)["status"], "draw");
        }
    });
}

#[test]
fn a_flood_of_new_games_is_told_when_to_come_back() {
    let store = Store::sqlite();
    let server = Server::start(&store, &[]);
    let create = || server.send("POST /api/games", &[], OPEN_GAME);
    let refused = flood(create);
    assert_eq!((refused.refusal(), refused.header("retry-after")), ((429, "too_fast"), "1"));
    eventually("the limit to lift", || (create().status == 201).then_some(()));
}

/// The requests are sent without waiting for answers, so as to outrun the limit on any machine.
#[test]
fn a_flood_of_moves_is_refused() {
    let store = Store::sqlite();
    let server = Server::start(&store, &[]);
    let (game, body) = (server.pair("classic"), r#"{"cell": "b2", "ply": 0}"#);
    let (path, token, length) = (game.path("/moves"), &game.x, body.len());
    let request = |connection| {
        format!(
            "POST {path} HTTP/1.1\r\nauthorization: Bearer {token}\r\n\
             content-length: {length}\r\nconnection: {connection}\r\n\r\n{body}"
        )
    };
    let ten_requests = request("keep-alive").repeat(9) + &request("close");
    eventually("a refusal", || {
        let mut streams: Vec<_> = (0..100).map(|_| server.connect()).collect();
        streams.iter_mut().for_each(|stream| stream.write_all(ten_requests.as_bytes()).unwrap());
        let mut answers = streams.into_iter().map(|stream| io::read_to_string(stream).unwrap());
        answers.find(|answers| answers.contains("too many moves from your address"))
    });
    assert_eq!(server.state(&game)["moves"], json!(["b2"]));
}

#[test]
fn sockets_are_limited_for_each_client_and_in_all() {
    let store = Store::sqlite();
    let server = Server::start(&store, &["--max-sockets", "257", "--trusted-proxy", "127.0.0.1"]);
    let game = server.pair("classic");
    let watch_from = |address| server.try_watch(&game, &[("x-forwarded-for", address)]);
    let mut sockets: Vec<_> = (0..256).map(|_| watch_from("192.0.2.1").unwrap()).collect();
    assert_eq!(watch_from("192.0.2.1").err(), Some(429));
    sockets.push(watch_from("192.0.2.2").unwrap());
    assert_eq!(watch_from("192.0.2.3").err(), Some(429));
    sockets.swap_remove(0);
    eventually("a free place", || watch_from("192.0.2.1").ok());
}

#[cfg(unix)]
#[test]
fn connections_past_the_limit_on_files_are_turned_away() {
    use crate::process::{PROGRAM, isolated};

    let store = Store::sqlite();
    let script = r#"ulimit -n 100 && exec "$0" serve --listen 127.0.0.1:0"#;
    let server = Server::spawn(isolated("sh", &store).args(["-c", script, PROGRAM]));
    let idle: Vec<_> = (0..100).map(|_| server.connect()).collect();
    let mut answer = String::new();
    server.connect().read_to_string(&mut answer).unwrap();
    assert!(answer.starts_with("HTTP/1.1 429") && answer.contains("no room"), "{answer}");
    drop(idle);
    wait_until_alone(&server);
}

#[test]
fn a_socket_that_sends_too_much_is_closed() {
    let store = Store::sqlite();
    let server = Server::start(&store, &[]);
    let game = server.pair("classic");
    let [mut large, mut many] = [(); 2].map(|()| server.watch(&game));
    large.socket.send(Message::text("a".repeat(1025))).unwrap();
    assert_eq!(large.close_code(), 1009);
    (0..201).for_each(|_| many.socket.send(Message::text("hello")).unwrap());
    assert_eq!(many.close_code(), 1008);
}

#[test]
fn slow_or_huge_headers_and_a_slow_body_are_cut_off() {
    let store = Store::sqlite();
    let (patient, impatient) = (Server::start(&store, &[]), Server::start(&store, &IMPATIENT));
    let huge = format!("GET / HTTP/1.1\r\nx: {}\r\n\r\n", "a".repeat(33_000));
    for (server, request, expected) in [
        (&impatient, "", ""),
        (&impatient, "GET / HTTP/1.1\r\nhost: ", ""),
        (&impatient, "POST /api/games HTTP/1.1\r\ncontent-length: 99\r\n\r\n{", "HTTP/1.1 408"),
        (&patient, &huge, "HTTP/1.1 431"),
    ] {
        let (mut stream, mut answer) = (server.connect(), String::new());
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut answer).unwrap();
        assert!(answer.starts_with(expected), "{answer}");
    }
    wait_until_alone(&impatient);
}

#[test]
fn a_client_that_never_reads_is_dropped() {
    let store = Store::sqlite();
    let game = Server::start(&store, &[]).pair("classic");
    let server = Server::start(&store, &IMPATIENT);
    let deaf_socket = eventually("a socket", || server.try_watch(&game, &[]).ok());
    let (mut stream, requests) =
        (server.connect(), b"GET /api/openapi.json HTTP/1.1\r\n\r\n".repeat(100));
    let failure =
        std::iter::repeat_with(|| stream.write_all(&requests)).find_map(Result::err).unwrap();
    assert!(!matches!(failure.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut), "{failure}");
    wait_until_alone(&server);
    drop(deaf_socket);
}

#[test]
fn a_full_queue_for_the_machine_refuses_more_work_for_it_and_nothing_else() {
    let store = Store::sqlite();
    let server = Server::start(&store, &["--machine-time", "1h", "--machine-queue", "1"]);
    let waiting = server.create(json!({"x": {"name": "Ada"}, "o": {"machine": "best"}}));
    let mut thinking = 0.0;
    let refused = loop {
        let answer = server.call("POST /api/games", &waiting.x, long_thought());
        if answer.status != 201 {
            break answer;
        }
        thinking += 1.0;
        wait_for_machine_queue(&server, thinking);
    };
    assert_eq!((refused.refusal(), refused.header("retry-after")), ((429, "busy"), "2"));
    assert_eq!(server.play(&waiting, 0, "5").refusal(), (429, "busy"));
    assert_eq!(server.state(&waiting)["moves"], json!([]));

    server.play_all(&server.pair("classic"), "5 1");
    server.state_at(&server.create(json!({"x": {"machine": "easy"}, "o": null})), 1);
    let yours = server.call("GET /api/games?filter=yours", &waiting.x, Value::Null).ok();
    for id in yours["games"].as_array().unwrap().iter().map(|game| game["id"].as_str().unwrap()) {
        server.call(&format!("DELETE /api/games/{id}"), &waiting.x, Value::Null).ok();
    }
    wait_for_machine_queue(&server, 0.0);
}

#[test]
fn games_of_the_machine_against_itself_leave_room_for_people() {
    let store = Store::sqlite();
    let server = Server::start(&store, &["--machine-time", "1h", "--machine-queue", "10"]);
    let mut itself = long_thought();
    itself["x"] = itself["o"].clone();
    for _ in 0..20 {
        server.create(itself.clone());
    }
    eventually("a queue", || (server.metric("noughts_machine_queue") >= 6.0).then_some(()));
    server.create(long_thought());
}
