//! The stack of pages, and the loop that runs it.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use noughts_play::wording::sentence;
use noughts_rules::record::Tree;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{self, KeyModifiers};
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::action::{Action, Target};
use super::canvas::{Canvas, centred};
use super::context::Context;
use super::event::Event;
use super::input::Input;
use super::page::{Next, Page};
use super::pages::{GamePage, Lobby, Menu, PuzzlePage, Reading, Studies, StudyPage, Waiting, help};
use super::row::wrapped;
use super::theme::Theme;
use super::tty::{self, Tty};
use crate::controller::Controller;
use crate::online::{Address, Bulletin, Follower, OnlineGame, Seeker, Update};
use crate::setup::{colour_is_refused, locale_lacks_unicode};
use crate::store::{Characters, ThemeName};
use crate::wording::PAIRED;
use crate::{KeptSession, Puzzles, Setup};

/// The smallest window that holds a board and a line about it.
const SMALLEST: (u16, u16) = (20, 6);
/// How often an idle program asks whether its terminal is still there.
const HEARTBEAT: Duration = Duration::from_secs(1);

/// The full-screen game.
pub struct App {
    /// The menu comes first. With none left, the program ends.
    pages: Vec<Box<dyn Page>>,
    pub(super) context: Context,
    pub(super) events: Receiver<Event>,
    pub(super) input: Input,
    too_small: bool,
    /// The game that a wait for an opponent led to. Nothing else tells how to come back to it.
    link: Option<Address>,
    pub(super) bell: bool,
    pub(super) no_colour: bool,
    pub(super) no_unicode: bool,
}

impl App {
    /// Starts at the menu.
    pub fn at_menu(setup: Setup) -> App {
        let (sender, events) = mpsc::channel();
        let mut context = Context::new(setup, sender);
        App {
            pages: vec![Box::new(Menu::new(&mut context))],
            context,
            events,
            input: Input::default(),
            too_small: false,
            link: None,
            bell: false,
            no_colour: colour_is_refused(),
            no_unicode: locale_lacks_unicode(),
        }
    }

    /// Starts at a board.
    pub fn playing(game: impl Into<KeptSession>, setup: Setup) -> App {
        App::starting(setup, |_| Next::play(game))
    }

    /// Starts at a study of `tree`, or with none at the list of studies. `place` is the tree's
    /// index, if it comes from a file of several games.
    #[doc(hidden)]
    pub fn studying(tree: Option<(Tree, Option<usize>)>, setup: Setup) -> App {
        App::starting(setup, |context| match tree {
            Some((tree, place)) => StudyPage::of_file(tree, place),
            None => Next::open(Studies::new(context)),
        })
    }

    /// Starts at a puzzle.
    pub fn solving(puzzles: Puzzles, setup: Setup) -> App {
        App::starting(setup, |context| {
            Next::open(PuzzlePage::new(puzzles.first(&mut context.setup), context))
        })
    }

    /// Starts at a game on a server.
    pub fn online(game: OnlineGame, setup: Setup) -> App {
        App::starting(setup, |context| {
            Next::open(GamePage::new(Controller::served(game, &context.setup), context))
        })
    }

    /// Starts by waiting for an opponent.
    #[doc(hidden)]
    pub fn seeking(seeker: Seeker, setup: Setup) -> App {
        App::starting(setup, |context| Next::open(Waiting::new(seeker, context)))
    }

    /// Starts by waiting for the games of a tournament.
    #[doc(hidden)]
    pub fn following(follower: Follower, setup: Setup) -> App {
        follower.waker.forward_to(&setup.waker);
        let link = Some(follower.link.clone());
        let app = App::starting(setup, |context| {
            context.tournament = Some((follower, Bulletin::default()));
            Next::open(Lobby::default())
        });
        App { link, ..app }
    }

    fn starting(setup: Setup, first: impl FnOnce(&mut Context) -> Next) -> App {
        let mut app = App::at_menu(setup);
        let next = first(&mut app.context);
        app.go(next);
        app
    }

    /// Takes over the terminal until the person quits, and then restores it. From here on, a panic
    /// on any thread restores it too, and ends the process.
    pub fn run(mut self) -> io::Result<()> {
        let mut tty = Tty::open(self.context.events.clone())?;
        let ended = self.run_in(&mut tty);
        self.context.now = Instant::now();
        self.pause();
        drop(tty);
        if let Some(link) = self.link {
            // The terminal may have closed, and then nobody is left to tell.
            let _ = writeln!(io::stdout(), "To come back: noughts join {link}");
        }
        match ended {
            Err(_) if tty::is_closed() => Ok(()),
            result => result,
        }
    }

