//! One client does not cost the others. How long they wait is measured by `noughts-load fairness`.

use std::io::Write;

use serde_json::{Value, json};

use crate::client::{Answer, Client, Game, text};
use crate::limits::flood;
use crate::machine::long_thought;
use crate::process::{Server, eventually};
use crate::store::Store;

const BEHIND_A_PROXY: &str = "--trusted-proxy=127.0.0.1";
const HEAVY: (&str, &str) = ("x-forwarded-for", "192.0.2.1");
const LIGHT: (&str, &str) = ("x-forwarded-for", "192.0.2.2");
const UPLOAD: (&str, &str) = ("content-type", "multipart/form-data; boundary=B");

fn create(server: &Client, visitor: (&'static str, &str), request: &Value) -> Answer {
    server.send("POST /api/games", &[visitor], request.to_string().as_bytes())
}

fn upload(server: &Client, visitor: (&'static str, &str), record: &str) -> Answer {
    let part = "content-disposition: form-data; name=\"record\"; filename=\"a\"";
    let body = format!("--B\r\n{part}\r\n\r\n{record}\r\n--B--\r\n");
    server.send("POST /records", &[visitor, UPLOAD], body.as_bytes())
}

#[test]
fn a_client_who_fills_the_machines_queue_is_refused_while_another_is_answered() {
    let store = Store::sqlite();
    let server = Server::start(&store, &[BEHIND_A_PROXY, "--machine-time=1h", "--machine-queue=4"]);
    let refused = flood(|| create(&server, HEAVY, &long_thought()));
    assert_eq!(refused.refusal(), (429, "busy"));
    for (board, moves) in
        [("classic", json!(["b2"])), ("gomoku", json!(["a1", "h8", "b1", "h10", "c1", "k3", "d1"]))]
    {
        let request =
            json!({"x": {"name": "Bo"}, "o": {"machine": "hard"}, "game": board, "moves": moves});
        let id = text(&create(&server, LIGHT, &request).ok()["state"]["id"]);
        let game = Game { id, x: String::new(), o: String::new() };
        server.state_at(&game, moves.as_array().unwrap().len() + 1);
    }
}

#[test]
fn records_that_are_refused_count_against_their_sender_alone() {
    let store = Store::sqlite();
    let server = Server::start(&store, &[BEHIND_A_PROXY]);
    assert!(flood(|| upload(&server, HEAVY, "()()")).text.contains("many uploads"));
    assert!(upload(&server, LIGHT, "b2 a1").status < 400);
}

#[test]
fn a_client_can_have_only_so_many_uploads_in_the_servers_memory() {
    let store = Store::sqlite();
    let server = Server::start(&store, &[BEHIND_A_PROXY]);
    let unfinished = [(); 40].map(|()| {
        let mut stream = server.connect();
        let head = format!("{}: {}\r\n{}: {}", HEAVY.0, HEAVY.1, UPLOAD.0, UPLOAD.1);
        write!(stream, "POST /records HTTP/1.1\r\n{head}\r\ncontent-length: 99\r\n\r\n").unwrap();
        stream
    });
    let refusals = r#"noughts_requests_total{route="/records",status="429"}"#;
    eventually("the last 8 to be refused", || (server.metric(refusals) == 8.0).then_some(()));
    assert!(upload(&server, HEAVY, "b2").text.contains("large transfers"));
    assert!(upload(&server, LIGHT, "b2").status < 400);
    drop(unfinished);
    eventually("room", || (upload(&server, HEAVY, "b2").status < 400).then_some(()));
}
