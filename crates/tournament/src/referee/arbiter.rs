//! One table of a match: two seats, and one game at a time.

use std::time::{Duration, Instant};

use fastrand::Rng;
use noughts_engine::{Limits, Machine, Stop};
use noughts_rules::record::{Ending, Record};
use noughts_rules::{Cell, Game, Mark, Outcome, PlayerName};

use super::outside::Outside;
use super::process::Process;
use super::{Conduct, Contestant, Fault, Forfeit, LaunchError, Match, Played, Player};
use crate::brain::thinking_time;
use crate::wire;

pub(super) struct Table<'a> {
    seats: [Seat<'a>; 2],
    stop: &'a Stop,
}

impl<'a> Table<'a> {
    /// Starts any programs at once, so that a wrong path is an error and not a string of forfeits.
    pub(super) fn new(contest: &'a Match, stop: &'a Stop) -> Result<Table<'a>, LaunchError> {
        let seat = |side: usize| {
            let contestant = &contest.contestants[side];
            let mind = Mind::new(&contestant.player, 0)?;
            Ok(Seat { contestant, margin: contest.margin, stop, mind: Some(mind) })
        };
        Ok(Table { seats: [seat(0)?, seat(1)?], stop })
    }

    /// Plays game `number` on from `opening`. The first contestant is X in the odd ones. There is
    /// no result if the match is stopped meanwhile.
    pub(super) fn play(&mut self, number: usize, opening: &Game, rng: &mut Rng) -> Option<Played> {
        let first_mark = Mark::after(number - 1);
        let mut game = opening.clone();
        let mut conduct = [Conduct::default(); 2];
        let fault = self.play_out(&mut game, first_mark, &mut conduct, rng).err();
        if self.stop.is_stopped() {
            return None;
        }
        let forfeit = fault.map(|(side, fault)| Forfeit { game: number, side, fault });
        let mut remarks = vec![format!("Game {number}. Moves in the opening: {}.", opening.ply())];
        let mut ending = None;
        if let Some(Forfeit { side, fault, .. }) = &forfeit {
            // Whatever state the program is in, the next game gets a fresh one.
            self.seats[*side].mind = None;
            conduct[*side].forfeits += 1;
            let loser = if *side == 0 { first_mark } else { first_mark.other() };
            remarks.push(format!("{loser} {fault}."));
            ending = Some(match fault {
                Fault::Silent => Ending::TimedOut(loser),
                _ => Ending::Forfeited(loser),
            });
        }
        let outcome = ending.map(Ending::outcome).or(game.position().status().outcome());
        let [x, o] = Mark::BOTH.map(|mark| {
            PlayerName::lossy(&self.seats[usize::from(mark != first_mark)].contestant.name())
        });
        let mut record = Record::new(game).with_names(x, o).with_ending(ending);
        record.comment = Some(remarks.join(" "));
        let outcome = outcome.unwrap_or(Outcome::Draw);
        Some(Played { number, record, first_mark, outcome, forfeit, conduct })
    }

    fn play_out(
        &mut self,
        game: &mut Game,
        first_mark: Mark,
        conduct: &mut [Conduct; 2],
        rng: &mut Rng,
    ) -> Result<(), (usize, Fault)> {
        for (side, seat) in self.seats.iter_mut().enumerate() {
            seat.start(game, rng.u64(..)).map_err(|fault| (side, fault))?;
        }
        while let Some(mark) = game.position().to_move().filter(|_| !self.stop.is_stopped()) {
            let side = usize::from(mark != first_mark);
            let seat = &mut self.seats[side];
            let (cell, took) = seat.choose(game).map_err(|fault| (side, fault))?;
            conduct[side].time_move(took, seat.contestant.time);
            game.play(cell).map_err(|_| (side, Fault::Taken(cell)))?;
        }
        Ok(())
    }
}

enum Mind {
    Machine(Box<Machine>),
    Outside(Outside),
}

impl Mind {
    fn new(player: &Player, seed: u64) -> Result<Mind, LaunchError> {
        match player {
            Player::Level(level) => Ok(Mind::Machine(Box::new(Machine::new(*level, seed)))),
            Player::Program { program, arguments } => match Process::spawn(program, arguments) {
                Ok(process) => Ok(Mind::Outside(Outside::new(process))),
                Err(cause) => Err(LaunchError { program: program.clone(), cause }),
            },
        }
    }
}

struct Seat<'a> {
    contestant: &'a Contestant,
    margin: Duration,
    stop: &'a Stop,
    /// `None` after a forfeit.
    mind: Option<Mind>,
}

impl Seat<'_> {
    fn start(&mut self, game: &Game, seed: u64) -> Result<(), Fault> {
        if !matches!(self.mind, Some(Mind::Outside(_))) {
            self.mind = Mind::new(&self.contestant.player, seed).ok();
        }
        match self.mind.as_mut().ok_or(Fault::Died)? {
            Mind::Machine(_) => Ok(()),
            Mind::Outside(engine) => engine.start(game, self.contestant, self.margin, self.stop),
        }
    }

    fn choose(&mut self, game: &Game) -> Result<(Cell, Duration), Fault> {
        let Contestant { time, nodes, threads, memory_mb, .. } = *self.contestant;
        match self.mind.as_mut().ok_or(Fault::Died)? {
            Mind::Machine(machine) => {
                let mut limits = Limits::default().with_time(thinking_time(time));
                (limits.nodes, limits.threads, limits.memory_mb) = (nodes, threads, memory_mb);
                let asked = Instant::now();
                let cell = machine.choose(game.position(), &limits.with_stop(self.stop.clone()));
                Ok((cell.ok_or(Fault::Silent)?, asked.elapsed()))
            }
            Mind::Outside(engine) => {
                let (point, took) = engine.choose(game, time + self.margin, self.stop)?;
                Ok((wire::cell(game.shape(), point).ok_or(Fault::OffBoard(point))?, took))
            }
        }
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        if let Some(Mind::Outside(engine)) = self.mind.take() {
            engine.dismiss();
        }
    }
}
