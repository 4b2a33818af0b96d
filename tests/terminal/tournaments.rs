//! Following a tournament.

use serde_json::json;

use crate::home::Home;
use crate::pty::Pty;
use crate::server::Server;

#[test]
fn both_modes_are_taken_from_game_to_game_and_shown_the_table() {
    let (server, ada, bo) = (Server::start(), Home::new(), Home::new());
    let terms = json!({"name": "Cup", "system": "round-robin", "games": 2});
    let made = server.send("POST /api/tournaments", "", &terms.to_string());
    let (code, organiser) =
        (made["tournament"]["code"].as_str().unwrap(), made["token"].as_str().unwrap());
    let join = format!("join {}/join/{code}", server.address);
    let nameless = ada.run(&join, "").code(2);
    assert!(String::from_utf8_lossy(&nameless.get_output().stderr).contains("--name"));

    let mut screen = Pty::start(&ada, &format!("{join} --name Ada"));
    screen.until("You are in.");
    let mut lines = Pty::start(&bo, &format!("{join} --name Bo --plain"));
    lines.until("You are in.");
    server.request(&format!("POST /api/tournaments/{code}/start"), organiser);
    screen.until("Your turn").keys("5");
    lines.until("enter your move").keys("undo\r").until("cannot be taken back").keys("quit\r");
    lines.until("To come back");

    let mut lines = Pty::start(&bo, &format!("{join} --plain"));
    lines.until("You play O").keys("resign\r").until("You play X").keys("resign\r");
    lines.until("Ada wins the tournament").until("Bo (you)");
    screen.until("You finished in place 1 of 2").keys("q").ends_cleanly();
}
