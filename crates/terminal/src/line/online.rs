//! A game on a server.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, TryRecvError};

use noughts_api::{Seat, State};
use noughts_rules::{Game, Mark};

use super::command::{Command, empty_cell, not_a_cell};
use super::console::{Console, read_line};
use super::{coach, last_move, move_prompt, moves_so_far, score_line, welcome};
use crate::Setup;
use crate::online::{DELETED, FAIR_PLAY, News, OnlineGame};
use crate::wording::count;

const HELP: &str =
    "Other commands: undo, resign, board, moves, hint, analyze, review, save FILE, help, quit.";

/// Plays or watches `game` on standard input and output until the person quits or input ends. From
/// a pipe, each move waits for its turn.
pub fn join(game: OnlineGame, setup: Setup) -> io::Result<()> {
    let ((wake, woken), (sender, lines)) = (mpsc::channel(), mpsc::sync_channel(1));
    let wake_for_news = wake.clone();
    game.on_news(move || wake_for_news.send(()).unwrap_or_default());
    std::thread::spawn(move || {
        while read_line().is_some_and(|line| sender.send(line).is_ok()) {
            wake.send(()).unwrap_or_default();
        }
        drop(sender);
        wake.send(()).unwrap_or_default();
    });
    Dialogue { console: Console::new(), game, setup, lines, prompted: false }.run(&woken)
}

struct Dialogue {
    console: Console,
    game: OnlineGame,
    setup: Setup,
    lines: Receiver<String>,
    /// Whether the cursor stands after a prompt.
    prompted: bool,
}

impl Dialogue {
    fn run(&mut self, woken: &Receiver<()>) -> io::Result<()> {
        welcome(&self.console, &self.game.state.position())?;
        self.console.say(HELP)?;
        self.console.notices(&mut self.setup.store)?;
        self.introduce()?;
        let (scripted, mut held) = (!io::stdin().is_terminal(), None);
        while !self.game.deleted {
            let news = self.game.news();
            if !news.is_empty() {
                self.end_prompt(None)?;
                news.into_iter().try_for_each(|news| self.tell(news))?;
                continue;
            }
            let prompt = self.prompt().filter(|_| !self.game.busy);
            if let Some(prompt) = prompt.as_ref().filter(|_| !self.prompted) {
                self.console.prompt(prompt)?;
                self.prompted = true;
            }
            held = held.or_else(|| self.typed());
            let command =
                |line: &Option<String>| line.as_deref().map_or(Command::Quit, Command::parse);
            let is_due = |line: &mut Option<String>| match command(line) {
                Command::Cell(_) | Command::Yes | Command::No if scripted => prompt.is_some(),
                Command::Quit if !scripted => true,
                _ => !self.game.busy,
            };
            let Some(line) = held.take_if(is_due) else {
                woken.recv().map_err(io::Error::other)?;
                continue;
            };
            self.end_prompt(line.as_deref())?;
            if !self.obey(command(&line))? {
                return self
                    .console
                    .say(format_args!("To come back: noughts join {}", self.game.link()));
            }
        }
        Ok(())
    }

    /// A line if one is waiting, or `Some(None)` at the end of input.
    fn typed(&self) -> Option<Option<String>> {
        let line = self.lines.try_recv();
        (line != Err(TryRecvError::Empty)).then_some(line.ok())
    }

    fn end_prompt(&mut self, answer: Option<&str>) -> io::Result<()> {
        if std::mem::take(&mut self.prompted) { self.console.answered(answer) } else { Ok(()) }
    }

    fn prompt(&self) -> Option<String> {
        let state = &self.game.state;
        match (self.game.take_back_question(), state.to_move) {
            (Some(question), _) => Some(format!("{question} Allow it? (y/n): ")),
            (_, Some(mark)) => self.game.is_my_turn().then(|| move_prompt(state.shape, mark)),
            _ if self.game.is_player() => Some("Play again? (y/n, or review): ".into()),
            _ => state.rematch.map(|_| "Watch the next game? (y/n): ".into()),
        }
    }

    fn introduce(&self) -> io::Result<()> {
        let [x, o] = Mark::BOTH.map(|mark| self.game.name(mark));
        self.console.say(format_args!("X: {x}. O: {o}. {}.", self.game.role()))?;
        if self.game.state.open_seat().is_some() {
            self.console
                .say(format_args!("Send this link to your opponent: {}", self.game.link()))?;
        }
        self.show()
    }

