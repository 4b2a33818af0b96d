//! The manager's end of the Gomocup protocol.

use std::time::{Duration, Instant};

use noughts_engine::Stop;
use noughts_rules::{Game, printable};

use super::process::Process;
use super::{Contestant, Fault};
use crate::wire::{self, K_KEY};

/// How long a program has to load and answer `START`, besides the match's margin.
const START_UP: Duration = Duration::from_secs(4);
/// How long to wait for `OK` after a complaint, which may have been about `ABOUT`.
const SECOND_THOUGHTS: Duration = Duration::from_millis(500);
/// Rapfi drops a command that comes within about 50 ms of its own move.
const BREATHER: Duration = Duration::from_millis(70);
/// Stands for no limit on a game's time. Not every engine takes 0 to mean that.
const AMPLE_MS: u32 = 100_000_000;

/// A running engine. It is kept from game to game for as long as it behaves.
#[derive(Debug)]
pub(super) struct Outside {
    process: Process,
    greeted: bool,
    needs_breather: bool,
    last_moved: Option<Instant>,
    /// How many of this game's moves it knows.
    known: usize,
}

impl Outside {
    pub(super) fn new(process: Process) -> Outside {
        Outside { process, greeted: false, needs_breather: true, last_moved: None, known: 0 }
    }

    /// Begins a game.
    pub(super) fn start(
        &mut self,
        game: &Game,
        contestant: &Contestant,
        margin: Duration,
        stop: &Stop,
    ) -> Result<(), Fault> {
        let (width, height) = (game.shape().width(), game.shape().height());
        self.make_ready();
        self.known = 0;
        // Some engines never answer this, so it is not waited for.
        if !std::mem::replace(&mut self.greeted, true) {
            self.process.send(&["ABOUT".into()]);
        }
        self.process.send(&[if width == height {
            format!("START {width}")
        } else {
            format!("RECTSTART {width},{height}")
        }]);
        self.await_ok(Instant::now() + START_UP + margin, stop)?;

        let mut facts = vec![
            format!("rule {}", wire::rule_mask(game.rule())),
            format!("timeout_turn {}", contestant.time.as_millis().min(AMPLE_MS.into())),
            format!("timeout_match {AMPLE_MS}"),
            format!("max_memory {}", (contestant.memory_mb as u64) << 20),
            format!("thread_num {}", contestant.threads),
            "game_type 1".into(),
        ];
        facts.extend(contestant.nodes.map(|nodes| format!("max_node {nodes}")));
        let k = game.shape().k();
        facts.extend((k != 5 || width.min(height) < 5).then(|| format!("{K_KEY} {k}")));
        self.process.send(&facts.iter().map(|fact| format!("INFO {fact}")).collect::<Vec<_>>());
        Ok(())
    }

    fn await_ok(&mut self, mut deadline: Instant, stop: &Stop) -> Result<(), Fault> {
        let mut complaint = None;
        loop {
            let (line, came) = match self.process.receive(deadline, stop) {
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
                _ => self.needs_breather &= !line.starts_with("name=\"noughts\""),
            }
        }
    }

    /// Asks for a move, and returns its coordinates and how long it took.
    pub(super) fn choose(
        &mut self,
        game: &Game,
        patience: Duration,
        stop: &Stop,
    ) -> Result<([i64; 2], Duration), Fault> {
        self.make_ready();
        let asked = Instant::now();
        self.process.send(&self.request(game));
        self.known = game.ply() + 1;
        // Engines also complain of an `INFO` that they do not know, and then move all the same.
        let mut complaint = None;
        loop {
            let (line, came) = match self.process.receive(asked + patience, stop) {
                Ok(received) => received,
                Err(fault) => return Err(complaint.map_or(fault, Fault::Said)),
            };
            if let Some(point) = wire::numbers(&line) {
                self.last_moved = Some(came);
                return Ok((point, came.saturating_duration_since(asked)));
            }
            match wire::split_word(&line) {
                (word, point) if word == "SUGGEST" => self.process.send(&[format!("PLAY {point}")]),
                (word, _) if word == "MESSAGE" || word == "DEBUG" => {}
                _ => complaint = Some(quotable(&line)),
            }
        }
    }

    fn request(&self, game: &Game) -> Vec<String> {
        let mut lines = vec![format!("INFO time_left {AMPLE_MS}")];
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
}

fn quotable(line: &str) -> String {
    printable(&line.chars().take(120).collect::<String>())
}
