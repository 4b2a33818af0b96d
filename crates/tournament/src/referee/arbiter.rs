//! Playing the games of a match, one at a time.

use std::time::Duration;

use fastrand::Rng;
use noughts_engine::Stop;
use noughts_play::{Action, ActionError, Clock, LiveGame, Moment, Seat, Situation};
use noughts_rules::record::Record;
use noughts_rules::{Game, Mark, MoveError, PlayerName, Turn};

use super::external_engine::Evidence;
use super::mover::Mover;
use super::{Conduct, Fault, Forfeit, LaunchError, Match, Played};

/// Watches over one game at a time. The first contestant has the first seat in each.
pub(super) struct Arbiter<'a> {
    contest: &'a Match,
    movers: [Mover<'a>; 2],
    stop: &'a Stop,
}

/// A game under way. Its time passes only while a contestant thinks.
struct Running {
    game: LiveGame,
    now: Moment,
    conduct: [Conduct; 2],
}

impl<'a> Arbiter<'a> {
    pub(super) fn new(contest: &'a Match, stop: &'a Stop) -> Arbiter<'a> {
        let movers = contest.contestants.each_ref().map(|it| Mover::new(it, contest.margin, stop));
        Arbiter { contest, movers, stop }
    }

    /// Starts any programs at once, so that a wrong path is an error and not a string of forfeits.
    pub(super) fn launched(mut self) -> Result<Arbiter<'a>, LaunchError> {
        self.movers.iter_mut().try_for_each(|mover| mover.launch(0))?;
        Ok(self)
    }

    /// Plays game `number` on from `opening`. The first contestant starts in the odd ones. There is
    /// no result if the match is stopped meanwhile.
    pub(super) fn play(&mut self, number: usize, opening: &Game, rng: &mut Rng) -> Option<Played> {
        let game = self.seat_contestants(opening, Mark::after(number - 1));
        let mut running = Running { game, now: Moment::ZERO, conduct: Default::default() };
        let fault = self.play_out(&mut running, rng).err();
        if self.stop.is_stopped() {
            return None;
        }

        let Running { mut game, now, mut conduct } = running;
        let mut remarks = format!("Game {number}. Moves in the opening: {}.", opening.ply());
        let forfeit = fault.map(|(seat, fault)| {
            let side = seat.index();
            let action = if fault == Fault::Silent { Action::TimeOut } else { Action::Forfeit };
            // This is refused only if the flag has just ended the game.
            game.tick(now);
            let _ = game.apply(seat, action, now);
            conduct[side].forfeits += 1;
            remarks += &format!(" {} {fault}.", game.mark(seat));
            let Evidence { command, exchange, stderr } = self.movers[side].expel();
            Forfeit { game: number, side, fault, command, exchange, stderr }
        });
        let (mut record, outcome) = (game.record(now), game.status().outcome()?);
        let first_mark = game.mark(Seat::First);
        record.comment = Some(remarks);
        Some(Played { number, record, first_mark, outcome, forfeit, conduct })
    }

    fn seat_contestants(&self, opening: &Game, first_mark: Mark) -> LiveGame {
        let named = |name: String| Some(noughts_play::Player::Person(PlayerName::lossy(&name)));
        let situation = Situation {
            x_seat: Seat::BOTH[first_mark.index()],
            clock: self.contest.clock.map(|it| Clock { from_start: true, ..Clock::new(it) }),
            ..Situation::new(self.contest.contestants.each_ref().map(|it| named(it.name())), false)
        };
        LiveGame::new(Record::new(opening.clone()), situation, Moment::ZERO)
    }

    fn play_out(&mut self, running: &mut Running, rng: &mut Rng) -> Result<(), (Seat, Fault)> {
        let Running { game, now, conduct } = running;
        // X is started first, so that two programs that cannot start lose a game each.
        let seeds = Seat::BOTH.map(|_| rng.u64(..));
        for seat in Mark::BOTH.map(|mark| game.seat(mark)) {
            self.movers[seat.index()]
                .start(game, seeds[seat.index()])
                .map_err(|fault| (seat, fault))?;
        }
        while let Some(mark) = game.to_move().filter(|_| !self.stop.is_stopped()) {
            let (seat, side) = (game.seat(mark), game.seat(mark).index());
            let mut took = Duration::ZERO;
            let turns = self.movers[side].choose(game, *now, &mut took);
            now.0 += took;
            let turns = turns.map_err(|fault| (seat, fault))?;
            conduct[side].time_move(took, self.contest.contestants[side].time);
            if !game.tick(*now).is_empty() {
                return Err((seat, Fault::Silent));
            }
            for turn in turns {
                let fault = match (game.apply(seat, turn.into(), *now), turn) {
                    (Err(ActionError::Taken(_)), Turn::Place(cell)) => Fault::Taken(cell),
                    (Err(ActionError::Illegal(MoveError::Forbidden(cell, foul))), _) => {
                        Fault::Forbidden(cell, foul)
                    }
                    // Nothing else is refused, but for marks after a line within an opening.
                    _ => continue,
                };
                return Err((seat, fault));
            }
        }
        Ok(())
    }
}
