//! The manager's end of the Gomocup protocol.

use std::collections::VecDeque;
use std::io;
use std::time::{Duration, Instant};

use noughts_engine::Stop;
use noughts_play::{LiveGame, Moment};
use noughts_rules::{Choice, Game, Mark, Swap2Step, Turn};

use super::process::{Process, quotable};
use super::{Contestant, Fault};
use crate::wire::{self, K_KEY};

/// How long a program has to load and answer `START`, besides the match's margin.
const START_UP: Duration = Duration::from_secs(4);
/// How long it has to answer `RESTART`. One that does not is only started afresh.
const RESTART: Duration = Duration::from_secs(2);
/// How long to wait for `OK` after a complaint, which may have been about `ABOUT`.
const SECOND_THOUGHTS: Duration = Duration::from_millis(500);
/// Rapfi drops a command that comes within about 50 ms of its own move.
const BREATHER: Duration = Duration::from_millis(70);
/// Stands for no limit on a game's time. Not every engine takes 0 to mean that.
const AMPLE: Duration = Duration::from_secs(100_000);

/// How many lines of the exchange are kept, and how many in answer to one command.
const EXCHANGE_KEPT: usize = 12;
const REPLIES_KEPT: usize = 4;

/// What the author of an engine that forfeits is told: see [`Forfeit`](super::Forfeit).
#[derive(Default)]
pub(super) struct Evidence {
    pub(super) command: Option<String>,
    pub(super) exchange: Vec<String>,
    pub(super) stderr: Vec<String>,
}

/// A running engine. It is kept from game to game for as long as it behaves.
#[derive(Debug)]
pub(super) struct ExternalEngine {
    process: Process,
    /// The last command that called for an answer; `None` before `START`.
    asked: Option<String>,
    exchange: VecDeque<String>,
    needs_breather: bool,
    last_moved: Option<Instant>,
    /// How many of this game's moves it knows.
    known: usize,
}

impl ExternalEngine {
    pub(super) fn spawn(program: &str, arguments: &[String]) -> io::Result<ExternalEngine> {
        let process = Process::spawn(program, arguments)?;
        Ok(ExternalEngine {
            process,
            asked: None,
            exchange: VecDeque::new(),
            needs_breather: true,
            last_moved: None,
            known: 0,
        })
    }

    pub(super) fn is_started(&self) -> bool {
        self.asked.is_some()
    }

    /// Clears its board. Engines made from the official templates do so on no other command.
    pub(super) fn restart(&mut self, stop: &Stop) -> Result<(), Fault> {
        self.make_ready();
        self.known = 0;
        self.exchange.clear();
        self.ask(&["RESTART".into()]);
        self.await_ok(Instant::now() + RESTART, stop)
    }

    /// Gives it the board, if it has none yet, and the terms of a game.
    pub(super) fn start(
        &mut self,
        live: &LiveGame,
        contestant: &Contestant,
        margin: Duration,
        stop: &Stop,
    ) -> Result<(), Fault> {
        let game = live.game();
        let (width, height) = (game.shape().width(), game.shape().height());
        if !self.is_started() {
            // Some engines never answer this, so it is not waited for.
            self.ask(&["ABOUT".into()]);
            self.ask(&[if width == height {
                format!("START {width}")
            } else {
                format!("RECTSTART {width},{height}")
            }]);
            self.await_ok(Instant::now() + START_UP + margin, stop)?;
        }

        let whole =
            live.clocks(Moment::ZERO).map_or(AMPLE, |clocks| clocks.control.base().min(AMPLE));
        let mut facts = vec![
            format!("rule {}", game.rule().gomocup_number()),
            format!("timeout_turn {}", contestant.time.min(whole).as_millis()),
            format!("timeout_match {}", whole.as_millis()),
            format!("max_memory {}", (contestant.memory_mb as u64) << 20),
            format!("thread_num {}", contestant.threads),
            "game_type 1".into(),
        ];
        let increment = live.clocks(Moment::ZERO).map(|clocks| clocks.control.increment());
        facts.extend(increment.map(|time| format!("time_increment {}", time.as_millis())));
        facts.extend(contestant.nodes.map(|nodes| format!("max_node {nodes}")));
        let k = game.shape().k();
        facts.extend((k != 5 || width.min(height) < 5).then(|| format!("{K_KEY} {k}")));
        self.process.send(&facts.iter().map(|fact| format!("INFO {fact}")).collect::<Vec<_>>());
        Ok(())
    }

    fn await_ok(&mut self, mut deadline: Instant, stop: &Stop) -> Result<(), Fault> {
        let mut complaint = None;
        loop {
            let (line, came) = match self.receive(deadline, stop) {
                Ok(received) => received,
                Err(fault) => return Err(complaint.map_or(fault, Fault::Said)),
            };
            match wire::split_word(&line).0.as_str() {
                "OK" => return Ok(()),
                "ERROR" => {
                    complaint = Some(quotable(&line));
                    deadline = deadline.min(came + SECOND_THOUGHTS);
                }
                "UNKNOWN" => complaint = Some(quotable(&line)),
                _ => self.needs_breather &= !line.starts_with("name=\"noughts"),
            }
        }
    }

