//! What protects a browser, and what bad input gets.

use serde_json::json;

use crate::client::{Client, Headers};
use crate::process::Server;
use crate::store::Store;

pub(crate) const OPEN_GAME: &[u8] = br#"{"x": {"name": "Ada"}, "o": null}"#;

/// The `Set-Cookie` line that the home page gives.
pub(crate) fn cookie_line(server: &Client, headers: Headers) -> String {
    server.send("GET /", headers, b"").header("set-cookie").to_owned()
}

#[test]
fn another_sites_forms_and_sockets_are_refused() {
    let store = Store::sqlite();
    let server = Server::start(&store, &["--public-url", "https://games.example.org"]);
    let (game, own) = (server.pair("classic"), format!("http://{}", server.address));
    for (header, allowed) in [
        (("origin", own.as_str()), true),
        (("origin", "https://games.example.org"), true),
        (("sec-fetch-site", "same-origin"), true),
        (("origin", "https://elsewhere.example"), false),
        (("origin", "http://127.0.0.1:1"), false),
        (("origin", "null"), false),
        (("sec-fetch-site", "same-site"), false),
        (("sec-fetch-site", "cross-site"), false),
    ] {
        let status = server.send("POST /api/games", &[header], OPEN_GAME).status;
        assert_eq!(status, if allowed { 201 } else { 403 }, "{header:?}");
        assert_eq!(server.try_watch(&game, &[header]).err(), (!allowed).then_some(403));
        assert_eq!(server.send("POST /games", &[header], b"").status == 403, !allowed);
        assert_eq!(server.send("GET /api/games", &[header], b"").status, 200);
    }
    let through_a_proxy =
        server.send("POST /api/games", &[("origin", "http://games.lan")], OPEN_GAME);
    assert!(through_a_proxy.text.contains("--public-url"));
}

#[test]
fn every_answer_carries_a_strict_policy() {
    let store = Store::sqlite();
    let server = Server::start(&store, &[]);
    for path in ["/", "/api/games", "/api/games/none", "/nowhere"] {
        let answer = server.get(path);
        let policy = answer.header("content-security-policy");
        assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"), "{path}");
        assert_eq!(answer.header("x-content-type-options"), "nosniff");
    }
}

#[test]
fn a_body_past_16_kb_is_refused_however_large() {
    let store = Store::sqlite();
    let server = Server::start(&store, &[]);
    for (size, status) in [(16 * 1024, 201), (16 * 1024 + 1, 413), (2 << 20, 413)] {
        let mut body = OPEN_GAME.to_vec();
        body.resize(size, b' ');
        assert_eq!(server.send("POST /api/games", &[], &body).status, status);
    }
}

#[test]
fn a_malformed_request_is_told_what_is_wrong() {
    let store = Store::sqlite();
    let server = Server::start(&store, &[]);
    let with = |field: &str| format!(r#"{{"x": null, "o": null, {field}}}"#).into_bytes();
    for (body, cause) in [
        (b"".to_vec(), "not the JSON"),
        (b"\xff\xfe".to_vec(), "not the JSON"),
        (b"{}".to_vec(), "missing field `x`"),
        (b"[".repeat(10_000), ""),
        (with(r#""game": "27,3,3""#), "from 1 to 26"),
        (with(r#""game": "3,3,4""#), "from 1 to 3"),
        (with(r#""rule": "renju""#), "renju is five in a row"),
        (with(r#""rule": "pente""#), "use freestyle, exact, renju or caro"),
        (br#"{"x": {"machine": "genius"}, "o": null}"#.to_vec(), "use random, easy"),
    ] {
        let answer = server.send("POST /api/games", &[], &body);
        assert_eq!(answer.refusal(), (422, "invalid"));
        assert!(answer.text.contains(cause), "{}", answer.text);
    }
    assert_eq!(server.get("/api/games").ok()["games"], json!([]));
    let with_mark = [b"\xef\xbb\xbf", OPEN_GAME, b"\r\n"].concat();
    assert_eq!(server.send("POST /api/games", &[], &with_mark).status, 201);
}

#[test]
fn one_cookie_holds_a_browsers_seats_and_no_script_can_learn_it() {
    let store = Store::sqlite();
    let server = Server::start(&store, &[]);
    let line = cookie_line(&server, &[]);
    assert!(line.contains("; HttpOnly; SameSite=Lax") && !line.contains("Secure"), "{line}");
    let token = line.split(['=', ';']).nth(1).unwrap();
    let jar = format!("other=1; noughts={token}");
    let cookie = [("cookie", jar.as_str())];
    assert_eq!(cookie_line(&server, &cookie), line);
    assert_ne!(server.send("POST /api/games", &cookie, OPEN_GAME).ok()["token"], token);

    let game = server.call("POST /api/games", token, json!({"x": {"name": "Ada"}, "o": null})).ok();
    let route = format!("POST /api/games/{}/moves", game["state"]["id"].as_str().unwrap());
    server.send(&route, &cookie, br#"{"cell": "b2", "ply": 0}"#).ok();
}

#[test]
fn the_cookie_is_secure_under_https() {
    let (store, https) = (Store::sqlite(), [("x-forwarded-proto", "https")]);
    let is_secure =
        |flags, headers| cookie_line(&Server::start(&store, flags), headers).contains("; Secure");
    assert!(is_secure(&["--public-url", "https://games.example.org"], &[]));
    assert!(is_secure(&["--trusted-proxy", "127.0.0.1"], &https));
    assert!(!is_secure(&[], &https));
}
