use std::io::{self, IsTerminal};
use std::time::Duration;

use fastrand::Rng;
use noughts_engine::Limits;

use crate::store::Store;
use crate::waker::Waker;

/// What either mode needs besides a game.
#[derive(Debug)]
pub struct Setup {
    pub(crate) store: Store,
    /// The coach's limits. It takes its own time, however hurried the machine is.
    pub(crate) limits: Limits,
    pub(crate) machine_time: Option<Duration>,
    /// The least time that the machine takes over a move.
    pub(crate) machine_pause: Duration,
    pub(crate) waker: Waker,
    pub(crate) rng: Rng,
    pub(crate) ascii: bool,
}

impl Setup {
    /// Every search keeps within `limits`, whose time is for the machine's moves alone. Every random
    /// choice follows from `seed`.
    pub fn new(store: Store, mut limits: Limits, seed: u64) -> Setup {
        store.clear_drafts();
        let machine_time = limits.time.take();
        let (machine_pause, waker, ascii) = Default::default();
        Setup {
            store,
            limits,
            machine_time,
            machine_pause,
            waker,
            rng: Rng::with_seed(seed),
            ascii,
        }
    }

    /// Whether to draw the full screen in ASCII, whatever the settings say.
    #[must_use]
    pub fn with_ascii(self, ascii: bool) -> Setup {
        Setup { ascii, ..self }
    }
}

/// Whether input and output are both a terminal that can show the full-screen game.
pub fn has_screen() -> bool {
    io::stdin().is_terminal() && takes_escape_codes()
}

/// Whether standard output is a terminal that does more than print.
pub(crate) fn takes_escape_codes() -> bool {
    #[cfg(windows)]
    if !ratatui::crossterm::ansi_support::supports_ansi() {
        return false;
    }
    io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// See <https://no-color.org>.
pub(crate) fn colour_is_refused() -> bool {
    std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
}

/// Whether the locale names a character set other than UTF-8. Where it names none, as on Windows
/// and in most containers, the terminal nearly always knows Unicode.
pub(crate) fn locale_lacks_unicode() -> bool {
    let mut values = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().flat_map(std::env::var);
    let locale = values.find(|value| !value.is_empty());
    locale.is_some_and(|locale| !locale.to_lowercase().replace('-', "").contains("utf8"))
}
