//! A game at one keyboard.

use std::io;

use noughts_engine::Machine;
use noughts_rules::{Cell, Level, Mark};

use super::command::{Command, empty_cell, not_a_cell};
use super::console::Console;
use super::{coach, guide, last_move, move_prompt, moves_so_far, score_line, welcome};
use crate::wording::{count, game_name, sentence};
use crate::{KeptSession, Session, Setup, files};

const HELP: &str = "\
Commands:
  undo [N]    take back a turn, or N of them
  redo [N]    play them again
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
  restart     start this game again
  help        show this
  quit        stop; noughts play --continue goes on from here";

/// Plays on standard input and output until the person quits or input ends.
pub fn play(game: impl Into<KeptSession>, mut setup: Setup) -> io::Result<()> {
    let mut kept = game.into();
    kept.session.offer_names(&setup.store.settings().names);
    Dialogue { console: Console::new(), kept, setup, machines: [None, None], retry: None }.run()
}

struct Dialogue {
    console: Console,
    kept: KeptSession,
    setup: Setup,
    machines: [Option<Machine>; 2],
    /// Where the last review said to try again, until the game changes.
    retry: Option<usize>,
}

impl Dialogue {
    fn session(&self) -> &Session {
        &self.kept.session
    }

    fn run(&mut self) -> io::Result<()> {
        welcome(&self.console, self.session().position())?;
        self.console.say("Other commands: undo, hint, save FILE, restart, help, quit.")?;
        self.introduce()?;
        loop {
            self.console.notices(&mut self.setup.store)?;
            let position = self.session().position();
            let command = match position.to_move() {
                Some(mark) => match self.session().player(mark).level() {
                    Some(level) if self.is_machines_turn() => {
                        self.machine_moves(mark, level)?;
                        continue;
                    }
                    Some(_) => self.console.command("Play on from here? (y/n): ")?,
                    None => self.console.command(&move_prompt(position.shape(), mark))?,
                },
                None => self.console.command("Play again? (y/n, or review): ")?,
            };
            if command == Command::Quit
                || (command == Command::No && !self.session().person_to_move())
            {
                return self.console.say("Thanks for playing!");
            }
            self.obey(command)?;
        }
    }

    /// Two machines wait after an undo, which would be no use if they played on at once.
    fn is_machines_turn(&self) -> bool {
        self.session().machine_to_move().is_some() || self.session().has_person()
    }

    fn introduce(&self) -> io::Result<()> {
        let [x, o] = Mark::BOTH.map(|mark| self.session().full_name(mark));
        self.console.say(format_args!("X: {x}. O: {o}."))?;
        if let Some(ending) = self.session().record().ending {
            self.console.say(format_args!("In the record, {ending} here."))?;
        }
        self.show()
    }

    /// The board, and the result if there is one.
    fn show(&self) -> io::Result<()> {
        let (session, position) = (self.session(), self.session().position());
        self.console.board(position)?;
        let Some(outcome) = position.status().outcome() else { return Ok(()) };
        self.console.result(position, outcome)?;
        self.console.say(score_line(Mark::BOTH.map(|mark| session.name(mark)), session.score()))
    }

    /// Stores a change, and then tells of it.
    fn changed(&mut self, news: &str) -> io::Result<()> {
        self.retry = None;
        self.kept.keep(&mut self.setup.store);
        self.console.say(news)?;
        self.show()
    }

    fn machine_moves(&mut self, mark: Mark, level: Level) -> io::Result<()> {
        let seat = &mut self.machines[mark.index()];
        seat.take_if(|machine| machine.level() != level);
        let machine = seat.get_or_insert_with(|| self.setup.machine(level));
        let mut limits = self.setup.limits.clone();
        limits.time = self.setup.machine_time;
        let cell = machine.choose(self.kept.session.position(), &limits);
        self.play(cell.ok_or_else(|| io::Error::other("the machine found no move"))?, true)
    }

    fn play(&mut self, cell: Cell, by_machine: bool) -> io::Result<()> {
        self.kept.session.play(cell).map_err(io::Error::other)?;
        self.changed(&last_move(self.session().game(), by_machine))
    }

