//! `join`, against the real server.

use std::io::{Read, Write};
use std::net::TcpListener;

use crate::home::{Home, assert_in_order};
use crate::pty::Pty;
use crate::server::{Server, link_in};

#[test]
fn two_scripts_play_a_game_and_a_third_person_can_only_watch() {
    let (server, [ada, bo, cy]) = (Server::start(), [(); 3].map(|()| Home::new()));
    let link = server.new_game(&ada);
    let (x, o) = std::thread::scope(|threads| {
        let x = threads.spawn(|| ada.dialogue(&format!("join {link}"), "1;4;2;3;n"));
        let o = bo.dialogue(&format!("join {link} --name Bo"), "hint;4;zz;5;n");
        (x.join().unwrap(), o)
    });
    let result = ["Player 'X' wins!\nGame Over!", "X (Ada) 1, O (Bo) 0"];
    assert_in_order(
        &x,
        &["You play X", "'O' takes position 4", "already taken", result[0], result[1]],
    );
    assert_in_order(&o, &["You play O", "No hints", "not a cell", result[0], result[1]]);
    let watched = cy.dialogue(&format!("join {link}"), "resign;review");
    assert_in_order(&watched, &["You are watching", result[0], "You are watching", "2. O 4"]);
}

#[test]
fn two_names_on_one_computer_take_two_seats_and_each_finds_its_own_again() {
    let (server, home) = (Server::start(), Home::new());
    let link = server.new_game(&home);
    for (flags, role) in [
        ("--watch", "are watching"),
        ("--name Bo", "play O"),
        ("--name Ada", "play X"),
        ("--name Bo", "play O"),
    ] {
        assert_in_order(&home.dialogue(&format!("join {link} {flags}"), ""), &[role]);
    }
}

#[test]
fn the_full_screen_plays_line_mode_through_a_take_back_a_resignation_and_a_rematch() {
    let (server, ada, bo) = (Server::start(), Home::new(), Home::new());
    let mut x = Pty::start(&ada, &format!("join {} --name Ada", server.address));
    let link = link_in(&x.until("this computer only").screen().contents());
    let mut o = Pty::start(&bo, &format!("join {link} --name Bo --plain"));
    x.until("O Bo").keys("t").until("No hints").keys("5");
    o.until("Player 'O', enter").keys("1\r").keys("undo\r");
    x.until("Bo asks to take back").keys("j\r");
    o.until("Took back 1 move.").keys("9\r");
    x.until("Bo played 9.").keys("x").until("Give up").keys("l\r").until("Bo wins!");
    o.until("Ada resigned.").keys("y\r").until("You play X").keys("3\r");
    x.until("Join the rematch").keys("n").until("Bo played 3.").keys("q").ends_cleanly();
    // The first link leads on to the rematch.
    Pty::start(&ada, &format!("join {link}")).until("You play O").until("Your turn");
}

#[test]
fn a_move_made_while_the_server_is_down_arrives_when_it_is_back() {
    let (mut server, home) = (Server::start(), Home::new());
    let link = server.new_game(&home);
    home.dialogue(&format!("join {link} --name Bo"), "");
    let mut x = Pty::start(&home, &format!("join {link} --name Ada"));
    x.until("Your turn");
    server.kill();
    x.until("Offline").keys("5");
    server.restart();
    x.until("Ada played 5.").until("Turn for Bo");
}

#[test]
fn a_spectator_sees_each_move_and_is_told_when_the_game_is_deleted() {
    let (server, home) = (Server::start(), Home::new());
    let link = server.new_game(&home);
    let mut watcher = Pty::start(&home, &format!("join {link} --watch"));
    watcher.until("Turn for Ada").keys("1").until("You are watching.");
    home.dialogue(&format!("join {link}"), "5");
    watcher.until("Ada played 5.");

    let id = link.rsplit('/').next().unwrap();
    server.request(&format!("DELETE /api/games/{id}"), &server.token(&home, "Ada"));
    watcher.until("deleted").keys("q").ends_cleanly();
}

#[test]
fn a_wrong_address_is_explained() {
    let (server, home) = (Server::start(), Home::new());
    let said = |arguments: &str, status| {
        let ended = home.run(&format!("join {arguments}"), "").code(status);
        String::from_utf8(ended.get_output().stderr.clone()).unwrap()
    };
    let address = &server.address;
    assert!(said(&format!("{address}/games/0123"), 2).contains("whole link"));
    assert!(said(&format!("{address}/games/0123456789abcdefghjk"), 2).contains("game"));
    assert!(said(&format!("{address} --watch"), 2).contains("link"));
    let link = server.new_game(&home);
    assert!(said(&format!("{link} --game gomoku --rule exact --unlisted"), 2).contains("new game"));
    assert!(said(&format!("https://{address}"), 1).contains("cannot reach"));
}

#[test]
fn a_redirect_to_https_is_not_followed_and_the_cure_is_named() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    std::thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        let headers = format!("Location: https://{address}/api/games\r\nContent-Length: 0");
        stream.read_exact(&mut [0; 1]).unwrap();
        write!(stream, "HTTP/1.1 308 Permanent Redirect\r\n{headers}\r\n\r\n").unwrap();
        drop(stream.read_to_end(&mut Vec::new()));
    });
    let ended = Home::new().run(&format!("join {address}"), "").code(1);
    assert_in_order(&String::from_utf8_lossy(&ended.get_output().stderr), &["use https"]);
}

#[test]
fn a_link_leads_to_the_game_in_progress_however_many_rematches_lie_between() {
    let (server, home) = (Server::start(), Home::new());
    let link = server.new_game(&home);
    home.dialogue(&format!("join {link} --name Bo"), "");
    let [ada, bo] = ["Ada", "Bo"].map(|name| server.token(&home, name));
    let mut id = link.rsplit('/').next().unwrap().to_owned();
    for _ in 0..101 {
        server.request(&format!("POST /api/games/{id}/resign"), &ada);
        server.request(&format!("POST /api/games/{id}/rematch"), &ada);
        let next = server.request(&format!("POST /api/games/{id}/rematch"), &bo);
        id = next["id"].as_str().unwrap().to_owned();
    }
    assert_in_order(&home.dialogue(&format!("join {link} --name Ada"), ""), &["You play O", &id]);
}
