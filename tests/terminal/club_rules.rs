//! Renju and swap2, in line mode and between two terminals.

use crate::home::Home;
use crate::pty::Pty;
use crate::server::{Server, link_in};

#[test]
fn line_mode_lists_forbidden_cells_and_names_the_lines_of_a_foul() {
    let said =
        Home::new().dialogue("play --game gomoku --rule renju --moves f8a1g8a3h6a5h7a7", "h8\n");
    assert!(said.contains("Forbidden to X (!): h8."), "{said}");
    assert!(said.contains("it makes two open threes at once (f8, g8, h8; h6, h7, h8)."), "{said}");
}

#[test]
fn a_seat_follows_its_player_through_a_swap_and_back() {
    let (server, [ada, bo]) = (Server::start(), [(); 2].map(|()| Home::new()));
    let flags = "--name Ada --game gomoku --opening swap2";
    let mut opener = Pty::start(&ada, &format!("join {} {flags}", server.address));
    let link = link_in(&opener.until("this computer only").screen().contents());
    let mut second = Pty::start(&bo, &format!("join {link} --name Bo --plain"));
    opener.until("Bo joined as O.").keys("/h8\r").until("mark 2 of 3").keys("/h9\r");
    opener.until("mark 3 of 3").keys("/j8\r").until("Bo is picking a side");
    second.until("Bo, choose (x = Play X").keys("a1\r").until("Choose a side").keys("x\r");
    opener.until("You play O").until("Your turn").keys("/g7\r");
    second.until("Player 'X', enter your move").keys("from 3\r");
    opener.until("Bo asks to take back").keys("y").until("You play X").until("Place an X");
}
