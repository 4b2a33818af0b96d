//! Behind a real nginx, with the configuration in `deploy/`.

#![cfg(unix)]

use std::fs;
use std::net::TcpStream;
use std::process::Command;

use crate::client::Client;
use crate::guards::OPEN_GAME;
use crate::limits::flood;
use crate::process::{Process, Server, eventually, free_address};
use crate::store::Store;

#[test]
#[ignore = "needs nginx, openssl and curl"]
fn nginx_passes_on_sockets_https_and_each_visitors_own_address() {
    let store = Store::sqlite();
    let servers = [(); 2].map(|()| Server::start(&store, &["--trusted-proxy", "127.0.0.1"]));
    let [folder, key, certificate] =
        ["", "key.pem", "cert.pem"].map(|name| store.path(name).display().to_string());
    let made = Command::new("openssl")
        .args(["req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"])
        .args(["-subj", "/CN=noughts", "-addext", "subjectAltName=IP:127.0.0.1"])
        .args(["-keyout", &key, "-out", &certificate])
        .output();
    assert!(made.unwrap().status.success());

    // Only addresses and paths are changed, and a port without TLS is added for this test's client.
    let (secure, plain) = (free_address(), free_address());
    let site = include_str!("../../deploy/nginx.conf")
        .replace("listen 443 ssl;", &format!("listen {secure} ssl; listen {plain};"))
        .replace("127.0.0.1:3001;", &format!("{};", servers[0].address))
        .replace("127.0.0.1:3002;", &format!("{} backup;", servers[1].address))
        .replace("/etc/ssl/certs/games.example.org.pem", &certificate)
        .replace("/etc/ssl/private/games.example.org.key", &key);
    let scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|it| format!("{it}_temp_path {it};"));
    let config = format!(
        "daemon off; master_process off; pid nginx.pid; events {{}} http {{ access_log off; {} {site} }}",
        scratch.concat()
    );
    fs::write(store.path("nginx.conf"), config).unwrap();
    let mut nginx = Command::new("nginx");
    nginx.env("PATH", format!("{}:/usr/sbin", std::env::var("PATH").unwrap()));
    let _nginx = Process(
        nginx.args(["-p", &folder, "-c", "nginx.conf", "-e", "error.log"]).spawn().unwrap(),
    );
    eventually("nginx", || TcpStream::connect(plain).ok());

    let proxy = Client::new(plain);
    let game = proxy.pair("classic");
    let mut socket = proxy.try_watch(&game, &[("origin", &format!("http://{plain}"))]).unwrap();
    assert_eq!(proxy.play_all(&game, "5"), socket.state_at(1));

    let curl = |arguments: &[&str], path: &str| {
        let mut curl = Command::new("curl");
        curl.args(["--include", "--noproxy", "*", "--cacert", &certificate]).args(arguments);
        String::from_utf8(curl.arg(format!("https://{secure}{path}")).output().unwrap().stdout)
            .unwrap()
    };
    assert!(curl(&[], "/").contains("SameSite=Lax; Secure"));
    assert!(curl(&[], "/metrics").starts_with("HTTP/1.1 404"));

    // A made-up address buys no new allowance, and a real one has its own.
    let rng = std::cell::RefCell::new(fastrand::Rng::with_seed(1));
    let forged = || format!("192.0.2.{}", rng.borrow_mut().u8(..));
    flood(|| proxy.send("POST /api/games", &[("x-forwarded-for", &forged())], OPEN_GAME));
    let body = str::from_utf8(OPEN_GAME).unwrap();
    for _ in 0..5 {
        assert!(
            curl(&["--interface", "127.0.0.2", "--data", body], "/api/games")
                .starts_with("HTTP/1.1 201")
        );
    }

    let [mut first, _second] = servers;
    first.process.terminate();
    assert_eq!(socket.close_code(), 1012);
    first.process.wait();
    assert_eq!(proxy.play_all(&game, "1"), proxy.watch(&game).next());
}
