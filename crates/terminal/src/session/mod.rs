//! Local play, without I/O: two players, their game and their score.

mod player;
#[cfg(test)]
mod tests;

use noughts_rules::record::Record;
use noughts_rules::{Cell, Game, Level, Mark, MoveError, Outcome, PlayerName, Position, Status};
use serde::{Deserialize, Serialize};

pub use player::{Player, UnknownPlayer};

/// A run of games between two players at one keyboard.
///
/// It never thinks: a view asks [`Session::machine_to_move`] and plays the answer.
#[derive(Clone, Debug)]
pub struct Session {
    record: Record,
    table: Table,
    /// Whether play stands still because someone is looking back.
    paused: bool,
    /// The fork of the last switch of lines, until the cursor moves.
    switched_at: Option<usize>,
}

/// Everything in a session but its game. Pairs are indexed by seat, which a player keeps when the
/// marks change hands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Table {
    players: [Player; 2],
    /// Whether the second seat holds X.
    swapped: bool,
    /// The games before this one.
    wins: [u32; 2],
    draws: u32,
    /// How this game last ended. Playing on from an earlier move can end it another way.
    ending: Option<Outcome>,
}

/// The games won by the players who now hold X and O, and the games drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Score {
    pub(crate) wins: [u32; 2],
    pub(crate) draws: u32,
}

impl Session {
    /// Seats two players at the game of `record`. People with no name take the record's.
    pub fn new(record: Record, x: Player, o: Player) -> Session {
        let seated = |player: Player, mark| match Player::recorded(&record, mark) {
            Player::Person(name) => player.or_named(name),
            Player::Machine(_) => player,
        };
        let players = [seated(x, Mark::X), seated(o, Mark::O)];
        Session::resume(
            record,
            Table { players, swapped: false, wins: [0; 2], draws: 0, ending: None },
        )
    }

    pub(crate) fn resume(record: Record, table: Table) -> Session {
        let paused = record.game.ply() < record.game.main_line().len();
        Session { record, table, paused, switched_at: None }
    }

    /// The game as it would be saved, under its players' names.
    pub fn record(&self) -> Record {
        let [x, o] = Mark::BOTH.map(|mark| match self.player(mark) {
            Player::Person(name) => name.clone(),
            Player::Machine(level) => Player::machine_name(*level).parse().ok(),
        });
        self.record.clone().with_names(x, o)
    }

    /// The game in hand.
    pub fn game(&self) -> &Game {
        &self.record.game
    }

    pub(crate) fn table(&self) -> &Table {
        &self.table
    }

    pub(crate) fn position(&self) -> &Position {
        self.game().position()
    }

    fn seat(&self, mark: Mark) -> usize {
        mark.index() ^ usize::from(self.table.swapped)
    }

    /// Who holds `mark` in this game.
    pub fn player(&self, mark: Mark) -> &Player {
        &self.table.players[self.seat(mark)]
    }

    pub(crate) fn has_person(&self) -> bool {
        self.table.players.iter().any(Player::is_person)
    }

    /// The mark and level of the machine, in a game between it and a person.
    pub(crate) fn opponent(&self) -> Option<(Mark, Level)> {
        let level = |mark| Some((mark, self.player(mark).level()?));
        level(Mark::X).xor(level(Mark::O))
    }

    /// What to call the player who holds `mark`.
    pub(crate) fn name(&self, mark: Mark) -> String {
        match (self.player(mark), self.player(mark.other())) {
            (Player::Person(Some(name)), _) => name.to_string(),
            (Player::Person(None), Player::Machine(_)) => "Player 1".into(),
            (Player::Person(None), _) => format!("Player {}", self.seat(mark) + 1),
            (Player::Machine(_), Player::Person(_)) => "The machine".into(),
            (Player::Machine(_), _) => format!("Machine {}", self.seat(mark) + 1),
        }
    }

    /// The name, with the level after the machine's.
    pub(crate) fn full_name(&self, mark: Mark) -> String {
        match self.player(mark).level() {
            Some(level) => format!("{} ({level})", self.name(mark)),
            None => self.name(mark),
        }
    }

    /// Names the people who have no name. A lone person takes the first.
    pub(crate) fn offer_names(&mut self, names: &[Option<PlayerName>; 2]) {
        let people = self.table.players.iter_mut().filter(|player| player.is_person());
        for (person, name) in people.zip(names) {
            *person = person.clone().or_named(name.clone());
        }
    }

    /// The level that should move now. While someone looks back, the machine waits.
    pub fn machine_to_move(&self) -> Option<Level> {
        self.player(self.position().to_move()?).level().filter(|_| !self.paused)
    }

    pub(crate) fn person_to_move(&self) -> bool {
        self.position().to_move().is_some_and(|mark| self.player(mark).is_person())
    }

    /// Plays `cell` for the side to move. A refused move changes nothing.
    pub fn play(&mut self, cell: Cell) -> Result<Status, MoveError> {
        let status = self.record.game.play(cell)?;
        self.record.setup = self.record.setup.min(self.game().ply() - 1);
        self.record.ending = None;
        self.paused = false;
        self.switched_at = None;
        self.table.ending = status.outcome().or(self.table.ending);
        Ok(status)
    }

