//! A server that is killed or stopped, and a disk that fills.

use crate::crowd::Crowd;
use crate::process::Server;
use crate::store::Store;

pub(crate) const UNLIMITED: &[&str] = &["--no-rate-limit"];

on_both_databases![no_acknowledged_move_is_lost_to_kill_9];

fn no_acknowledged_move_is_lost_to_kill_9(store: &Store) {
    let mut server = Server::start(store, UNLIMITED);
    let crowd = Crowd::start(&[&server]);
    for _ in 0..3 {
        // The freed port may go to another test's server, so nobody may send to it again.
        crowd.move_to(&[]);
        drop(server);
        server = Server::start(store, UNLIMITED);
        crowd.move_to(&[&server]);
        crowd.play_on();
    }
    crowd.finish(&server);
}

#[cfg(unix)]
mod stopping {
    use std::io::{Read, Write};

    use super::*;

    on_both_databases![sigterm_finishes_requests_and_closes_sockets];

    fn sigterm_finishes_requests_and_closes_sockets(store: &Store) {
        let mut server = Server::start(store, &[]);
        let game = server.pair("classic");
        let (mut socket, mut request) = (server.watch(&game), server.connect());
        let (path, token, body) = (game.path("/moves"), &game.x, r#"{"cell": "b2", "ply": 0}"#);
        let head = format!("authorization: Bearer {token}\r\ncontent-length: {}", body.len());
        write!(request, "POST {path} HTTP/1.1\r\n{head}\r\nexpect: 100-continue\r\n\r\n").unwrap();
        request.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();

        server.process.terminate();
        assert_eq!(socket.close_code(), 1012);
        request.write_all(body.as_bytes()).unwrap();
        let mut answer = String::new();
        request.read_to_string(&mut answer).unwrap();
        assert!(answer.starts_with("HTTP/1.1 200"), "{answer}");
        drop((socket, request));
        assert!(server.process.wait().success());
        assert_eq!(Server::start(store, &[]).watch(&game).next()["moves"][0], "b2");
    }
}

/// The disk is a small tmpfs that only the server sees, reached from here through /proc.
#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs unshare, and leave to make a mount namespace"]
fn a_full_disk_refuses_moves_until_there_is_room_again() {
    use std::fs;

    use crate::guards::OPEN_GAME;
    use crate::process::{PROGRAM, eventually, isolated};

    let store = Store::sqlite();
    let script = r#"mount -t tmpfs -o size=32m disk "$NOUGHTS_DATA_DIR" &&
                    exec "$0" serve --listen 127.0.0.1:0 --no-rate-limit"#;
    let arguments = ["--map-root-user", "--mount", "sh", "-c", script, PROGRAM];
    let server = Server::spawn(isolated("unshare", &store).args(arguments));
    let crowd = Crowd::start(&[&server]);
    let (game, mut socket) = (crowd.games[0].clone(), server.watch(&crowd.games[0]));

    let ballast =
        format!("/proc/{}/root{}", server.process.0.id(), store.path("ballast").display());
    let full = fs::write(&ballast, vec![1; 32 << 20]).unwrap_err();
    assert_eq!(full.kind(), std::io::ErrorKind::StorageFull);
    eventually("a refusal", || {
        (server.send("POST /api/games", &[], OPEN_GAME).status == 503).then_some(())
    });
    eventually("bad health", || (server.get("/healthz").status == 503).then_some(()));
    assert!(server.log().contains("full"), "{}", server.log());
    server.state(&game);

    fs::remove_file(ballast).unwrap();
    server.get("/healthz").ok();
    let moves = crowd.finish(&server);
    assert_eq!(socket.state_at(moves[0]), server.state(&game));
}
