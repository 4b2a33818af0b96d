//! Holds the OpenAPI description and the code together.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use serde_json::{Value, json};

use crate::client::Answer;
use crate::process::Server;
use crate::store::Store;

static DESCRIPTION: LazyLock<Value> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../crates/server/src/http/openapi.json")).unwrap()
});
const JSON_SCHEMA: &str = "/content/application~1json/schema";

fn resolve(value: &'static Value) -> &'static Value {
    value["$ref"].as_str().map_or(value, |target| DESCRIPTION.pointer(&target[1..]).unwrap())
}

fn operation(method: &str, path: &str) -> Option<&'static Value> {
    let mut parts: Vec<&str> = path.split('?').next()?.split('/').collect();
    if let ["", "api", "games", id, ..] = parts.as_mut_slice() {
        *id = "{id}";
    }
    DESCRIPTION["paths"].get(parts.join("/"))?.get(method.to_lowercase())
}

/// Stricter than JSON Schema in one way: a field that is not described is a mismatch.
fn fits(schema: &'static Value, value: &Value) -> bool {
    let schema = resolve(schema);
    if let Some(choices) = schema["oneOf"].as_array() {
        return choices.iter().filter(|choice| fits(choice, value)).count() == 1;
    }
    let listed = schema["enum"].as_array().is_none_or(|allowed| allowed.contains(value));
    listed
        && match (schema["type"].as_str().unwrap(), value) {
            ("object", Value::Object(fields)) => schema.get("properties").is_none_or(|known| {
                let mut required = schema["required"].as_array().unwrap().iter();
                required.all(|name| fields.contains_key(name.as_str().unwrap()))
                    && fields
                        .iter()
                        .all(|(name, field)| known.get(name).is_some_and(|it| fits(it, field)))
            }),
            ("array", Value::Array(items)) => items.iter().all(|item| fits(&schema["items"], item)),
            ("integer", value) => value.is_u64(),
            ("string", Value::String(_)) | ("boolean", Value::Bool(_)) | ("null", Value::Null) => {
                true
            }
            _ => false,
        }
}

pub(crate) fn check_answer(method: &str, path: &str, answer: &Answer) {
    let Some(operation) = operation(method, path) else { return };
    let described = operation["responses"].get(answer.status.to_string());
    let described =
        described.unwrap_or_else(|| panic!("{method} {path} is not said to give {answer:?}"));
    if let Some(schema) = resolve(described).pointer(JSON_SCHEMA) {
        assert!(fits(schema, &answer.json), "{method} {path} is not said to give {answer:?}");
        assert_eq!(answer.header("content-type"), "application/json");
    }
}

pub(crate) fn check_request(route: &str, body: &Value) {
    let (method, path) = route.split_once(' ').unwrap();
    let schema = operation(method, path).and_then(|it| it["requestBody"].pointer(JSON_SCHEMA));
    assert!(schema.is_none_or(|schema| fits(schema, body)), "{route} is not said to take {body}");
}

pub(crate) fn check_state(state: &Value) {
    assert!(fits(&DESCRIPTION["components"]["schemas"]["State"], state), "{state} is no state");
}

#[test]
fn the_check_notices_a_missing_extra_or_mistyped_field() {
    let schema = &DESCRIPTION["components"]["schemas"]["TakeBack"];
    assert!(fits(schema, &json!({"ply": 1})));
    for body in [json!({}), json!({"ply": 1, "more": 2}), json!({"ply": "1"})] {
        assert!(!fits(schema, &body), "{body}");
    }
}

#[test]
fn every_route_in_the_code_is_described() {
    let sources = [
        include_str!("../../crates/server/src/http/api.rs"),
        include_str!("../../crates/server/src/http/mod.rs"),
    ];
    let routes = sources.into_iter().flat_map(|source| source.split(".route(\"").skip(1));
    let routes =
        routes.map(|rest| rest.split('"').next().unwrap()).filter(|path| !path.contains('*'));
    let described = DESCRIPTION["paths"].as_object().unwrap().keys().map(String::as_str);
    assert_eq!(routes.collect::<BTreeSet<_>>(), described.collect());
}

#[test]
fn each_route_takes_the_described_methods_and_no_others() {
    let store = Store::sqlite();
    let server = Server::start(&store, &[]);
    assert_eq!(server.get("/api/openapi.json").ok(), *DESCRIPTION);
    let game = server.pair("classic");
    for (path, operations) in DESCRIPTION["paths"].as_object().unwrap() {
        for method in ["GET", "POST", "PUT", "PATCH", "DELETE"] {
            let route = format!("{method} {}", path.replace("{id}", &game.id));
            let status = server.send(&route, &[], b"").status;
            assert_ne!(status, 404, "{route}");
            assert_eq!(status != 405, operations.get(method.to_lowercase()).is_some(), "{route}");
        }
    }
    assert_eq!(server.get("/api/nothing").refusal(), (404, "not_found"));
}
