//! A tournament with scripted players, through the JSON routes.

use std::collections::{BTreeMap, HashSet};

use serde_json::{Value, json};

use crate::client::{Answer, Client, Game, ply, text};
use crate::process::eventually;

pub(crate) struct Event {
    pub(crate) id: String,
    pub(crate) organiser: String,
    /// By name.
    pub(crate) tokens: BTreeMap<String, String>,
}

pub(crate) fn list<'a>(tournament: &'a Value, field: &str) -> &'a [Value] {
    tournament[field].as_array().unwrap()
}

/// One field of each standing.
pub(crate) fn column(tournament: &Value, field: &str) -> Value {
    list(tournament, "standings").iter().map(|line| line[field].clone()).collect()
}

impl Event {
    /// A Swiss with `terms`, which `names` have joined.
    pub(crate) fn new(server: &Client, mut terms: Value, names: &[&str]) -> Event {
        terms["name"] = "Class 7b".into();
        terms["system"] = terms.get("system").cloned().unwrap_or("swiss".into());
        let made = server.call("POST /api/tournaments", "", terms);
        assert_eq!(made.status, 201, "{made:?}");
        let (id, organiser) = (text(&made.json["tournament"]["id"]), text(&made.json["token"]));
        let mut event = Event { id, organiser, tokens: BTreeMap::new() };
        names.iter().for_each(|name| drop(event.join(server, name).ok()));
        event
    }

    pub(crate) fn started(server: &Client, terms: Value, names: &[&str]) -> Event {
        let event = Event::new(server, terms, names);
        event.instruct(server, "start", Value::Null).ok();
        event
    }

    pub(crate) fn path(&self, rest: &str) -> String {
        format!("/api/tournaments/{}{rest}", self.id)
    }

    pub(crate) fn post(&self, server: &Client, route: &str, token: &str, body: Value) -> Answer {
        server.call(&format!("POST {}/{route}", self.path("")), token, body)
    }

    pub(crate) fn instruct(&self, server: &Client, route: &str, body: Value) -> Answer {
        self.post(server, route, &self.organiser, body)
    }

    pub(crate) fn join(&mut self, server: &Client, name: &str) -> Answer {
        let answer = self.post(server, "join", "", json!({"name": name}));
        self.tokens.extend(answer.json["token"].as_str().map(|token| (name.into(), token.into())));
        answer
    }

    pub(crate) fn read(&self, server: &Client) -> Value {
        server.get(&self.path("")).ok()
    }

    pub(crate) fn end(&self, server: &Client) -> Value {
        eventually("the end", || Some(self.read(server)).filter(|it| it["status"] == "finished"))
    }

    /// The games that have no result. The machine's token is empty.
    pub(crate) fn open_games(&self, tournament: &Value) -> Vec<Game> {
        let token = |name| self.tokens.get(&text(name)).cloned().unwrap_or_default();
        let open = list(tournament, "pairings")
            .iter()
            .filter(|it| it["result"].is_null() && it["o"].is_string());
        open.map(|it| Game { id: text(&it["game"]), x: token(&it["x"]), o: token(&it["o"]) })
            .collect()
    }

    /// Takes the first empty cell in each open game, and returns whether the tournament is over. The
    /// server may die meanwhile, and others may be making the same moves.
    pub(crate) fn step(&self, server: &Client) -> Option<bool> {
        let read = |path: String| {
            server.try_call(&format!("GET {path}"), "", &Value::Null).map(Answer::ok)
        };
        let tournament = read(self.path(""))?;
        for game in self.open_games(&tournament) {
            let ply = ply(&read(game.path(""))?);
            let route = format!("POST {}", game.path("/moves"));
            let answer =
                server.try_call(&route, game.token(ply), &json!({"cell": ply + 1, "ply": ply}))?;
            assert!([200, 409].contains(&answer.status), "{answer:?}");
        }
        Some(tournament["status"] == "finished")
    }
}

/// Each of `players` is in each of `rounds` once, no two meet twice, and every point is there.
pub(crate) fn assert_whole(tournament: &Value, players: usize, rounds: usize) {
    let (mut seats, mut pairs) = (HashSet::new(), HashSet::new());
    for pairing in list(tournament, "pairings") {
        let mut names: Vec<_> =
            ["x", "o"].iter().filter_map(|side| pairing[side].as_str()).collect();
        names.sort_unstable();
        assert!(
            names.iter().all(|&name| seats.insert((pairing["round"].as_u64(), name)))
                && pairs.insert(names),
            "{tournament}"
        );
    }
    let points: f64 =
        list(tournament, "standings").iter().map(|it| it["points"].as_f64().unwrap()).sum();
    assert_eq!((seats.len(), points as usize), (players * rounds, pairs.len()), "{tournament}");
}
