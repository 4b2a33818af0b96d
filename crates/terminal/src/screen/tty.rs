//! The real terminal: taking it over, hearing from it, and always giving it back.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::mem::ManuallyDrop;
use std::sync::mpsc::Sender;
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::terminal::{
    self, BeginSynchronizedUpdate, EndSynchronizedUpdate, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use ratatui::crossterm::{cursor, execute, queue};

use super::event::Event;

/// Held while a frame is written, so that none follows once a panic on another thread has restored
/// the screen.
static FRAME: Mutex<()> = Mutex::new(());

pub(super) struct Tty {
    /// Its own `Drop` panics once the terminal has closed, so that never runs.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    has_mouse: bool,
}

impl Tty {
    /// Takes over the terminal, and sends what happens to it to `events`.
    pub(super) fn open(events: Sender<Event>) -> io::Result<Tty> {
        let report = std::panic::take_hook();
        let drawing = thread::current().id();
        std::panic::set_hook(Box::new(move |panic| {
            // The drawing thread may hold the lock already.
            let _frame = (thread::current().id() != drawing).then(|| FRAME.lock());
            restore();
            report(panic);
            // Whichever thread it was, the game cannot go on without its screen.
            std::process::exit(101);
        }));
        #[cfg(unix)]
        forward_signals(events.clone())?;
        let out = BufWriter::with_capacity(1 << 16, io::stdout());
        let terminal = ManuallyDrop::new(Terminal::new(CrosstermBackend::new(out))?);
        let tty = Tty { terminal, has_mouse: true };
        enter()?;
        // Crossterm hears of resizes only from its first poll, which must precede the first frame.
        event::poll(Duration::ZERO)?;
        thread::spawn(move || {
            while event::read().is_ok_and(|event| events.send(Event::Input(event)).is_ok()) {}
            drop(events.send(Event::Closed));
        });
        Ok(tty)
    }

    /// Sends what changed since the last frame, for the terminal to show all at once.
    pub(super) fn draw(&mut self, paint: impl FnOnce(&mut Buffer), bell: bool) -> io::Result<()> {
        let _frame = FRAME.lock().unwrap_or_else(PoisonError::into_inner);
        queue!(self.terminal.backend_mut(), BeginSynchronizedUpdate)?;
        self.terminal.draw(|frame| paint(frame.buffer_mut()))?;
        if bell {
            self.terminal.backend_mut().write_all(b"\x07")?;
        }
        execute!(self.terminal.backend_mut(), EndSynchronizedUpdate)
    }

    pub(super) fn capture_mouse(&mut self, wanted: bool) -> io::Result<()> {
        match (std::mem::replace(&mut self.has_mouse, wanted), wanted) {
            (false, true) => execute!(io::stdout(), EnableMouseCapture),
            (true, false) => execute!(io::stdout(), DisableMouseCapture),
            _ => Ok(()),
        }
    }

    /// Makes the next frame a whole one.
    pub(super) fn forget_screen(&mut self) -> io::Result<()> {
        let area = self.terminal.get_frame().area();
        self.terminal.resize(area)
    }

    /// Gives the terminal back to the shell until the job is resumed.
    pub(super) fn suspend(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        {
            restore();
            signal_hook::low_level::raise(signal_hook::consts::SIGTSTP)?;
            enter()?;
            self.has_mouse = true;
        }
        self.forget_screen()
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        restore();
    }
}

/// Crossterm reads a closed terminal for ever, and no hang-up signal need come, so we must ask.
pub(super) fn is_closed() -> bool {
    !io::stdin().is_terminal()
}

fn enter() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture, cursor::Hide)
}

/// Each step is tried, whatever became of the one before.
fn restore() {
    let _ = execute!(io::stdout(), EndSynchronizedUpdate, DisableMouseCapture);
    let _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
    let _ = terminal::disable_raw_mode();
}

#[cfg(unix)]
fn forward_signals(events: Sender<Event>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    thread::spawn(move || signals.forever().for_each(|_| drop(events.send(Event::Closed))));
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    /// The test runs itself again inside a pseudo-terminal, where it panics.
    #[test]
    fn a_panic_on_any_thread_restores_the_terminal() {
        if let Ok(thread) = std::env::var("NOUGHTS_TEST_PANIC") {
            let mut tty = Tty::open(std::sync::mpsc::channel().0).unwrap();
            tty.draw(|_| assert_ne!(thread, "drawing", "on purpose"), false).unwrap();
            thread::spawn(|| panic!("on purpose")).join().unwrap();
        }
        for thread in ["drawing", "other"] {
            let pty = native_pty_system().openpty(PtySize::default()).unwrap();
            let before = pty.master.get_termios();
            let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
            command.args(["a_panic_on_any_thread_restores_the_terminal", "--nocapture"]);
            command.env("NOUGHTS_TEST_PANIC", thread);
            command.env("RUST_BACKTRACE", "0");
            let mut child = pty.slave.spawn_command(command).unwrap();
            drop(pty.slave);
            let mut output = Vec::new();
            pty.master.try_clone_reader().unwrap().read_to_end(&mut output).unwrap();
            assert_eq!(child.wait().unwrap().exit_code(), 101);

            let mut terminal = vt100::Parser::default();
            terminal.process(&output);
            let screen = terminal.screen();
            assert!(screen.contents().contains("on purpose"), "{}", screen.contents());
            assert!(!screen.alternate_screen() && !screen.hide_cursor());
            assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
            assert_eq!(pty.master.get_termios(), before);
        }
    }
}
