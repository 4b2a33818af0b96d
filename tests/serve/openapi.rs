//! Holds the OpenAPI description and the server's real answers together.

use std::collections::HashMap;
use std::io::{Read, Write};
use std::sync::{Arc, LazyLock, Mutex};

use jsonschema::Validator;
use serde_json::{Value, json};

use crate::client::Answer;
use crate::event::Event;
use crate::process::Server;
use crate::store::Store;

/// It is read without the tests' client, which checks every answer against it.
static DESCRIPTION: LazyLock<Value> = LazyLock::new(|| {
    let store = Store::sqlite();
    let server = Server::start(&store, &[]);
    let (mut stream, mut answer) = (server.connect(), String::new());
    stream.write_all(b"GET /api/openapi.json HTTP/1.0\r\n\r\n").unwrap();
    stream.read_to_string(&mut answer).unwrap();
    serde_json::from_str(answer.split_once("\r\n\r\n").unwrap().1).unwrap()
});
const JSON_SCHEMA: &str = "/content/application~1json/schema/$ref";

fn operation(method: &str, path: &str) -> Option<&'static Value> {
    let mut parts: Vec<&str> = path.split('?').next()?.split('/').collect();
    if let ["", "api", "games" | "tournaments", id, ..] = parts.as_mut_slice() {
        *id = "{id}";
    }
    DESCRIPTION["paths"].get(parts.join("/"))?.get(method.to_lowercase())
}

/// Stricter than the description in one way: a field that is not described is a mismatch.
fn validator(reference: &str) -> Arc<Validator> {
    static MADE: LazyLock<Mutex<HashMap<String, Arc<Validator>>>> = LazyLock::new(Mutex::default);
    let make = || {
        let mut components = DESCRIPTION["components"].clone();
        let schemas = components["schemas"].as_object_mut().unwrap().values_mut();
        for schema in schemas.filter(|schema| schema.get("properties").is_some()) {
            schema["additionalProperties"] = false.into();
        }
        let schema = json!({"$ref": reference, "components": components});
        Arc::new(jsonschema::draft202012::new(&schema).unwrap())
    };
    MADE.lock().unwrap().entry(reference.to_owned()).or_insert_with(make).clone()
}

#[track_caller]
fn check(reference: &Value, value: &Value) {
    if let Err(mismatch) = validator(reference.as_str().unwrap()).validate(value) {
        panic!("{value} is no {reference}: {mismatch}");
    }
}

pub(crate) fn check_answer(method: &str, path: &str, answer: &Answer) {
    let Some(operation) = operation(method, path) else { return };
    let described = operation["responses"].get(answer.status.to_string());
    let described =
        described.unwrap_or_else(|| panic!("{method} {path} is not said to give {answer:?}"));
    if let Some(reference) = described.pointer(JSON_SCHEMA) {
        check(reference, &answer.json);
        assert_eq!(answer.header("content-type"), "application/json");
    }
}

pub(crate) fn check_request(route: &str, body: &Value) {
    let (method, path) = route.split_once(' ').unwrap();
    if let Some(reference) =
        operation(method, path).and_then(|it| it["requestBody"].pointer(JSON_SCHEMA))
    {
        check(reference, body);
    }
}

pub(crate) fn check_state(state: &Value) {
    check(&"#/components/schemas/State".into(), state);
}

#[test]
fn the_check_notices_a_missing_extra_or_mistyped_field() {
    let store = Store::sqlite();
    let server = Server::start(&store, &[]);
    let (state, schema) =
        (server.state(&server.pair("classic")), validator("#/components/schemas/State"));
    for (field, value) in [
        ("ending", json!("boredom")),
        ("more", json!(2)),
        ("k", json!("3")),
        ("moves", json!(["5"])),
        ("x", json!({"machine": "genius"})),
    ] {
        let mut wrong = state.clone();
        wrong[field] = value;
        assert!(!schema.is_valid(&wrong), "{field}");
    }
    let mut short = state;
    short.as_object_mut().unwrap().remove("clock");
    assert!(!schema.is_valid(&short));
}

#[test]
fn each_route_takes_the_described_methods_and_no_others() {
    let store = Store::sqlite();
    let server = Server::start(&store, &[]);
    assert_eq!(server.get("/api/openapi.json").ok(), *DESCRIPTION);
    let (game, tournament) = (server.pair("classic"), Event::new(&server, json!({}), &[]));
    for (path, operations) in DESCRIPTION["paths"].as_object().unwrap() {
        for method in ["GET", "POST", "PUT", "PATCH", "DELETE"] {
            let id = if path.contains("tournaments") { &tournament.id } else { &game.id };
            let route = format!("{method} {}", path.replace("{id}", id));
            let status = server.send(&route, &[], b"").status;
            assert_ne!(status, 404, "{route}");
            assert_eq!(status != 405, operations.get(method.to_lowercase()).is_some(), "{route}");
        }
    }
    assert_eq!(server.get("/api/nothing").refusal(), (404, "not_found"));
}
