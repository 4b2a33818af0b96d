//! A game, at this keyboard or on a server.

use std::io::{self, IsTerminal};
use std::time::Instant;

use noughts_play::ActionError;
use noughts_play::wording::sentence;

use super::command::{Command, empty_cell, not_a_cell};
use super::console::Console;
use super::input::Typed;
use super::phrases::{guide, moves_so_far, welcome};
use super::report::Report;
use super::{coach, scores};
use crate::controller::{Controller, FAIR_PLAY};
use crate::files;
use crate::message::{News, Request};
use crate::online::{OnlineError, OnlineGame, Seeker};
use crate::setup::Setup;
use crate::store::KeptSession;
use crate::wording::PAIRED;

const HELP: &str = "\
Commands:
  undo [N]    take back a turn, or N of them
  redo [N]    play them again
  from N      play on from move N; after the end, as a new game
  switch      bring back a line that you left by undo
  hint        suggest a move, and say why
  analyze     show which cells win, draw or lose
  review      judge each move so far
  retry       after a review, play the machine from just before the mistake
  board       show the board, and say it in words
  moves       list the moves
  save FILE   save the game
  load FILE   go on from a saved game
  scores      show lifetime scores; scores reset clears them
  progress    show how far you have come; progress reset clears that
  clock       say the time left
  draw        offer a draw; accept or decline answers
  resign      give up
  restart     start this game again
  help        show this
  quit        stop; noughts play --continue goes on from here";

const BRIEF_HELP: &str = "Other commands: undo, hint, save FILE, restart, help, quit.";
const ONLINE_HELP: &str = "Other commands: undo [N], from N, draw, accept, decline, withdraw, resign,\n\
    board, moves, clock, hint, analyze, review, save FILE, help, quit.";

const TOURNAMENT_HELP: &str = "Other commands: draw, accept, decline, withdraw, resign,\n\
    board, moves, clock, save FILE, help, quit.";

/// Plays on standard input and output until the person quits or input ends.
pub fn play(game: impl Into<KeptSession>, mut setup: Setup) -> io::Result<()> {
    Dialogue::new(Console::new(&setup.waker), Controller::local(game.into(), &mut setup), setup)
        .run()
}

/// Plays or watches `game` on standard input and output until the person quits or input ends. From
/// a pipe, each move waits for its turn.
pub fn join(game: OnlineGame, setup: Setup) -> io::Result<()> {
    Dialogue::new(Console::new(&setup.waker), Controller::served(game, &setup), setup).run()
}

pub(super) struct Dialogue {
    console: Console,
    game: Controller,
    setup: Setup,
    /// Whether the cursor stands after a prompt.
    prompted: bool,
    /// A line that waits for its turn.
    pub(super) held: Option<Typed>,
    /// Whoever it finds takes the place of the game in hand.
    pub(super) seeker: Option<Seeker>,
    /// Where the last review said to try again, until the game changes.
    retry: Option<usize>,
    is_leaving: bool,
}

impl Dialogue {
    pub(super) fn new(console: Console, game: Controller, setup: Setup) -> Dialogue {
        Dialogue {
            console,
            game,
            setup,
            prompted: false,
            held: None,
            seeker: None,
            retry: None,
            is_leaving: false,
        }
    }