    fn run_in(&mut self, tty: &mut Tty) -> io::Result<()> {
        while !self.pages.is_empty() {
            self.tick(Instant::now());
            tty.capture_mouse(self.pages.last().is_some_and(|page| page.wants_mouse()))?;
            let bell = std::mem::take(&mut self.bell);
            tty.draw(|buffer| self.draw(buffer), bell)?;
            let mut next = self.wait();
            while let Some(event) = next {
                match event {
                    Event::Input(input) => match self.input(&input, Instant::now()) {
                        Some(Action::Suspend) => {
                            self.pause();
                            tty.suspend()?;
                        }
                        Some(Action::Redraw) => tty.forget_screen()?,
                        _ => {}
                    },
                    Event::Wake => {}
                    Event::Closed => return Ok(()),
                }
                next = self.events.try_recv().ok();
            }
        }
        Ok(())
    }

    /// Sleeps until there is an event, or returns `None` when a frame is due.
    fn wait(&self) -> Option<Event> {
        loop {
            let due = self.context.alarm.map(|due| due.saturating_duration_since(Instant::now()));
            match self.events.recv_timeout(due.unwrap_or(HEARTBEAT)) {
                Ok(event) => return Some(event),
                Err(_) if tty::is_closed() => return Some(Event::Closed),
                Err(_) if due.is_some() => return None,
                Err(_) => {}
            }
        }
    }

    /// Handles `input`, and returns the action that it stood for.
    pub(super) fn input(&mut self, input: &event::Event, now: Instant) -> Option<Action> {
        let action = match *input {
            event::Event::Key(key) => {
                let page = self.pages.last()?;
                let own = key.code.as_char().map(|it| it.to_ascii_lowercase());
                let own = own.filter(|&it| !page.takes_text() && page.own_keys().contains(it));
                let typing = page.takes_text() && !self.too_small;
                match self.input.key(
                    key,
                    typing || (own.is_some() && key.modifiers != KeyModifiers::CONTROL),
                    now,
                )? {
                    Action::Type(typed) => own.map_or(Action::Type(typed), Action::Key),
                    action => action,
                }
            }
            event::Event::Mouse(mouse) => self.input.mouse(mouse, now)?,
            event::Event::Resize(..) => return Some(Action::Redraw),
            _ => return None,
        };
        if !self.input.is_meant(action, now) {
            return None;
        }
        self.context.now = now;
        if action.is_deliberate() {
            self.context.notices.clear();
        }
        let page = self.pages.last_mut()?;
        let next = match action {
            Action::Quit => Next::Quit,
            Action::Suspend | Action::Redraw => Next::Stay,
            _ if self.too_small => Next::Stay,
            Action::Help if !page.is_dialog() => Next::open(help()),
            Action::ReadMore if self.input.zones.cut_message.is_some() => {
                Next::open(Reading::prose("More", self.input.zones.cut_message.take()?))
            }
            _ => page.handle(action, &mut self.context),
        };
        self.go(next);
        self.tick(now);
        Some(action)
    }

    fn pause(&mut self) {
        self.pages.iter_mut().for_each(|page| page.pause(&mut self.context));
    }

    fn go(&mut self, next: Next) {
        if !matches!(next, Next::Stay) {
            self.pause();
        }
        match next {
            Next::Stay => return,
            Next::Open(page) => self.pages.push(page),
            Next::Play(kept) => {
                self.pages.truncate(1);
                let game = Controller::local(*kept, &mut self.context.setup);
                self.pages.push(Box::new(GamePage::new(game, &mut self.context)));
            }
            Next::Close => {
                self.pages.pop();
                self.pages.last_mut().into_iter().for_each(|page| page.resume(&mut self.context));
            }
            Next::Answer(action) => {
                self.pages.pop();
                let next = self.pages.last_mut().map(|page| page.handle(action, &mut self.context));
                self.go(next.unwrap_or(Next::Stay));
            }
            Next::Quit => self.pages.clear(),
        }
        self.input.page_has_changed();
        self.context.seeker.take_if(|_| self.pages.len() <= 1);
        self.context.tournament.take_if(|_| self.pages.len() <= 1);
    }

