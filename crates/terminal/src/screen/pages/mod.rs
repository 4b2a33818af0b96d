//! One module for each thing that the screen can show.

mod coaching;
mod game;
mod help;
mod invitation;
mod load;
mod logo;
mod machine;
mod menu;
mod online;
mod puzzle;
mod question;
mod reading;
mod replay;
mod review;
mod save;
mod scores;
mod settings;
mod text_field;

use ratatui::layout::Rect;

pub(super) use game::GamePage;
pub(super) use help::help;
pub(super) use menu::Menu;
pub(super) use online::OnlinePage;
pub(super) use puzzle::PuzzlePage;

use super::action::Action;
use super::canvas::{Canvas, centred};
use super::context::Context;

pub(super) trait Page {
    fn draw(&mut self, canvas: &mut Canvas, context: &mut Context);

    fn handle(&mut self, action: Action, context: &mut Context) -> Next;

    /// Catches up with the clock and with other threads, before each frame.
    fn tick(&mut self, _context: &mut Context) {}

    /// The page above this one has closed.
    fn resume(&mut self, _context: &mut Context) {}

    /// Whether the page below still shows, and runs.
    fn is_dialog(&self) -> bool {
        false
    }

    /// Whether clicks come here. Otherwise the terminal has them, and text can be selected.
    fn wants_mouse(&self) -> bool {
        true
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
    /// Put a page in place of all but the menu.
    Start(Box<dyn Page>),
    Close,
    /// Close, and hand an action to the page below.
    Answer(Action),
    Quit,
}

impl Next {
    pub(super) fn open(page: impl Page + 'static) -> Next {
        Next::Open(Box::new(page))
    }

    fn start(page: impl Page + 'static) -> Next {
        Next::Start(Box::new(page))
    }
}

/// The place for a list of `width` by `height`, and beside it one for a picture if there is room.
fn with_picture(body: Rect, width: usize, height: usize) -> (Rect, Option<Rect>) {
    const PICTURE: u16 = 34;
    if usize::from(body.width) < width + usize::from(PICTURE) + 2 || body.height < 5 {
        return (centred(body, width, height), None);
    }
    let both = centred(body, width + usize::from(PICTURE) + 2, height);
    let picture = Rect { x: both.right() - PICTURE, width: PICTURE, ..both };
    (Rect { width: width as u16, ..both }, Some(picture))
}
