//! Play at one keyboard, without I/O.

#[cfg(test)]
mod tests;

use std::time::Duration;

use noughts_play::{Action, ActionError, Event, LiveGame, Moment, Player, Seat, Situation};
use noughts_rules::record::Record;
use noughts_rules::{
    Cell, Game, Level, Mark, MoveError, Outcome, PlayerName, Position, Status, TimeControl, Variant,
};

/// A run of games between two players at one keyboard.
///
/// It never thinks: a view asks [`Session::machine_to_move`] and plays the answer.
#[derive(Clone, Debug)]
pub struct Session {
    live: LiveGame,
    /// The time spent at the board, which stands still while nobody is there.
    now: Moment,
    /// How play first ended this game. Playing on from an earlier move can end it another way.
    first_result: Option<Outcome>,
    /// Whether this game goes on from a move of one that had ended.
    is_continued: bool,
    /// The fork of the last switch of lines, until the cursor moves.
    switched_at: Option<usize>,
}

impl Session {
    /// Seats two players at the game of `record`. People with no name take the record's.
    pub fn new(record: Record, x: Player, o: Player) -> Session {
        let seated = |player: Player, mark| match Player::recorded(&record, mark) {
            Player::Person(name) => Some(player.or_named(name)),
            _ => Some(player),
        };
        let players = [seated(x, Mark::X), seated(o, Mark::O)];
        Session::resume(record, Situation::new(players, true))
    }

    /// A person holds X, at an empty board.
    pub(crate) fn against(
        opponent: Player,
        variant: Variant,
        clock: Option<TimeControl>,
    ) -> Session {
        Session::new(
            Record::new(Game::from(variant)).with_clock(clock),
            Player::Person(None),
            opponent,
        )
    }

    /// Seats those whom `record` names, the machine included.
    pub(crate) fn as_recorded(record: Record) -> Session {
        let [x, o] = Mark::BOTH.map(|mark| Player::recorded(&record, mark));
        Session::new(record, x, o)
    }

    pub(crate) fn resume(record: Record, mut situation: Situation) -> Session {
        situation.looking_back = record.game.ply() < record.game.main_line().len();
        let (first_result, now) = (situation.result, Moment::ZERO);
        let live = LiveGame::new(record, situation, now);
        let mut session =
            Session { live, now, first_result, is_continued: false, switched_at: None };
        session.stand_here();
        session
    }

    /// The game as it would be saved, under its players' names.
    pub fn record(&self) -> Record {
        self.live.record(self.now)
    }

    /// The game in hand.
    pub fn game(&self) -> &Game {
        self.live.game()
    }

    pub(crate) fn live(&self) -> &LiveGame {
        &self.live
    }

    pub(crate) fn now(&self) -> Moment {
        self.now
    }

    pub(crate) fn position(&self) -> &Position {
        self.live.position()
    }

    pub(crate) fn first_result(&self) -> Option<Outcome> {
        self.first_result
    }

    /// Who holds `mark` in this game.
    pub fn player(&self, mark: Mark) -> &Player {
        self.live.player(mark).unwrap_or(&Player::Person(None))
    }

    /// The marks that people hold.
    pub(crate) fn people(&self) -> Vec<Mark> {
        Mark::BOTH.into_iter().filter(|&mark| self.player(mark).is_person()).collect()
    }

    /// The mark of the only person who plays.
    pub(crate) fn lone_person(&self) -> Option<Mark> {
        self.people().first().copied().filter(|_| self.people().len() == 1)
    }

    /// The mark of the person whom the machine follows, at level `auto`.
    pub(crate) fn follows(&self) -> Option<Mark> {
        self.lone_person().filter(|mark| self.live.level(mark.other()) == Some(Level::Auto))
    }

    /// Names the people who have no name. A lone person takes the first.
    pub(crate) fn offer_names(&mut self, names: &[Option<PlayerName>; 2]) {
        let mut people = self.people();
        people.sort_by_key(|&mark| self.live.seat(mark) != Seat::First);
        for (mark, name) in people.into_iter().zip(names) {
            let named = self.player(mark).clone().or_named(name.clone());
            self.live.replace_player(mark, named, self.now);
        }
    }

    /// The level that should move now. While someone looks back, the machine waits.
    pub fn machine_to_move(&self) -> Option<Level> {
        self.live.machine_to_move()
    }

    pub(crate) fn apply(&mut self, mark: Mark, action: Action) -> Result<Vec<Event>, ActionError> {
        let events = self.live.apply(self.live.seat(mark), action, self.now)?;
        self.switched_at = None;
        Ok(self.noting_result(events))
    }

    /// Lets the clock run, and ends the game if a flag falls.
    pub(crate) fn pass(&mut self, time: Duration) -> Vec<Event> {
        self.now.0 += time;
        let events = self.live.tick(self.now);
        self.noting_result(events)
    }