    fn obey(&mut self, command: Command) -> io::Result<()> {
        let (console, session) = (&self.console, &mut self.kept.session);
        match command {
            Command::Cell(text) if session.person_to_move() => {
                match empty_cell(session.position(), &text) {
                    Ok(cell) => self.play(cell, false),
                    Err(refusal) => console.say(refusal),
                }
            }
            Command::Yes if session.position().status().is_over() => {
                session.rematch();
                console.say("New game. The players swap marks.")?;
                self.begin()
            }
            Command::Yes if !session.person_to_move() => {
                session.play_on();
                Ok(())
            }
            Command::Restart => {
                session.restart();
                console.say("New game.")?;
                self.begin()
            }
            Command::Undo(turns) => match session.undo(turns) {
                0 => console.say("There is nothing to undo."),
                moves => self.changed(&format!("Took back {}.", count(moves, "move"))),
            },
            Command::Redo(turns) => match session.redo(turns) {
                0 => console.say("There is nothing to redo."),
                moves => self.changed(&format!("Replayed {}.", count(moves, "move"))),
            },
            Command::Switch => match session.switch_line() {
                None => console.say("No other line has been played."),
                Some(_) => self.changed(&moves_so_far(self.session().game())),
            },
            Command::Hint => coach::hint(console, session.position(), &self.setup.limits),
            Command::Analyze => coach::analyze(console, session.position(), &self.setup.limits),
            Command::Review => {
                self.retry = coach::review(console, &session.record(), &self.setup.limits)?;
                self.retry.map_or(Ok(()), |ply| {
                    console.say(format_args!("Type retry to try again from move {}.", ply + 1))
                })
            }
            Command::Retry => match self.retry {
                None => console.say("Type review first, to find the mistake."),
                Some(ply) => {
                    session.try_again(ply);
                    console.say(format_args!("Try again from move {}.", ply + 1))?;
                    self.begin()
                }
            },
            Command::Board => {
                console.board(session.position())?;
                console.board_in_words(session.position())
            }
            Command::Moves => console.say(moves_so_far(session.game())),
            Command::Save(file) => console.save(&session.record(), &file, |q| console.confirm(q)),
            Command::Load(file) => self.load(&file),
            Command::Scores => self.show_scores(),
            Command::ResetScores => self.reset_scores(),
            Command::Help => {
                guide(console, session.game().shape()).and_then(|()| console.say(HELP))
            }
            Command::Misused(usage) => console.say(usage),
            _ if session.person_to_move() => console.say(not_a_cell(session.position())),
            _ => console.say("Please answer y or n, or type help."),
        }
    }

    fn begin(&mut self) -> io::Result<()> {
        (self.machines, self.retry) = ([None, None], None);
        self.kept.keep(&mut self.setup.store);
        self.introduce()
    }

    /// The game that is left stays among the unfinished ones.
    fn load(&mut self, file: &str) -> io::Result<()> {
        let loaded = match files::load(&files::typed_path(file), None) {
            Ok(loaded) => loaded,
            Err(refusal) => return self.console.say(refusal),
        };
        loaded.notes.iter().try_for_each(|note| self.console.say(sentence(note)))?;
        let mut session = self.session().clone();
        session.replace_game(loaded.record);
        self.console.say(format_args!("Loaded {}.", count(session.game().ply(), "move")))?;
        self.kept = session.into();
        self.begin()
    }

    fn show_scores(&mut self) -> io::Result<()> {
        let tallies = self.setup.store.scores();
        if tallies.is_empty() {
            return self.console.say("No games have been finished yet.");
        }
        tallies.iter().try_for_each(|tally| {
            let (game, players) =
                (game_name(tally.fixture.game, tally.fixture.rule), tally.fixture.players());
            let (won, lost, drawn) = (tally.wins, tally.losses, tally.draws);
            let game = game.replace('×', "x");
            self.console
                .say(format_args!("{game}, {players}: won {won}, lost {lost}, drawn {drawn}"))
        })
    }

    fn reset_scores(&mut self) -> io::Result<()> {
        if self.console.confirm("Clear all lifetime scores?")? {
            self.setup.store.reset_scores();
        }
        self.show_scores()
    }
}
