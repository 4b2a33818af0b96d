//! Standard input, read on another thread so that a game goes on while nobody types.

use std::cell::Cell;
use std::io::{self, BufRead, Read};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use crate::waker::Waker;

/// Room for any path. The rest of a longer line is read and dropped.
const LONGEST_LINE: u64 = 4096;

/// A line, or `None` at the end of input.
pub(super) type Typed = Option<String>;

/// It reads no line before one is wanted.
pub(super) struct Input {
    wanted: Sender<()>,
    is_reading: Cell<bool>,
    /// `None` only wakes.
    signals: Receiver<Option<Typed>>,
}

impl Input {
    pub(super) fn new(waker: &Waker) -> Input {
        let ((wanted, wishes), (sender, signals)) = (mpsc::channel(), mpsc::channel());
        let alarm = sender.clone();
        waker.set(move || drop(alarm.send(None)));
        std::thread::spawn(move || wishes.iter().try_for_each(|()| sender.send(Some(read_line()))));
        Input { wanted, is_reading: Cell::new(false), signals }
    }

    /// Sleeps until the waker is called, `delay` has passed or, if it `reads`, a line has come.
    pub(super) fn wait(&self, reads: bool, delay: Option<Duration>) -> Option<Typed> {
        if reads && !self.is_reading.replace(true) && self.wanted.send(()).is_err() {
            return Some(None);
        }
        let typed = self.signals.recv_timeout(delay.unwrap_or(Duration::MAX)).ok()??;
        self.is_reading.set(false);
        Some(typed)
    }

    pub(super) fn line(&self) -> Typed {
        std::iter::repeat_with(|| self.wait(true, None)).flatten().next()?
    }
}

/// The next line of standard input, or `None` if it has ended or its terminal has closed.
fn read_line() -> Option<String> {
    let (mut input, mut bytes) = (io::stdin().lock(), Vec::new());
    let length = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes).ok()?;
    if length as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
        // What is left must not pass for a cell or a command.
        bytes.splice(0..0, *b"...");
    }
    let line = String::from_utf8_lossy(&bytes);
    (length > 0).then(|| line.trim_start_matches('\u{feff}').trim().to_owned())
}
