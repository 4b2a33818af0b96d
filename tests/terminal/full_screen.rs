use std::io::Read;
use std::time::{Duration, Instant};

use portable_pty::{PtySize, native_pty_system};

use crate::home::{Home, PATIENCE};
use crate::pty::{Pty, command};

#[test]
fn a_whole_game_against_the_machine_is_played_from_the_menu() {
    let home = Home::new();
    std::fs::create_dir(home.data()).unwrap();
    let settings = r#"{"version": 1, "level": "medium", "bell": true}"#;
    std::fs::write(home.data().join("settings.json"), settings).unwrap();
    let mut pty = Pty::start(&home, "");
    pty.until("Play the machine").keys("\r").until("Your turn");
    pty.keys("\x1b[A\x1b[D\r").until("The machine played 5.");
    // A click, in the bottom right cell.
    pty.keys("\x1b[<0;40;20M\x1b[<0;40;20m").until("The machine played 3.");
    pty.keys("7").until("The machine played 4.");
    assert!(!pty.bytes.contains(&7));
    pty.keys("8").until("Player 1 wins!").keys("q").ends_cleanly();
    assert!(pty.bytes.contains(&7), "the bell rang");
}

#[test]
fn every_way_out_restores_the_terminal() {
    let home = Home::new();
    for key in ["q", "\x03"] {
        Pty::start(&home, "play").until("Turn for").keys(key).ends_cleanly();
    }
    for signal in ["TERM", "INT", "HUP"] {
        Pty::start(&home, "play").until("Turn for").signal(signal).ends_cleanly();
    }
}

#[test]
fn the_program_ends_when_its_terminal_closes_even_with_no_signal() {
    for (arguments, signalled) in [("play", true), ("play", false), ("play --plain", false)] {
        let (home, pair) = (Home::new(), native_pty_system().openpty(PtySize::default()).unwrap());
        let mut command = command(&home, arguments);
        command.set_controlling_tty(signalled);
        let mut child = pair.slave.spawn_command(command).unwrap();
        pair.master.try_clone_reader().unwrap().read_exact(&mut [0; 200]).unwrap();
        drop(pair);
        let deadline = Instant::now() + PATIENCE;
        let status = loop {
            match child.try_wait().unwrap() {
                Some(status) => break status,
                None if Instant::now() > deadline => panic!("it spins: {:?}", child.kill()),
                None => std::thread::sleep(Duration::from_millis(20)),
            }
        };
        assert_ne!(status.exit_code(), 101, "{arguments} panicked");
    }
}

#[test]
fn a_game_continues_after_a_kill() {
    let home = Home::new();
    Pty::start(&home, "play").until("Turn for").keys("1425").until("played 5.").signal("KILL");
    Pty::start(&home, "").until("Continue").keys("jj\r3").until("Player 1 wins!");
}

#[test]
fn the_game_outlives_any_resize() {
    let home = Home::new();
    let mut pty = Pty::start(&home, "play");
    pty.until("Turn for").resize(1, 1).resize(467, 145).resize(18, 10).until("too small");
    pty.resize(80, 24).until("Turn for").keys("5").until("played 5.").keys("q").ends_cleanly();
}

#[test]
fn a_key_that_is_reported_going_down_and_up_acts_once() {
    let home = Home::new();
    let mut pty = Pty::start(&home, "play --game 5,5,4");
    pty.until("Turn for").keys("\x1b[1;1:1C\x1b[1;1:3C\r").until("played d3.");
}

#[test]
fn the_keys_work_while_the_machine_thinks_for_long() {
    let home = Home::new();
    let mut pty = Pty::start(&home, "play --game gomoku --moves h8i9 --o best --time 10m");
    pty.until("Your turn").keys("k\r").until("h7").keys("?").until("Help");
    pty.keys("?u").until("Move 2 of").keys("q").ends_cleanly();
}

#[test]
fn colour_is_used_on_a_terminal_unless_it_is_refused() {
    for (arguments, refused) in [("", false), ("", true), ("--plain", false), ("--plain", true)] {
        let home = Home::new();
        let mut command = command(&home, &format!("play --moves 1,4,2,5,3 {arguments}"));
        command.env("NO_COLOR", if refused { "1" } else { "" });
        let mut pty = Pty::run(command);
        let screen = pty.until("wins!").screen();
        let mut cells = (0..24).flat_map(|row| (0..80).flat_map(move |col| screen.cell(row, col)));
        assert_eq!(cells.all(|cell| cell.fgcolor() == vt100::Color::Default), refused);
    }
}

#[test]
fn a_locale_without_unicode_or_the_flag_gives_ascii() {
    for (locale, flag) in [("C", ""), ("C.UTF-8", "--ascii")] {
        let home = Home::new();
        let mut command = command(&home, &format!("play --moves 1,2 {flag}"));
        command.env("LC_ALL", locale);
        assert!(Pty::run(command).until("help").bytes.is_ascii());
    }
}
