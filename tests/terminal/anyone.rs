//! Playing whoever else waits.

use crate::home::{Home, assert_in_order};
use crate::pty::Pty;
use crate::server::Server;

#[test]
fn two_who_play_the_machine_while_they_wait_are_paired() {
    let (server, ada, bo) = (Server::start(), Home::new(), Home::new());
    let mut screen = Pty::start(&ada, "");
    screen.until("Play anyone").keys(&format!("jjjj\r{}\r", server.address));
    screen
        .until("Waiting for someone")
        .keys("\r")
        .until("Your turn")
        .keys("5")
        .until("machine played");
    let mut lines = Pty::start(&bo, &format!("join {} --anyone --name Bo --plain", server.address));
    lines.until("You play");
    screen.until("Someone has come").until("Bo").keys("q").ends_cleanly();
    screen.until("To come back: noughts join");
    assert_in_order(&ada.dialogue("play --continue", "board"), &["X holds 5."]);

    let mut lines =
        Pty::start(&bo, &format!("join {} --anyone --game 4,4,4 --plain", server.address));
    lines.until("Type machine").keys("machine\r").until("The machine (auto)");
    let mut screen = Pty::start(&ada, &format!("join {} --anyone --game 4,4,4", server.address));
    screen.until("Someone has come");
    lines.until("You play");
}

#[test]
fn a_server_that_cannot_be_reached_ends_the_wait_with_the_reason() {
    let (server, home) = (Server::start(), Home::new());
    let arguments = format!("join https://{} --anyone", server.address);
    let ended = home.run(&arguments, "5\n").code(1);
    assert_in_order(&String::from_utf8_lossy(&ended.get_output().stderr), &["cannot reach"]);
    Pty::start(&home, &arguments).until("Cannot reach").keys("\r").until("Play the machine");
}
