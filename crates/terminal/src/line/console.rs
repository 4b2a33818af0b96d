//! Lines in and lines out.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use noughts_play::wording::cell_list;
use noughts_rules::record::Record;
use noughts_rules::{Cell, Mark, Outcome, Position};

use super::command::Command;
use super::input::Input;
use crate::diagram::diagram;
use crate::files;
use crate::saving::{Saving, Work};
use crate::setup::{colour_is_refused, takes_escape_codes};
use crate::store::Store;
use crate::waker::Waker;
use crate::wording::FORBIDDEN;

const GREEN: &str = "1;32";

pub(super) struct Console {
    pub(super) input: Input,
    colour: bool,
    /// Whether the terminal shows what is typed, with the line break that ends it.
    echoes: bool,
}

impl Console {
    pub(super) fn new(waker: &Waker) -> Console {
        Console {
            input: Input::new(waker),
            colour: takes_escape_codes() && !colour_is_refused(),
            echoes: io::stdin().is_terminal() && io::stdout().is_terminal(),
        }
    }

    pub(super) fn say(&self, text: impl Display) -> io::Result<()> {
        writeln!(io::stdout(), "{text}")
    }

    /// Writes over the last such text, on standard error and only if that is a terminal.
    pub(super) fn progress(&self, text: &str) {
        if io::stderr().is_terminal() {
            let _ = write!(io::stderr(), "\r{text:20}\r");
        }
    }

    pub(super) fn prompt(&self, text: &str) -> io::Result<()> {
        write!(io::stdout(), "{text}").and_then(|()| io::stdout().flush())
    }

    /// Ends the prompt's line, unless the terminal did so for `answer`.
    pub(super) fn answered(&self, answer: Option<&str>) -> io::Result<()> {
        if self.echoes && answer.is_some() { Ok(()) } else { self.say("") }
    }

    /// Returns `None` at the end of input.
    pub(super) fn ask(&self, prompt: &str) -> io::Result<Option<String>> {
        self.prompt(prompt)?;
        let answer = self.input.line();
        self.answered(answer.as_deref())?;
        Ok(answer)
    }

    /// The end of input reads as `quit`.
    pub(super) fn command(&self, prompt: &str) -> io::Result<Command> {
        Ok(self.ask(prompt)?.map_or(Command::Quit, |line| Command::parse(&line)))
    }

    pub(super) fn confirm(&self, question: &str) -> io::Result<bool> {
        Ok(self.command(&format!("{question} (y/n): "))? == Command::Yes)
    }

    fn paint(&self, text: impl Display, code: &str) -> String {
        if self.colour { format!("\x1b[{code}m{text}\x1b[0m") } else { text.to_string() }
    }

    fn mark(&self, mark: Mark) -> String {
        self.paint(mark, if mark == Mark::X { "1;36" } else { "1;33" })
    }

    pub(super) fn board(&self, position: &Position) -> io::Result<()> {
        let empty = if position.shape().is_numbered() { " " } else { "." };
        let forbidden: Vec<Cell> = position.forbidden_cells().collect();
        self.labelled_board(position, |cell| {
            if forbidden.contains(&cell) { self.paint(FORBIDDEN, "1;31") } else { empty.into() }
        })?;
        if forbidden.is_empty() {
            return Ok(());
        }
        let cells = cell_list(position.shape(), forbidden);
        self.say(format_args!("Forbidden to X ({FORBIDDEN}): {cells}."))
    }

    pub(super) fn labelled_board(
        &self,
        position: &Position,
        empty: impl Fn(Cell) -> String,
    ) -> io::Result<()> {
        let winning = position.winning_lines().concat();
        let drawing = diagram(position.shape(), |cell| match position.get(cell) {
            Some(mark) if winning.contains(&cell) => self.paint(mark, GREEN),
            Some(mark) => self.mark(mark),
            None => empty(cell),
        });
        self.say(format_args!("\n{drawing}"))
    }

    /// The board as a screen reader can speak it.
    pub(super) fn board_in_words(&self, position: &Position) -> io::Result<()> {
        let shape = position.shape();
        let held = |mark| {
            let cells = cell_list(shape, shape.cells().filter(|&cell| position.get(cell) == mark));
            if cells.is_empty() { "none".into() } else { cells }
        };
        self.say(format_args!(
            "X holds {}. O holds {}.",
            held(Some(Mark::X)),
            held(Some(Mark::O))
        ))?;
        if shape.is_numbered() { self.say(format_args!("Empty: {}.", held(None))) } else { Ok(()) }
    }

    pub(super) fn result(&self, position: &Position, outcome: Outcome) -> io::Result<()> {
        for line in position.winning_lines() {
            self.say(format_args!("Winning line: {}.", cell_list(position.shape(), line)))?;
        }
        self.say(match outcome {
            Outcome::Win(mark) => self.paint(format_args!("Player '{mark}' wins!"), GREEN),
            Outcome::Draw => self.paint("It's a draw!", "1;35"),
        })?;
        self.say("Game Over!")
    }

    pub(super) fn notices(&self, store: &mut Store) -> io::Result<()> {
        store.take_notices().iter().try_for_each(|notice| self.say(notice))
    }

    /// Saves to `file`, and asks before it replaces a file.
    pub(super) fn save(&self, record: &Record, file: &str) -> io::Result<()> {
        let path = files::typed_path(file);
        let mut saving = Work::Game(record).save(&path, false);
        if matches!(&saving, Saving::Asks(question, _) if self.confirm(question)?) {
            saving = Work::Game(record).save(&path, true);
        }
        match saving {
            Saving::Done(message) | Saving::Failed(message) => self.say(message),
            Saving::Asks(..) => self.say("Not saved."),
        }
    }
}
