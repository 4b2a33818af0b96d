//! Talking to a server in plain JSON, as an outside program would. Every answer that any test gets
//! is checked against the OpenAPI description.

use std::net::{SocketAddr, TcpStream};

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{self, HandshakeError, Message, WebSocket};
use ureq::http::{HeaderMap, Request};

use crate::openapi;
use crate::process::{PATIENCE, eventually};

/// A token of one's own choosing.
pub(crate) const TOKEN: &str = "00000000000000000000000000000ada";

pub(crate) type Headers<'a> = &'a [(&'static str, &'a str)];

#[derive(Clone)]
pub(crate) struct Client {
    pub(crate) address: SocketAddr,
    agent: ureq::Agent,
}

#[derive(Debug)]
pub(crate) struct Answer {
    pub(crate) status: u16,
    pub(crate) headers: HeaderMap,
    pub(crate) text: String,
    /// Null if the text is not JSON.
    pub(crate) json: Value,
}

impl Answer {
    #[track_caller]
    pub(crate) fn ok(self) -> Value {
        assert!((200..300).contains(&self.status), "{} {}", self.status, self.text);
        self.json
    }

    pub(crate) fn refusal(&self) -> (u16, &str) {
        (self.status, self.json["error"]["code"].as_str().unwrap_or(&self.text))
    }

    pub(crate) fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }
}

/// A game's id, with the tokens for X and for O.
#[derive(Clone, Debug)]
pub(crate) struct Game {
    pub(crate) id: String,
    pub(crate) x: String,
    pub(crate) o: String,
}

impl Game {
    pub(crate) fn path(&self, rest: &str) -> String {
        format!("/api/games/{}{rest}", self.id)
    }

    pub(crate) fn token(&self, ply: usize) -> &str {
        if ply.is_multiple_of(2) { &self.x } else { &self.o }
    }
}

pub(crate) fn text(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}

pub(crate) fn ply(state: &Value) -> usize {
    state["moves"].as_array().unwrap().len()
}

/// The kinds of the events that led to `state`.
pub(crate) fn news(state: &Value) -> Vec<&str> {
    let events = state["events"].as_array().unwrap().iter();
    let latest = events.filter(|event| event["version"] == state["version"]);
    latest.map(|event| event["kind"].as_str().unwrap()).collect()
}

impl Client {
    /// It keeps no connection between requests, so none can have gone stale.
    pub(crate) fn new(address: SocketAddr) -> Client {
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        let config = config.max_redirects(0).max_idle_connections(0).timeout_global(Some(PATIENCE));
        Client { address, agent: config.build().into() }
    }

    /// `route` is a method and a path. Returns `None` if no answer came.
    pub(crate) fn try_send(&self, route: &str, headers: Headers, body: &[u8]) -> Option<Answer> {
        let (method, path) = route.split_once(' ').unwrap();
        let mut request =
            Request::builder().method(method).uri(format!("http://{}{path}", self.address));
        for &(name, value) in headers {
            request = request.header(name, value);
        }
        let (head, mut body) = match body {
            [] if method == "GET" => self.agent.run(request.body(()).unwrap()),
            body => self.agent.run(request.body(body).unwrap()),
        }
        .ok()?
        .into_parts();
        let text = body.read_to_string().ok()?;
        let json = serde_json::from_str(&text).unwrap_or_default();
        let answer = Answer { status: head.status.as_u16(), headers: head.headers, text, json };
        openapi::check_answer(method, path, &answer);
        Some(answer)
    }

    pub(crate) fn send(&self, route: &str, headers: Headers, body: &[u8]) -> Answer {
        self.try_send(route, headers, body).expect("the server answers")
    }

    /// An empty token, or a null body, is left out.
    pub(crate) fn try_call(&self, route: &str, token: &str, body: &Value) -> Option<Answer> {
        let bearer = format!("Bearer {token}");
        let headers = [("content-type", "application/json"), ("authorization", &bearer)];
        let bytes = if body.is_null() { String::new() } else { body.to_string() };
        let answer = self.try_send(
            route,
            &headers[..if token.is_empty() { 1 } else { 2 }],
            bytes.as_bytes(),
        )?;
        if answer.status < 300 {
            openapi::check_request(route, body);
        }
        Some(answer)
    }

    pub(crate) fn call(&self, route: &str, token: &str, body: Value) -> Answer {
        self.try_call(route, token, &body).expect("the server answers")
    }

    pub(crate) fn get(&self, path: &str) -> Answer {
        self.send(&format!("GET {path}"), &[], b"")
    }

