//! The real server, for `join` to talk to.

use std::io::{BufRead, BufReader, Write, read_to_string};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use crate::home::Home;

pub(crate) struct Server {
    process: Child,
    pub(crate) address: String,
    home: Home,
}

fn serve(home: &Home, listen: &str) -> (Child, String) {
    let mut command =
        home.command(&format!("serve --no-rate-limit --database games.db --listen {listen}"));
    let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let first = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (process, first.split_once("http://").unwrap().1.to_owned())
}

impl Server {
    pub(crate) fn start() -> Server {
        let home = Home::new();
        let (process, address) = serve(&home, "127.0.0.1:0");
        Server { process, address, home }
    }

    pub(crate) fn kill(&mut self) {
        drop(self.process.kill());
        drop(self.process.wait());
    }

    pub(crate) fn restart(&mut self) {
        self.process = serve(&self.home, &self.address).0;
    }

    /// The token that `name` of `home` holds here.
    pub(crate) fn token(&self, home: &Home, name: &str) -> String {
        let seats = std::fs::read(home.data().join("seats.json")).unwrap();
        let seats: serde_json::Value = serde_json::from_slice(&seats).unwrap();
        seats["tokens"][format!("http://{}", self.address)][name].as_str().unwrap().into()
    }

    /// Sends a method and a path, with no body. An answer with none is null.
    pub(crate) fn request(&self, start: &str, token: &str) -> serde_json::Value {
        self.send(start, token, "")
    }

    pub(crate) fn send(&self, start: &str, token: &str, body: &str) -> serde_json::Value {
        let (host, mut stream) = (&self.address, TcpStream::connect(&self.address).unwrap());
        let headers = format!("Host: {host}\r\nAuthorization: Bearer {token}\r\nConnection: close");
        stream
            .write_all(
                format!(
                    "{start} HTTP/1.1\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}",
                    body.len()
                )
                .as_bytes(),
            )
            .unwrap();
        let answer = read_to_string(stream).unwrap();
        assert!(answer.starts_with("HTTP/1.1 20"), "{answer}");
        serde_json::from_str(answer.split_once("\r\n\r\n").unwrap().1).unwrap_or_default()
    }

    /// The link to a new game, in which Ada of `home` holds X.
    pub(crate) fn new_game(&self, home: &Home) -> String {
        link_in(&home.dialogue(&format!("join {} --name Ada", self.address), ""))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

pub(crate) fn link_in(text: &str) -> String {
    text.split_whitespace().find(|word| word.contains("/games/")).unwrap().to_owned()
}
