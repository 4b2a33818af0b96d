//! Progress and Ctrl-C in a pseudo-terminal, and the other signals.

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

/// Sends `signals` to a solve that `launcher` starts, once it is searching, and returns its output.
#[cfg(target_os = "linux")]
fn signalled(launcher: &str, signals: &[&str]) -> String {
    use std::process::{Command, Stdio};

    let mut command = Command::new("env");
    command.args([
        "--default-signal=HUP",
        launcher,
        NOUGHTS,
        "solve",
        "--game",
        "gomoku",
        "--time",
        "1m",
    ]);
    let child = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn().unwrap();
    let mask = |name: &str| {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let bits = status.lines().find_map(|line| line.strip_prefix(name)).unwrap();
        u64::from_str_radix(bits.trim(), 16).unwrap()
    };
    // SIGHUP is 1 and SIGTERM 15. Under `nohup` the first stays ignored.
    while mask("SigCgt:") >> 14 & 1 == 0 || (mask("SigCgt:") | mask("SigIgn:")) & 1 == 0 {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    assert_eq!(mask("SigIgn:") & 1 == 1, launcher == "nohup");
    for signal in signals {
        let kill = format!("kill -{signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

#[cfg(target_os = "linux")]
#[test]
fn sigterm_and_sighup_end_a_solve_as_ctrl_c_does_but_nohup_is_respected() {
    for (launcher, signals) in
        [("env", &["TERM"][..]), ("env", &["HUP"]), ("nohup", &["HUP", "TERM"])]
    {
        let text = signalled(launcher, signals);
        assert!(text.contains("unknown, but O cannot win") && !text.contains(" in 60."), "{text}");
    }
}
