//! The program in a real pseudo-terminal.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::home::{Home, PATIENCE, PROGRAM};

pub(crate) struct Pty {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    child: Box<dyn Child + Send + Sync>,
    output: Receiver<Vec<u8>>,
    terminal: vt100::Parser,
    /// The terminal's modes before the program started.
    modes: String,
    pub(crate) bytes: Vec<u8>,
}

pub(crate) fn command(home: &Home, arguments: &str) -> CommandBuilder {
    let mut command = CommandBuilder::new(PROGRAM);
    command.args(arguments.split_whitespace());
    command.cwd(home.path());
    command.env("NOUGHTS_DATA_DIR", home.data());
    command.env("TERM", "xterm-256color");
    command.env("LC_ALL", "C.UTF-8");
    command.env_remove("NO_COLOR");
    command
}

impl Pty {
    pub(crate) fn start(home: &Home, arguments: &str) -> Pty {
        Pty::run(command(home, arguments))
    }

    pub(crate) fn run(command: CommandBuilder) -> Pty {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes = format!("{:?}", pair.master.get_termios());
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) =
            (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut chunk = [0; 1 << 14];
            while let Ok(length @ 1..) = reader.read(&mut chunk) {
                drop(sender.send(chunk[..length].to_vec()));
            }
        });
        let (keyboard, terminal) = (pair.master.take_writer().unwrap(), vt100::Parser::default());
        Pty { master: pair.master, keyboard, child, output, terminal, modes, bytes: Vec::new() }
    }

    pub(crate) fn keys(&mut self, keys: &str) -> &mut Pty {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub(crate) fn screen(&self) -> &vt100::Screen {
        self.terminal.screen()
    }

    fn read(&mut self, deadline: Instant) -> bool {
        let chunk = self.output.recv_timeout(deadline.saturating_duration_since(Instant::now()));
        let Ok(chunk) = chunk else { return false };
        self.terminal.process(&chunk);
        self.bytes.extend(chunk);
        true
    }

    #[track_caller]
    pub(crate) fn until(&mut self, text: &str) -> &mut Pty {
        let deadline = Instant::now() + PATIENCE;
        while !self.screen().contents().contains(text) {
            assert!(self.read(deadline), "no {text:?} in\n{}", self.screen().contents());
        }
        self
    }

    pub(crate) fn resize(&mut self, cols: u16, rows: u16) -> &mut Pty {
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub(crate) fn signal(&mut self, name: &str) -> &mut Pty {
        let id = self.child.process_id().unwrap().to_string();
        let kill = std::process::Command::new("sh").args(["-c", "kill -$0 $1", name, &id]).status();
        assert!(kill.unwrap().success());
        self
    }

    /// Waits for the program to end with status 0, and with the terminal as it found it.
    #[track_caller]
    pub(crate) fn ends_cleanly(&mut self) {
        let deadline = Instant::now() + PATIENCE;
        while self.read(deadline) {}
        assert!(Instant::now() < deadline, "still running:\n{}", self.screen().contents());
        assert!(self.child.wait().unwrap().success());
        assert!(!self.screen().alternate_screen() && !self.screen().hide_cursor());
        assert_eq!(self.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.master.get_termios()), self.modes);
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            drop(self.child.kill());
            drop(self.child.wait());
        }
    }
}