    fn noting_result(&mut self, events: Vec<Event>) -> Vec<Event> {
        if let Some(&Event::Ended { result, .. }) = events.last() {
            self.first_result.get_or_insert(result);
        }
        events
    }

    /// Plays `cell` for the side to move. A refused move changes nothing.
    pub fn play(&mut self, cell: Cell) -> Result<Status, MoveError> {
        let (status, ply) = (self.position().clone().play(cell)?, self.game().ply());
        if self.live.is_settled() {
            self.continue_from(ply);
        }
        self.apply(self.live.actor(ply), Action::Move(cell)).map_err(|_| MoveError::GameOver)?;
        Ok(status)
    }

    /// Shows the position after `ply` moves. Short of the last move, the machine waits.
    pub(crate) fn go_to(&mut self, ply: usize) {
        // At one keyboard, nothing refuses this.
        let _ = self.apply(Mark::X, Action::LookBack(ply));
    }

    /// Whether a person, if one plays at all, is to move after `ply` moves.
    fn is_stop(&self, ply: usize) -> bool {
        self.player(self.live.actor(ply)).is_person() || self.people().is_empty()
    }

    /// Goes back by up to `turns` of a person's turns, and returns how many moves that was.
    pub fn undo(&mut self, turns: usize) -> usize {
        let stops = (0..self.game().ply()).rev().filter(|&ply| self.is_stop(ply));
        stops.take(turns).last().map_or(0, |ply| self.stop_at(ply))
    }

    /// Goes on by up to `turns` of a person's turns, and returns how many moves that was.
    pub fn redo(&mut self, turns: usize) -> usize {
        let (from, end) = (self.game().ply(), self.game().main_line().len());
        let stops = (from + 1..=end).filter(|&ply| ply == end || self.is_stop(ply));
        stops.take(turns).last().map_or(0, |ply| self.stop_at(ply))
    }

    /// Returns how far `ply` was.
    fn stop_at(&mut self, ply: usize) -> usize {
        let from = self.game().ply();
        self.go_to(ply);
        self.stand_here();
        from.abs_diff(ply)
    }

    /// Makes the position that is shown the one where play stands, if a person is to move there.
    /// It is then their clock that runs.
    fn stand_here(&mut self) {
        let mover = self.live.to_move().filter(|&mark| self.player(mark).is_person());
        if let Some(mark) = mover.filter(|_| !self.live.is_finished()) {
            let _ = self.apply(mark, Action::PlayOn);
        }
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
        let line = [&self.game().main_line()[..fork], &[cell]].concat();
        if self.live.is_settled() {
            self.continue_from(fork);
        }
        self.live.apply(Seat::First, Action::SwitchLine(line), self.now).ok()?;
        self.switched_at = Some(fork);
        Some(fork)
    }

    /// Starts a game with the same marks. If this one has ended, it stays in the score.
    pub fn restart(&mut self) {
        self.begin(self.live.restarted(self.now));
    }

    /// Starts a game with the marks swapped.
    pub fn rematch(&mut self) {
        self.begin(self.live.rematch(self.now));
    }

    /// Goes on with another game. The players stay, unless it was played against the machine.
    pub(crate) fn replace_game(&mut self, record: Record) {
        let recorded = Session::as_recorded(record.clone());
        if recorded.people().len() < 2 {
            *self = recorded;
        } else {
            self.begin(self.live.followed_by(record, self.now));
            self.stand_here();
        }
    }

    /// Starts a new game from the position after `ply` of this one's moves.
    pub(crate) fn continue_from(&mut self, ply: usize) {
        self.begin(self.live.continued(ply, self.now));
        self.is_continued = true;
    }

    pub(crate) fn is_continued(&self) -> bool {
        self.is_continued
    }

    fn begin(&mut self, live: LiveGame) {
        (self.live, self.first_result, self.switched_at) = (live, None, None);
        self.is_continued = false;
    }

    pub(crate) fn swap_marks(&mut self) {
        self.live.swap_marks(self.now);
    }

    /// Goes back to the position after `ply` moves, with a person to move against the machine.
    pub(crate) fn try_again(&mut self, ply: usize) {
        self.go_to(ply);
        if self.live.is_settled() {
            self.continue_from(ply);
        }
        let mark = self.live.actor(self.game().ply());
        match self.people()[..] {
            [] => self.live.replace_player(mark, Player::Person(None), self.now),
            [own] if own == mark => {}
            [_] => self.swap_marks(),
            _ => self.live.replace_player(mark.other(), Player::Machine(Level::Best), self.now),
        }
        // The result stays in the score, but the clock runs again.
        let _ = self.apply(mark, Action::PlayOn);
    }
}