    /// How play last brought this game to an end, even if moves were taken back since.
    pub(crate) fn ending(&self) -> Option<Outcome> {
        self.table.ending
    }

    /// Whether the main line ends the game, wherever the cursor is.
    pub(crate) fn is_finished(&self) -> bool {
        let mut game = self.game().clone();
        game.go_to(usize::MAX);
        game.position().status().is_over()
    }

    pub(crate) fn score(&self) -> Score {
        let Table { wins, draws, ending, .. } = self.table;
        let with = |past: u32, outcome| past.saturating_add((ending == Some(outcome)).into());
        Score {
            wins: Mark::BOTH.map(|mark| with(wins[self.seat(mark)], Outcome::Win(mark))),
            draws: with(draws, Outcome::Draw),
        }
    }

    /// Shows the position after `ply` moves. Short of the last move, the machine waits.
    pub(crate) fn go_to(&mut self, ply: usize) {
        self.record.game.go_to(ply);
        self.switched_at = None;
        self.paused = self.game().ply() < self.game().main_line().len();
    }

    /// Lets the machine move from the position shown.
    pub(crate) fn play_on(&mut self) {
        self.paused = false;
    }

    /// Whether a person, if one plays at all, is to move after `ply` moves.
    fn is_stop(&self, ply: usize) -> bool {
        self.player(Mark::after(ply)).is_person() || !self.has_person()
    }

    /// Goes back by up to `turns` of a person's turns, and returns how many moves that was.
    pub fn undo(&mut self, turns: usize) -> usize {
        let from = self.game().ply();
        let stops = (0..from).rev().filter(|&ply| self.is_stop(ply));
        if let Some(ply) = stops.take(turns).last() {
            self.go_to(ply);
        }
        from - self.game().ply()
    }

    /// Goes on by up to `turns` of a person's turns, and returns how many moves that was.
    pub fn redo(&mut self, turns: usize) -> usize {
        let (from, end) = (self.game().ply(), self.game().main_line().len());
        let stops = (from + 1..=end).filter(|&ply| ply == end || self.is_stop(ply));
        if let Some(ply) = stops.take(turns).last() {
            self.go_to(ply);
        }
        self.game().ply() - from
    }

    /// The numbers of moves after which more than one move was tried.
    pub(crate) fn forks(&self) -> impl DoubleEndedIterator<Item = usize> + '_ {
        (0..self.game().main_line().len()).filter(|&ply| self.game().branches(ply).nth(1).is_some())
    }

    /// Brings back the line left longest ago at the nearest fork, and goes to its end. Calling it
    /// again stays with that fork, and so visits every line there. Returns the fork.
    pub(crate) fn switch_line(&mut self) -> Option<usize> {
        let here = self.switched_at.unwrap_or(self.game().ply());
        let fork = self.forks().rfind(|&ply| ply <= here).or_else(|| self.forks().next())?;
        let cell = self.game().branches(fork).last()?.cell();
        self.record.game.go_to(fork);
        self.record.game.play(cell).ok()?;
        self.go_to(usize::MAX);
        self.switched_at = Some(fork);
        Some(fork)
    }

    /// Starts a game with the same marks. If this one has ended, it stays in the score.
    pub fn restart(&mut self) {
        self.replace_game(Record::new(Game::new(self.game().shape(), self.game().rule())));
    }

    /// Starts a game with the marks swapped.
    pub fn rematch(&mut self) {
        self.restart();
        self.swap_marks();
    }

    pub(crate) fn swap_marks(&mut self) {
        self.table.swapped = !self.table.swapped;
    }

    /// Gives the same players another game to go on with.
    pub(crate) fn replace_game(&mut self, record: Record) {
        let score = self.score();
        for mark in Mark::BOTH {
            self.table.wins[self.seat(mark)] = score.wins[mark.index()];
        }
        self.table.draws = score.draws;
        self.table.ending = None;
        *self = Session::resume(record, self.table.clone());
    }

    /// Goes back to the position after `ply` moves, with a person to move against the machine.
    pub(crate) fn try_again(&mut self, ply: usize) {
        self.go_to(ply);
        let mark = Mark::after(self.game().ply());
        let (mine, theirs) = (self.seat(mark), self.seat(mark.other()));
        let players = &mut self.table.players;
        if !players[mine].is_person() && players[theirs].is_person() {
            // The person changes sides, and the result so far changes sides with them.
            self.swap_marks();
            self.table.ending = self.table.ending.map(|ending| match ending {
                Outcome::Win(winner) => Outcome::Win(winner.other()),
                Outcome::Draw => Outcome::Draw,
            });
            return;
        }
        if !players[mine].is_person() {
            players[mine] = Player::Person(None);
        }
        if players[theirs].is_person() {
            players[theirs] = Player::Machine(Level::Best);
        }
    }
}