    pub(crate) fn act(&self, game: &Game, action: &str, token: &str, body: Value) -> Answer {
        self.call(&format!("POST {}/{action}", game.path("")), token, body)
    }

    /// Gives the creator's token to both sides.
    pub(crate) fn create(&self, request: Value) -> Game {
        let admission = self.call("POST /api/games", "", request).ok();
        let token = text(&admission["token"]);
        Game { id: text(&admission["state"]["id"]), x: token.clone(), o: token }
    }

    /// Ada against Bo, each with a token of their own.
    pub(crate) fn pair(&self, board: &str) -> Game {
        self.pair_with(json!({"game": board}))
    }

    pub(crate) fn pair_with(&self, mut request: Value) -> Game {
        (request["x"], request["o"]) = (json!({"name": "Ada"}), Value::Null);
        let game = self.create(request);
        let admission = self.act(&game, "join", "", json!({"name": "Bo"})).ok();
        Game { o: text(&admission["token"]), ..game }
    }

    pub(crate) fn state(&self, game: &Game) -> Value {
        self.get(&game.path("")).ok()
    }

    pub(crate) fn state_at(&self, game: &Game, moves: usize) -> Value {
        eventually("a move", || Some(self.state(game)).filter(|state| ply(state) >= moves))
    }

    pub(crate) fn end_of(&self, game: &Game) -> Value {
        eventually("the end", || {
            Some(self.state(game)).filter(|state| state["status"] != "playing")
        })
    }

    pub(crate) fn delete(&self, game: &Game, token: &str) -> Answer {
        self.call(&format!("DELETE {}", game.path("")), token, Value::Null)
    }

    /// The ids on the first page of a list.
    pub(crate) fn listed(&self, query: &str, token: &str) -> Vec<String> {
        let page = self.call(&format!("GET /api/games?{query}"), token, Value::Null).ok();
        page["games"].as_array().unwrap().iter().map(|game| text(&game["id"])).collect()
    }

    pub(crate) fn play(&self, game: &Game, ply: usize, cell: &str) -> Answer {
        self.act(game, "moves", game.token(ply), json!({"cell": cell, "ply": ply}))
    }

    /// Plays on from the game's last move, and returns the state that this leaves.
    pub(crate) fn play_all(&self, game: &Game, cells: &str) -> Value {
        let play = |state: Value, cell| self.play(game, ply(&state), cell).ok();
        cells.split(' ').fold(self.state(game), play)
    }

    pub(crate) fn watch(&self, game: &Game) -> Socket {
        self.try_watch(game, &[])
            .unwrap_or_else(|status| panic!("the socket was refused: {status}"))
    }

    /// The error is the status of the refusal.
    pub(crate) fn try_watch(&self, game: &Game, headers: Headers) -> Result<Socket, u16> {
        let url = format!("ws://{}{}", self.address, game.path("/live"));
        let mut request = url.into_client_request().unwrap();
        for &(name, value) in headers {
            request.headers_mut().insert(name, value.parse().unwrap());
        }
        match tungstenite::client(request, self.connect()) {
            Ok((socket, _)) => Ok(Socket { socket, version: 0 }),
            Err(HandshakeError::Failure(tungstenite::Error::Http(answer))) => {
                Err(answer.status().as_u16())
            }
            Err(other) => panic!("{other}"),
        }
    }

    pub(crate) fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_write_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    pub(crate) fn metric(&self, name: &str) -> f64 {
        let report = self.get("/metrics").text;
        let value = report.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
        value.map_or(0.0, |value| value.parse().unwrap())
    }
}

pub(crate) struct Socket {
    pub(crate) socket: WebSocket<TcpStream>,
    version: u64,
}

impl Socket {
    /// The next text or close. Pings alone do not keep a test waiting for ever.
    pub(crate) fn message(&mut self) -> Message {
        eventually("a message", || Some(self.socket.read().unwrap()).filter(|next| !next.is_ping()))
    }

    /// The next state, which must be newer than the last.
    pub(crate) fn next(&mut self) -> Value {
        let state: Value = serde_json::from_str(self.message().to_text().unwrap()).unwrap();
        openapi::check_state(&state);
        let version = state["version"].as_u64().unwrap();
        assert!(version > self.version, "version {version} came after {}", self.version);
        self.version = version;
        state
    }

    pub(crate) fn state_at(&mut self, moves: usize) -> Value {
        std::iter::repeat_with(|| self.next()).find(|state| ply(state) >= moves).unwrap()
    }

    pub(crate) fn close_code(&mut self) -> u16 {
        loop {
            if let Message::Close(frame) = self.message() {
                return frame.unwrap().code.into();
            }
        }
    }
}
