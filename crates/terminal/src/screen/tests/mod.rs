//! The full screen, driven without a terminal and on a clock of its own.

mod clocks;
mod club_rules;
mod coach;
mod endings;
mod layout;
mod learning;
mod menus;
mod play;
mod study;

use std::time::{Duration, Instant};

use noughts_engine::Limits;
use noughts_rules::record::Record;
use noughts_rules::{Game, Rule};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Rect;
use tempfile::TempDir;

use super::App;
use crate::{Player, Session, Setup, Store};

struct Driver {
    app: App,
    now: Instant,
    size: (u16, u16),
    folder: TempDir,
}

impl Driver {
    fn start(folder: TempDir, open: impl FnOnce(Setup) -> App) -> Driver {
        let mut app = open(Setup::new(Store::at(folder.path().join("data")), Limits::default(), 1));
        (app.no_colour, app.no_unicode) = (false, false);
        app.context.folder = folder.path().into();
        let mut driver = Driver { app, now: Instant::now(), size: (80, 24), folder };
        driver.wait(0);
        driver
    }

    fn at_menu() -> Driver {
        Driver::start(tempfile::tempdir().unwrap(), App::at_menu)
    }

    /// As if the program were killed and started again.
    fn restarted(self) -> Driver {
        Driver::start(self.folder, App::at_menu)
    }

    /// A person holds X, and `opponent` holds O.
    fn playing(shape: &str, opponent: &str, moves: &str) -> Driver {
        Driver::timed(shape, opponent, moves, "")
    }

    fn timed(shape: &str, opponent: &str, moves: &str, clock: &str) -> Driver {
        let game = Game::from_moves(shape.parse().unwrap(), Rule::Freestyle, moves).unwrap();
        let record = Record::new(game).with_clock(clock.parse().ok());
        let session = Session::new(record, Player::Person(None), opponent.parse().unwrap());
        Driver::start(tempfile::tempdir().unwrap(), |setup| App::playing(session, setup))
    }

    fn wait(&mut self, milliseconds: u64) -> &mut Self {
        self.now += Duration::from_millis(milliseconds);
        self.app.tick(self.now);
        self
    }

    fn send(&mut self, event: Event) -> &mut Self {
        self.app.input(&event, self.now);
        self
    }

    /// Arrows are written as arrows, and `⏎ ⎋ ⇥ ⇱ ⇲` are Enter, Esc, Tab, Home and End.
    fn keys(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            let code = match key {
                '←' => KeyCode::Left,
                '→' => KeyCode::Right,
                '↑' => KeyCode::Up,
                '↓' => KeyCode::Down,
                '⏎' => KeyCode::Enter,
                '⎋' => KeyCode::Esc,
                '⇥' => KeyCode::Tab,
                '⇱' => KeyCode::Home,
                '⇲' => KeyCode::End,
                _ => KeyCode::Char(key),
            };
            self.send(Event::Key(code.into()));
        }
        self
    }

    /// The first place where the screen shows `text`.
    fn place_of(&mut self, text: &str) -> (u16, u16) {
        let screen = self.screen();
        let place =
            |(row, line): (u16, &str)| Some((line[..line.find(text)?].chars().count(), row));
        let (column, row) = (0..).zip(screen.lines()).find_map(place).expect(&screen);
        (column as u16, row)
    }

    fn mouse(&mut self, kind: MouseEventKind, text: &str) -> &mut Self {
        let ((column, row), modifiers) = (self.place_of(text), KeyModifiers::NONE);
        self.send(Event::Mouse(MouseEvent { kind, column, row, modifiers }))
    }

    /// A click of its own, and not half of a double one.
    fn click(&mut self, text: &str) -> &mut Self {
        self.app.input = Default::default();
        self.mouse(MouseEventKind::Down(MouseButton::Left), text)
    }

    fn sized(&mut self, width: u16, height: u16) -> &mut Self {
        self.size = (width, height);
        self
    }

    fn buffer(&mut self) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, self.size.0, self.size.1));
        self.app.draw(&mut buffer);
        buffer
    }

    fn screen(&mut self) -> String {
        let buffer = self.buffer();
        let rows = buffer.content.chunks(self.size.0.max(1).into());
        let rows = rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>());
        rows.map(|row| row.trim_end().to_owned() + "\n").collect()
    }

    /// The screen at a usual size, a narrow one and the smallest.
    fn screens(&mut self) -> String {
        let framed = |(width, height): (u16, u16)| {
            format!("{:=^1$}\n", format!(" {width}x{height} "), width.into())
                + &self.sized(width, height).screen()
        };
        let all = [(80, 24), (40, 16), (20, 6)].map(framed).concat();
        self.size = (80, 24);
        all
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        assert!(screen.contains(text), "no {text:?} in\n{screen}");
        self
    }

    #[track_caller]
    fn lacks(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        assert!(!screen.contains(text), "{text:?} in\n{screen}");
        self
    }

    /// Lets time pass and other threads work until the screen is as `wanted`.
    fn settle(&mut self, wanted: impl Fn(String) -> bool) -> &mut Self {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !wanted(self.wait(1000).screen()) && Instant::now() < deadline {
            let _ = self.app.events.recv_timeout(Duration::from_millis(50));
        }
        self
    }

    #[track_caller]
    fn until(&mut self, text: &str) -> &mut Self {
        self.settle(|screen| screen.contains(text)).shows(text)
    }

    #[track_caller]
    fn until_gone(&mut self, text: &str) -> &mut Self {
        self.settle(|screen| !screen.contains(text)).lacks(text)
    }
}