    /// Opens the game that the wait for an opponent has led to. One that is left is kept.
    fn end_wait(&mut self) {
        let Some(Ok(seeker)) = &self.context.seeker else { return };
        let is_watched = self.is_waiting();
        match seeker.outcome() {
            None => {}
            Some(Ok(game)) => {
                self.context.notices.push(format!("{PAIRED} {}.", game.role()));
                (self.context.seeker, self.link) = (None, Some(game.link()));
                self.interrupt_with(game, None);
            }
            Some(Err(error)) => {
                self.context.notices.extend((!is_watched).then(|| sentence(&error)));
                self.context.seeker = Some(Err(sentence(error)));
            }
        }
    }

    /// Opens each game of the tournament as it comes, and says what there is to wait for.
    fn follow_tournament(&mut self) {
        while let Some(update) = self.context.tournament.as_ref().and_then(|(it, _)| it.update()) {
            match update {
                Update::Game(game) => {
                    self.context.notices =
                        vec![format!("{}. {}.", game.fixture().unwrap_or_default(), game.role())];
                    self.interrupt_with(*game, Some(Lobby::default()));
                }
                Update::Bulletin(bulletin) => {
                    self.context.notices =
                        Vec::from_iter((!self.is_waiting()).then(|| bulletin.words.clone()));
                    self.context
                        .tournament
                        .iter_mut()
                        .for_each(|(_, shown)| *shown = bulletin.clone());
                }
            }
        }
    }

    fn is_waiting(&self) -> bool {
        self.pages.last().is_some_and(|page| page.is_waiting())
    }

    /// Puts `game`, above any `lobby`, in place of all but the menu.
    fn interrupt_with(&mut self, game: OnlineGame, lobby: Option<Lobby>) {
        let is_watched = self.is_waiting();
        self.pause();
        self.pages.truncate(1);
        self.pages.extend(lobby.map(|lobby| Box::new(lobby) as Box<dyn Page>));
        let page = GamePage::new(Controller::served(game, &self.context.setup), &mut self.context);
        self.go(Next::open(page));
        self.bell = self.context.settings.bell;
        if !is_watched {
            self.input.interrupt(self.context.now);
        }
    }

    /// The index of the top page that fills the screen.
    fn first_visible(&self) -> usize {
        self.pages.iter().rposition(|page| !page.is_dialog()).unwrap_or(0)
    }

    pub(super) fn tick(&mut self, now: Instant) {
        (self.context.now, self.context.alarm) = (now, None);
        self.end_wait();
        self.follow_tournament();
        let first = self.first_visible();
        self.pages[first..].iter_mut().for_each(|page| page.tick(&mut self.context));
        if std::mem::take(&mut self.context.game_ended) {
            self.input.game_has_ended(now);
            self.bell = self.context.settings.bell;
        }
        self.context.notices.extend(self.context.setup.store.take_notices());
    }

    /// Draws one frame off screen, into a blank `buffer`.
    pub fn draw(&mut self, buffer: &mut Buffer) {
        let settings = &self.context.settings;
        let theme = Theme::named(if self.no_colour { ThemeName::NoColour } else { settings.theme });
        let ascii = match settings.characters {
            Characters::Automatic => self.no_unicode,
            chosen => chosen == Characters::Ascii,
        };
        let area = buffer.area;
        let mut canvas = Canvas::new(buffer, theme, ascii || self.context.setup.ascii);
        canvas.looks = settings.looks;
        self.too_small = area.width < SMALLEST.0 || area.height < SMALLEST.1;
        if self.too_small {
            let words = "Window too small. Enlarge it, or press q to quit.";
            let rows = wrapped(words, area.width.into(), Style::new());
            canvas.rows(centred(area, area.width.into(), rows.len()), &rows);
        } else {
            let first = self.first_visible();
            self.pages[first..]
                .iter_mut()
                .for_each(|page| page.draw(&mut canvas, &mut self.context));
            draw_notices(&mut canvas, &self.context.notices);
        }
        self.input.zones = canvas.finish();
    }
}

/// A banner across the top.
fn draw_notices(canvas: &mut Canvas, notices: &[String]) {
    let area = canvas.area();
    let rows = wrapped(&notices.join("\n"), usize::from(area.width) - 2, Style::new());
    let banner = Rect { height: rows.len().min(area.height.into()) as u16, ..area };
    canvas.clear(banner);
    canvas.tint(banner, canvas.theme.notice);
    canvas.zone(banner, Target::Notice);
    canvas.rows(Rect { x: banner.x + 1, ..banner }, &rows);
}
