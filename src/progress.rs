//! One line on standard error that shows how long work is going.

use std::io::{IsTerminal, stderr};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// Work that ends sooner than this shows nothing.
const QUIET: Duration = Duration::from_millis(300);
const TICK: Duration = Duration::from_millis(100);

/// A spinner, the time taken and a message. It shows only on a terminal, and is wiped when dropped.
#[derive(Debug)]
pub(crate) struct ProgressLine {
    bar: ProgressBar,
    /// Dropping the sender ends the thread that draws.
    ticker: Option<(Sender<()>, JoinHandle<()>)>,
}

impl ProgressLine {
    pub(crate) fn new(message: impl Into<String>) -> ProgressLine {
        let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_spinner()).tick_chars("|/-\\ ");
        let bar = ProgressBar::hidden().with_style(style).with_message(message.into());
        let ticker = stderr().is_terminal().then(|| {
            let (sender, ended) = mpsc::channel();
            let bar = bar.clone();
            let thread = thread::spawn(move || {
                let goes_on = |wait| ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
                if goes_on(QUIET) {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                    bar.tick();
                    while goes_on(TICK) {
                        bar.tick();
                    }
                }
            });
            (sender, thread)
        });
        ProgressLine { bar, ticker }
    }

    /// Replaces the message.
    pub(crate) fn set(&self, message: impl Into<String>) {
        self.bar.set_message(message.into());
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.ticker.take() {
            drop(sender);
            // A failure to draw must not hide the result that follows.
            let _ = thread.join();
        }
        self.bar.finish_and_clear();
    }
}
