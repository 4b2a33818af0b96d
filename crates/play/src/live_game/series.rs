//! The next game of the same players, and changes of who sits where.

use noughts_rules::record::Record;
use noughts_rules::{Game, Mark, Outcome};

use super::{LiveGame, Situation};
use crate::{Clock, Moment, Player, Seat};

impl LiveGame {
    /// The same players and marks at the game of `record`, with this one's result in the score.
    /// The clocks are the record's, or else these, set back.
    #[must_use]
    pub fn followed_by(&self, record: Record, now: Moment) -> LiveGame {
        let Situation { x_seat, one_device, clock, .. } = self.situation;
        let situation = Situation {
            x_seat,
            earlier: self.score().swapped_if(x_seat == Seat::Second),
            clock: clock.map(|old| Clock { from_start: old.from_start, ..Clock::new(old.control) }),
            looking_back: record.game.ply() < record.game.main_line().len(),
            ..Situation::new(self.situation.players.clone(), one_device)
        };
        LiveGame::new(record, situation, now)
    }

    /// An empty board, with the marks as they were at the start.
    #[must_use]
    pub fn restarted(&self, now: Moment) -> LiveGame {
        let mut next = self.followed_by(Record::new(Game::from(self.game().variant())), now);
        if self.is_swapped() {
            next.swap_marks(now);
        }
        next
    }

    /// An empty board, with the marks swapped.
    #[must_use]
    pub fn rematch(&self, now: Moment) -> LiveGame {
        let mut next = self.restarted(now);
        next.swap_marks(now);
        next
    }

    /// A new game that stands after `ply` of this one's moves. The rest stay as a line of it.
    #[must_use]
    pub fn continued(&self, ply: usize, now: Moment) -> LiveGame {
        let mut record = self.record.clone().with_ending(None).with_clock(None);
        record.game.go_to(ply);
        let mut next = self.followed_by(record, now);
        next.situation.looking_back = false;
        next.rewind_swap2(ply);
        LiveGame::new(next.record, next.situation, now)
    }

    /// Sets [`Situation::invited`], which that seat's first move also clears.
    pub fn set_invited(&mut self, seat: Option<Seat>, now: Moment) {
        self.situation.invited = seat;
        self.run_clock(now);
    }

    /// Has the players change marks. Each keeps their clock, and any result in the score.
    pub fn swap_marks(&mut self, now: Moment) {
        self.exchange_marks();
        self.run_clock(now);
    }

    pub(super) fn exchange_marks(&mut self) {
        let situation = &mut self.situation;
        situation.x_seat = situation.x_seat.other();
        if let Some(Outcome::Win(winner)) = &mut situation.result {
            *winner = winner.other();
        }
        situation.offer = None;
    }

    /// Puts `player` in the seat that holds `mark`.
    pub fn replace_player(&mut self, mark: Mark, player: Player, now: Moment) {
        self.situation.players[self.seat(mark).index()] = Some(player);
        self.situation.offer = None;
        self.run_clock(now);
    }
}