    /// The board, and the result or who is awaited.
    fn show(&self) -> io::Result<()> {
        let (game, state, position) = (&self.game, &self.game.state, self.game.state.position());
        self.console.board(&position)?;
        if let Some(mark) = state.resigned {
            self.console.say(format_args!("{} resigned.", game.name(mark)))?;
        }
        if let Some(outcome) = state.status.outcome() {
            self.console.result(&position, outcome)?;
            self.console.say(score_line(Mark::BOTH.map(|mark| game.name(mark)), game.score()))?;
        }
        match state.to_move.filter(|_| !game.is_my_turn()) {
            Some(mark) => self.console.say(format_args!("Waiting for {mark} to move.")),
            None => Ok(()),
        }
    }

    fn tell(&self, news: News) -> io::Result<()> {
        match news {
            News::Changed(old) => self.tell_changes(&old),
            News::NextGame => {
                self.console.say("New game. The players swap marks.")?;
                self.introduce()
            }
            News::Refused(reason) => self.console.say(reason),
            News::Connection if self.game.offline => self.console.say("Offline. Reconnecting..."),
            News::Connection => self.console.say("Connected again."),
            News::Deleted => self.console.say(DELETED),
        }
    }

    /// The socket may skip states, so there can be several changes at once.
    fn tell_changes(&self, old: &State) -> io::Result<()> {
        let (console, new) = (&self.console, &self.game.state);
        for mark in Mark::BOTH.into_iter().filter(|&mark| old.seat(mark) != new.seat(mark)) {
            console.say(format_args!("{} joins as {mark}.", self.game.name(mark)))?;
        }
        let shared = old.moves.iter().zip(&new.moves).take_while(|(a, b)| a == b).count();
        if shared < old.moves.len() {
            console.say(format_args!("Took back {}.", count(old.moves.len() - shared, "move")))?;
        } else if old.take_back.is_some() && new.take_back.is_none() {
            console.say("No move was taken back.")?;
        }
        let mut game: Game = new.game();
        for ply in shared..new.moves.len() {
            game.go_to(ply + 1);
            let by_machine = matches!(new.seat(Mark::after(ply)), Some(Seat::Machine(_)));
            console.say(last_move(&game, by_machine))?;
        }
        if (&old.moves, old.status) != (&new.moves, new.status) {
            self.show()?;
        }
        let offered = (old.take_back, old.rematch) != (new.take_back, new.rematch);
        self.game.standing_offer().filter(|_| offered).map_or(Ok(()), |offer| console.say(offer))
    }

    /// Returns whether to go on.
    fn obey(&mut self, command: Command) -> io::Result<bool> {
        let (console, limits, game) = (&self.console, &self.setup.limits, &mut self.game);
        let (position, over) = (game.state.position(), game.state.status.is_over());
        let lines = &self.lines;
        let confirm = |question: &str| {
            console.prompt(&format!("{question} (y/n): "))?;
            let line = lines.recv().ok();
            console.answered(line.as_deref())?;
            Ok(line.is_some_and(|line| Command::parse(&line) == Command::Yes))
        };
        match command {
            Command::Yes | Command::No if game.take_back_question().is_some() => {
                game.answer_take_back(command == Command::Yes);
            }
            Command::Quit => return Ok(false),
            Command::No if over => return Ok(false),
            Command::Yes if over => game.play_again(),
            Command::Cell(_) if over => console.say("The game is over.")?,
            Command::Cell(_) | Command::Undo(_) | Command::Resign if !game.is_player() => {
                console.say("You are watching. Type help for what you can do.")?;
            }
            Command::Cell(_) if !game.is_my_turn() => console.say("It is not your turn.")?,
            Command::Cell(text) => match empty_cell(&position, &text) {
                Ok(cell) => game.play(cell),
                Err(refusal) => console.say(refusal)?,
            },
            Command::Undo(_) => game.ask_to_take_back(),
            Command::Resign => game.resign(),
            Command::Hint | Command::Analyze | Command::Review if !game.state.allows_coaching() => {
                console.say(FAIR_PLAY)?;
            }
            Command::Hint => coach::hint(console, &position, limits)?,
            Command::Analyze => coach::analyze(console, &position, limits)?,
            Command::Review => drop(coach::review(console, &game.record(), limits)?),
            Command::Board => {
                console.board(&position).and_then(|()| console.board_in_words(&position))?
            }
            Command::Moves => console.say(moves_so_far(&game.state.game()))?,
            Command::Save(file) => console.save(&game.record(), &file, confirm)?,
            Command::Misused(usage) => console.say(usage)?,
            Command::Yes | Command::No => console.say(not_a_cell(&position))?,
            _ => console.say(HELP)?,
        }
        Ok(true)
    }
}