    fn report(&self) -> Report<'_> {
        Report { console: &self.console, game: &self.game }
    }

    fn online_help(&self) -> &'static str {
        if self.game.live().situation().refereed { TOURNAMENT_HELP } else { ONLINE_HELP }
    }

    fn introduce(&self) -> io::Result<()> {
        welcome(&self.console, self.game.game().variant())?;
        self.console.say(if self.game.online().is_some() {
            self.online_help()
        } else {
            BRIEF_HELP
        })?;
        self.report().players().and_then(|()| self.report().board())?;
        self.report().offer()
    }

    pub(super) fn run(&mut self) -> io::Result<()> {
        if !self.play_until(Controller::is_deleted)? {
            return Ok(());
        }
        self.game.pause(&mut self.setup, Instant::now());
        match self.game.online() {
            Some(it) => self.console.say(format_args!("To come back: noughts join {}", it.link())),
            None => self.console.say("Thanks for playing!"),
        }
    }

    /// What the next dialogue takes over.
    pub(super) fn into_parts(self) -> (Console, Setup, Option<Typed>) {
        (self.console, self.setup, self.held)
    }

    /// Returns whether the person has quit before the game `is_done`.
    pub(super) fn play_until(&mut self, is_done: fn(&Controller) -> bool) -> io::Result<bool> {
        self.introduce()?;
        while !self.is_leaving {
            self.catch_up()?;
            if is_done(&self.game) {
                return Ok(false);
            }
            let prompt = self.report().prompt().filter(|_| !self.game.is_busy());
            if let Some(prompt) = prompt.as_ref().filter(|_| !self.prompted) {
                self.console.prompt(prompt)?;
                self.prompted = true;
            }
            match self.held.take() {
                Some(typed) if self.is_due(&typed, prompt.is_some()) => {
                    self.end_prompt(typed.as_deref())?;
                    self.obey(command(&typed))?;
                }
                held => {
                    let delay = self.game.delay(Instant::now());
                    self.held = self.console.input.wait(held.is_none(), delay).or(held);
                }
            }
        }
        Ok(true)
    }

    /// The game that is left stays among the unfinished ones.
    fn end_wait(&mut self, outcome: Result<OnlineGame, OnlineError>) -> io::Result<()> {
        self.seeker = None;
        self.end_prompt(None)?;
        match outcome {
            Ok(game) => {
                (self.game, self.held, self.retry) =
                    (Controller::served(game, &self.setup), None, None)
            }
            Err(error) => return self.console.say(format_args!("The wait is over: {error}.")),
        }
        self.console.say(PAIRED).and_then(|()| self.introduce())
    }

    fn catch_up(&mut self) -> io::Result<()> {
        if let Some(outcome) = self.seeker.as_ref().and_then(Seeker::outcome) {
            self.end_wait(outcome)?;
        }
        loop {
            let news = self.game.news(&mut self.setup, Instant::now());
            if news.is_empty() {
                return self.console.notices(&mut self.setup.store);
            }
            self.retry.take_if(|_| !matches!(news[..], [News::Refused(_)]));
            self.end_prompt(None)?;
            self.report().tell(&news)?;
            // The first release of the server makes a rematch with no offer.
            let next = self.game.online().and_then(OnlineGame::next_game);
            if next.is_some() && matches!(&news[..], [News::Events(events)] if events.is_empty()) {
                self.console.say(next.unwrap_or_default())?;
            }
        }
    }

    /// Whether to act on a line now, or to hold it until its turn.
    fn is_due(&self, typed: &Typed, is_asked: bool) -> bool {
        let scripted = !io::stdin().is_terminal();
        match command(typed) {
            Command::Cell(_) | Command::Yes | Command::No if scripted => is_asked,
            Command::Quit if !scripted && self.game.question().is_none() => true,
            _ => !self.game.is_busy(),
        }
    }

    fn end_prompt(&mut self, answer: Option<&str>) -> io::Result<()> {
        if std::mem::take(&mut self.prompted) { self.console.answered(answer) } else { Ok(()) }
    }

    fn obey(&mut self, command: Command) -> io::Result<()> {
        let (console, game) = (&self.console, &self.game);
        let (position, is_over) = (game.game().position(), game.to_move().is_none());
        // The machine waits in the past, and the prompt asks whether it should play on.
        let is_paused = game.online().is_none() && !is_over && !game.is_my_turn();
        let request = match command {
            Command::Yes if is_over => Request::PlayAgain,
            Command::Yes | Command::No if game.question().is_some() => {
                // Whoever turns down a rematch leaves, once the opponent has been told.
                self.held = is_over.then(|| Some("quit".into()));
                Request::Answer(command == Command::Yes)
            }
            Command::Yes if is_paused => Request::PlayOn,
            Command::No if is_over || is_paused => return self.obey(Command::Quit),
            Command::Cell(text)
                if is_over && self.is_loaded_result() && empty_cell(position, &text).is_ok() =>
            {
                self.held = Some(Some(text));
                Request::Continue(position.ply())
            }
            Command::Cell(_) if is_over || is_paused => {
                return console.say("Please answer y or n, or type help.");
            }
            Command::Cell(text) if !game.choices().is_empty() => {
                match text.parse().ok().filter(|choice| game.choices().contains(choice)) {
                    Some(choice) => Request::Choose(choice),
                    None => return console.say(sentence(ActionError::ChooseFirst)),
                }
            }
            Command::Cell(text) => match empty_cell(position, &text) {
                Ok(cell) => Request::Move(cell),
                Err(refusal) => return console.say(refusal),
            },
            Command::Undo(turns) => Request::Undo(turns),
            Command::Redo(turns) => Request::Redo(turns),
            Command::Switch => Request::SwitchLine,
            Command::Restart => Request::Restart,
            Command::Resign => Request::Resign,
            Command::Draw => Request::OfferDraw,
            Command::Answer(accept) => Request::Answer(accept),
            Command::From(number) if game.live().is_finished() => Request::Continue(number - 1),
            Command::From(number) if number > game.game().main_line().len() => {
                return console.say("That move has not been played. Type moves to list them.");
            }
            Command::From(number) => Request::GoBack(number - 1),
            Command::Retry => match self.retry {
                Some(ply) => Request::TryAgain(ply),
                None => return console.say("Type review first, to find the mistake."),
            },
            Command::Load(file) => match files::load(&files::typed_path(&file), None) {
                Ok(loaded) => {
                    loaded.notes.iter().try_for_each(|note| console.say(sentence(note)))?;
                    Request::Load(Box::new(loaded.record))
                }
                Err(refusal) => return console.say(refusal),
            },
            other => return self.show(other),
        };
        self.game.request(request, &mut self.setup, Instant::now());
        Ok(())
    }

    /// Whether the game came from a record with a result that its board does not show.
    fn is_loaded_result(&self) -> bool {
        self.game.live().ending().is_some() && self.game.live().situation().result.is_none()
    }

    /// Acts on what leaves the game as it is.
    fn show(&mut self, command: Command) -> io::Result<()> {
        let (console, game, limits) = (&self.console, &self.game, &self.setup.limits);
        let position = game.game().position();
        match command {
            Command::Hint | Command::Analyze | Command::Review if !game.allows_coaching() => {
                console.say(FAIR_PLAY)
            }
            Command::Hint => coach::hint(console, position, game.swap2_step(), limits),
            Command::Analyze => coach::analyze(console, position, limits),
            Command::Review => {
                self.retry = coach::review(console, &game.record(), limits)?;
                self.retry.filter(|_| !game.is_spectator()).map_or(Ok(()), |ply| {
                    let mover = game.game().mover_at(ply);
                    let swaps = game.online().is_none() && game.viewer() == Some(mover.other());
                    let swap = swaps.then(|| format!(" You swap sides, and play {mover}."));
                    let swap = swap.unwrap_or_default();
                    console
                        .say(format_args!("Type retry to try again from move {}.{swap}", ply + 1))
                })
            }
            Command::Board => {
                console.board(position).and_then(|()| console.board_in_words(position))
            }
            Command::Moves => console.say(moves_so_far(game.game())),
            Command::Clock => {
                console.say(self.report().clocks().unwrap_or("This game has no clock.".into()))
            }
            Command::Save(file) => console.save(&game.record(), &file),
            Command::Scores | Command::ResetScores | Command::Progress | Command::ResetProgress => {
                scores::obey(console, &mut self.setup.store, &command)
            }
            Command::Help if game.online().is_some() => console.say(self.online_help()),
            Command::Help => guide(console, position.shape()).and_then(|()| console.say(HELP)),
            Command::Misused(usage) => console.say(usage),
            Command::Quit => {
                self.is_leaving = true;
                Ok(())
            }
            _ => console.say(not_a_cell(position)),
        }
    }
}

/// The end of input reads as `quit`.
fn command(typed: &Typed) -> Command {
    typed.as_deref().map_or(Command::Quit, Command::parse)
}
