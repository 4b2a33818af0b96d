//! Running the program.

use std::io::{BufRead, BufReader, Read};
use std::net::{SocketAddr, TcpListener};
use std::process::{Child, ChildStdout, Command, ExitStatus, Output, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use tempfile::NamedTempFile;

use crate::client::Client;
use crate::store::Store;

pub(crate) const PROGRAM: &str = env!("CARGO_BIN_EXE_noughts");
/// Far longer than anything should take, so that a busy machine fails no test.
pub(crate) const PATIENCE: Duration = Duration::from_secs(60);

/// `program`, with none of the caller's settings and never the real data folder.
pub(crate) fn isolated(program: &str, store: &Store) -> Command {
    let mut command = Command::new(program);
    for (name, _) in
        env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("NOUGHTS_"))
    {
        command.env_remove(name);
    }
    command
        .env_remove("DATABASE_URL")
        .env_remove("RUST_LOG")
        .env("NOUGHTS_DATA_DIR", store.path(""));
    command
}

/// Runs a command that ends by itself.
pub(crate) fn noughts(store: &Store, arguments: &[&str]) -> Output {
    isolated(PROGRAM, store).args(arguments).output().unwrap()
}

pub(crate) fn serve(store: &Store, flags: &[&str]) -> Command {
    let mut command = isolated(PROGRAM, store);
    command.args(["serve", "--listen", "127.0.0.1:0", "--database", &store.address]).args(flags);
    command
}

/// A child process. Dropping it is `kill -9`.
pub(crate) struct Process(pub(crate) Child);

impl Process {
    pub(crate) fn terminate(&self) {
        assert!(Command::new("kill").arg(self.0.id().to_string()).status().unwrap().success());
    }

    pub(crate) fn wait(&mut self) -> ExitStatus {
        eventually("the process to end", || self.0.try_wait().unwrap())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub(crate) struct Server {
    pub(crate) process: Process,
    client: Client,
    output: BufReader<ChildStdout>,
    log: NamedTempFile,
}

impl Server {
    pub(crate) fn start(store: &Store, flags: &[&str]) -> Server {
        Server::spawn(&mut serve(store, flags))
    }

    pub(crate) fn spawn(command: &mut Command) -> Server {
        let log = NamedTempFile::new().unwrap();
        command.stdout(Stdio::piped()).stderr(log.reopen().unwrap());
        let mut process = Process(command.spawn().unwrap());
        let (mut output, mut line) =
            (BufReader::new(process.0.stdout.take().unwrap()), String::new());
        output.read_line(&mut line).unwrap();
        let Some((_, address)) = line.trim().split_once("http://") else {
            panic!("the server did not start: {}", fs::read_to_string(&log).unwrap());
        };
        Server { process, client: Client::new(address.parse().unwrap()), output, log }
    }

    pub(crate) fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap()
    }

    /// Kills the server, and returns what it printed after its first line.
    pub(crate) fn rest_of_output(self) -> String {
        let (Server { process, mut output, .. }, mut rest) = (self, String::new());
        drop(process);
        output.read_to_string(&mut rest).unwrap();
        rest
    }
}

impl std::ops::Deref for Server {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

#[track_caller]
pub(crate) fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(started.elapsed() < PATIENCE, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(10));
    }
}

pub(crate) fn free_address() -> SocketAddr {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap()
}
