//! A child process that can neither block us nor outlive us.

use std::collections::VecDeque;
use std::io::{self, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use noughts_engine::Stop;
use noughts_rules::printable;

use super::Fault;
use crate::wire;

/// How many lines may wait unread. A program that prints more is held up, and costs no memory.
const BACKLOG: usize = 4096;
/// How often a wait looks at the stop flag.
const POLL: Duration = Duration::from_millis(50);
/// How long a program has to leave by itself.
const PARTING: Duration = Duration::from_millis(500);
/// How many lines of standard error are kept: enough for the end of a traceback.
const ERROR_LINES: usize = 8;

/// Each pipe has a thread of its own, so a program that stops reading or writing holds up only
/// that. Dropping the process ends it.
#[derive(Debug)]
pub(super) struct Process {
    child: Child,
    watchdog: Option<Child>,
    outgoing: Sender<String>,
    /// Each line, and when it came.
    incoming: Receiver<(String, Instant)>,
    /// The last lines of standard error, sent once that has closed.
    last_errors: Option<Receiver<Vec<String>>>,
}

impl Process {
    pub(super) fn spawn(program: &str, arguments: &[String]) -> io::Result<Process> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // In a group of its own, an engine inside a script can be ended along with the script.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let (outgoing, to_write) = mpsc::channel::<String>();
        let (was_read, incoming) = mpsc::sync_channel(BACKLOG);
        let (has_closed, last_errors) = mpsc::channel();
        let watchdog = watchdog(&child);
        let process =
            Process { child, watchdog, outgoing, incoming, last_errors: Some(last_errors) };

        let ((mut stdin, stdout), stderr) = pipes.ok_or(io::ErrorKind::NotConnected)?;
        thread::Builder::new()
            .spawn(move || to_write.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        thread::Builder::new().spawn(move || {
            let mut stdout = BufReader::new(stdout);
            while let Ok(Some(line)) = wire::read_line(&mut stdout)
                && was_read.send((line, Instant::now())).is_ok()
            {}
        })?;
        thread::Builder::new().spawn(move || has_closed.send(last_lines(stderr)))?;
        Ok(process)
    }

    /// Sends lines. If the program has gone, the next [`Process::receive`] says so.
    pub(super) fn send(&self, lines: &[String]) {
        let _ = self.outgoing.send(lines.join("\r\n") + "\r\n");
    }

    /// Forgets what was printed and never asked for.
    pub(super) fn discard_output(&self) {
        self.incoming.try_iter().take(BACKLOG).for_each(drop);
    }

    /// The next line and when it came, if that is before `deadline`.
    pub(super) fn receive(
        &self,
        deadline: Instant,
        stop: &Stop,
    ) -> Result<(String, Instant), Fault> {
        while !stop.is_stopped() {
            let left = deadline.saturating_duration_since(Instant::now());
            match self.incoming.recv_timeout(left.min(POLL)) {
                Ok((line, came)) if came <= deadline => return Ok((line, came)),
                Err(RecvTimeoutError::Timeout) if !left.is_zero() => {}
                Err(RecvTimeoutError::Disconnected) => return Err(Fault::Died),
                _ => break,
            }
        }
        Err(Fault::Silent)
    }

    /// Asks the program to leave, and waits a moment for its output to close.
    pub(super) fn dismiss(self) {
        self.send(&["END".into()]);
        let deadline = Instant::now() + PARTING;
        while self.receive(deadline, &Stop::default()).is_ok() {}
    }

    /// Ends the program, and returns its last lines of standard error.
    pub(super) fn kill(mut self) -> Vec<String> {
        let last_errors = self.last_errors.take();
        drop(self);
        last_errors.and_then(|lines| lines.recv_timeout(PARTING).ok()).unwrap_or_default()
    }
}

/// A shell in the group of `child`, which ends that group when its own input closes. It does so if
/// we are killed outright, and nothing else would then end a program that hangs.
#[cfg(unix)]
fn watchdog(child: &Child) -> Option<Child> {
    let mut shell = Command::new("/bin/sh");
    shell
        .args(["-c", "read -r line; kill -KILL 0"])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    std::os::unix::process::CommandExt::process_group(&mut shell, child.id().try_into().ok()?)
        .spawn()
        .ok()
}

#[cfg(not(unix))]
fn watchdog(_: &Child) -> Option<Child> {
    None
}

fn last_lines(pipe: impl io::Read) -> Vec<String> {
    let (mut pipe, mut lines) = (BufReader::new(pipe), VecDeque::new());
    while let Ok(Some(line)) = wire::read_line(&mut pipe) {
        lines.truncate(ERROR_LINES - 1);
        lines.push_front(line);
    }
    lines.iter().rev().map(|line| quotable(line)).collect()
}

/// A line of a program's, short and safe enough to show.
pub(super) fn quotable(line: &str) -> String {
    printable(&line.chars().take(200).collect::<String>())
}

impl Drop for Process {
    fn drop(&mut self) {
        // The child has not been waited for, so its id cannot have passed to another process.
        // Each call fails only if there is nothing left to end.
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        }
        for child in [&mut self.child].into_iter().chain(&mut self.watchdog) {
            let _ = child.kill();
            let _ = child.wait();
        }
    }
}
