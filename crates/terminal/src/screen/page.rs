//! What the application asks of each thing that the screen can show.

use super::action::Action;
use super::canvas::Canvas;
use super::context::Context;
use crate::store::KeptSession;

pub(super) trait Page {
    fn draw(&mut self, canvas: &mut Canvas, context: &mut Context);

    fn handle(&mut self, action: Action, context: &mut Context) -> Next;

    /// Catches up with the clock and with other threads, before each frame.
    fn tick(&mut self, _context: &mut Context) {}

    /// The page may be hidden from now on, or closed. The next tick says that it shows again.
    fn pause(&mut self, _context: &mut Context) {}

    /// The page above this one has closed.
    fn resume(&mut self, _context: &mut Context) {}

    /// Whether the page below still shows, and runs.
    fn is_dialog(&self) -> bool {
        false
    }

    /// Whether it shows nothing but the wait for an opponent.
    fn is_waiting(&self) -> bool {
        false
    }

    /// Whether clicks come here. Otherwise the terminal has them, and text can be selected.
    fn wants_mouse(&self) -> bool {
        true
    }

    /// The characters that come as [`Action::Key`], in place of what they mean elsewhere.
    fn own_keys(&self) -> &'static str {
        ""
    }

    /// Whether letters are typed, and do not act.
    fn takes_text(&self) -> bool {
        false
    }
}

pub(super) enum Next {
    Stay,
    /// Put a page on top of this one.
    Open(Box<dyn Page>),
    /// Put a game in place of all but the menu.
    Play(Box<KeptSession>),
    Close,
    /// Close, and hand an action to the page below.
    Answer(Action),
    Quit,
}

impl Next {
    pub(super) fn open(page: impl Page + 'static) -> Next {
        Next::Open(Box::new(page))
    }

    pub(super) fn play(game: impl Into<KeptSession>) -> Next {
        Next::Play(Box::new(game.into()))
    }
}
