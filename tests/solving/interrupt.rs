//! Progress and Ctrl-C, in a pseudo-terminal.

use std::io::{Read, Write};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use crate::NOUGHTS;

/// Presses Ctrl-C once `progress` shows, and returns what is left on the screen.
fn interrupted(name: &str, progress: &str) -> String {
    let pair = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(NOUGHTS);
    command.args([name, "--game", "gomoku", "--time", "1m"]);
    command.env("TERM", "xterm");
    let mut child = pair.slave.spawn_command(command).unwrap();
    drop(pair.slave);
    let mut output = pair.master.try_clone_reader().unwrap();
    let mut keyboard = pair.master.take_writer().unwrap();
    let (mut terminal, mut chunk, mut pressed) = (vt100::Parser::default(), [0; 4096], false);
    while let Ok(length @ 1..) = output.read(&mut chunk) {
        terminal.process(&chunk[..length]);
        if !pressed && terminal.screen().contents().contains(progress) {
            keyboard.write_all(b"\x03").unwrap();
            pressed = true;
        }
    }
    let screen = terminal.screen().contents();
    assert!(pressed && child.wait().unwrap().success(), "{screen}");
    screen
}

#[test]
fn ctrl_c_ends_a_long_solve_with_what_was_proved() {
    let screen = interrupted("solve", "so far, O cannot win");
    assert!(
        screen.contains("unknown, but O cannot win") && !screen.contains(" in 60."),
        "{screen}"
    );
}

#[test]
fn ctrl_c_ends_a_long_analysis_with_its_table() {
    let screen = interrupted("analyze", "of 225 moves proved");
    assert!(screen.contains("? nothing proved") && !screen.contains(" in 60."), "{screen}");
}