    /// Asks for a move, or for all that swap2 calls for, with `left` on its clock. Sets how long the
    /// answer or the fault `took`.
    pub(super) fn choose(
        &mut self,
        live: &LiveGame,
        left: Option<Duration>,
        patience: Duration,
        stop: &Stop,
        took: &mut Duration,
    ) -> Result<Vec<Turn>, Fault> {
        let (game, step) = (live.game(), live.swap2_step());
        self.make_ready();
        let asked = Instant::now();
        let left = left.map_or(AMPLE, |left| left.min(AMPLE));
        self.process.send(&[format!("INFO time_left {}", left.as_millis())]);
        self.ask(&if step.is_some() { swap2_request(game) } else { self.request(game) });
        // After a swap2 opening the protocol sends the whole board.
        self.known = if step.is_some() { 0 } else { game.ply() + 1 };
        // Engines also complain of an `INFO` that they do not know, and then move all the same.
        let mut complaint = None;
        loop {
            let received = self.receive(asked + patience.min(AMPLE), stop);
            *took = asked.elapsed();
            let (line, came) = match received {
                Ok(received) => received,
                Err(fault) => return Err(complaint.map_or(fault, Fault::Said)),
            };
            if let Some((choice, points)) = read_answer(&line, step) {
                self.last_moved = Some(came);
                *took = came.saturating_duration_since(asked);
                let place = |point| {
                    wire::cell(game.shape(), point).map(Turn::Place).ok_or(Fault::OffBoard(point))
                };
                return choice
                    .map(|it| Ok(Turn::Choose(it)))
                    .into_iter()
                    .chain(points.into_iter().map(place))
                    .collect();
            }
            match wire::split_word(&line) {
                (word, point) if word == "SUGGEST" => self.ask(&[format!("PLAY {point}")]),
                (word, _) if word == "MESSAGE" || word == "DEBUG" => {}
                _ => complaint = Some(quotable(&line)),
            }
        }
    }

    fn request(&self, game: &Game) -> Vec<String> {
        let mut lines = Vec::new();
        match game.moves()[self.known..] {
            [] => lines.push("BEGIN".into()),
            [last] => lines.push(format!("TURN {}", wire::coordinates(last))),
            _ => {
                lines.push("BOARD".into());
                for (ply, &cell) in game.moves().iter().enumerate() {
                    let owner = 1 + (game.ply() - ply) % 2;
                    lines.push(format!("{},{owner}", wire::coordinates(cell)));
                }
                lines.push("DONE".into());
            }
        }
        lines
    }

    fn ask(&mut self, command: &[String]) {
        self.process.send(command);
        self.asked = Some(quotable(&command.join(" ")));
        self.note('>', &command.join(" "));
    }

    fn make_ready(&mut self) {
        if let Some(moved) = self.last_moved.take() {
            if self.needs_breather {
                std::thread::sleep(BREATHER.saturating_sub(moved.elapsed()));
            }
            self.process.discard_output();
        }
    }

    pub(super) fn dismiss(mut self) {
        self.make_ready();
        self.process.dismiss();
    }

    pub(super) fn kill(self) -> Evidence {
        Evidence {
            command: self.asked,
            exchange: self.exchange.into(),
            stderr: self.process.kill(),
        }
    }

    fn receive(&mut self, deadline: Instant, stop: &Stop) -> Result<(String, Instant), Fault> {
        let (line, came) = self.process.receive(deadline, stop)?;
        // A flood must not wash the command out of the exchange.
        match self.exchange.iter().rev().take_while(|line| line.starts_with('<')).count() {
            ..REPLIES_KEPT => self.note('<', &line),
            REPLIES_KEPT => self.note('<', "..."),
            _ => {}
        }
        Ok((line, came))
    }

    fn note(&mut self, direction: char, line: &str) {
        self.exchange.drain(..self.exchange.len().saturating_sub(EXCHANGE_KEPT - 1));
        self.exchange.push_back(format!("{direction} {}", quotable(line)));
    }
}

fn swap2_request(game: &Game) -> Vec<String> {
    let cells = game.moves().iter().map(|&cell| wire::coordinates(cell));
    ["SWAP2BOARD".into()].into_iter().chain(cells).chain(["DONE".into()]).collect()
}

/// The choice and the cells in `line`, if it answers `step`, or else a request for a move.
fn read_answer(line: &str, step: Option<Swap2Step>) -> Option<(Option<Choice>, Vec<[i64; 2]>)> {
    let Some(step) = step else { return Some((None, vec![wire::numbers(line)?])) };
    let points = match line.eq_ignore_ascii_case("SWAP") {
        true => Vec::new(),
        false => line.split_whitespace().map(wire::numbers).collect::<Option<_>>()?,
    };
    let choice = [Choice::Take(Mark::X), Choice::Take(Mark::O), Choice::PlaceTwo].get(points.len());
    let fits = choice.map_or(step == Swap2Step::PlaceThree && points.len() == 3, |it| {
        step.choices().contains(it)
    });
    fits.then(|| (choice.copied(), points))
}
