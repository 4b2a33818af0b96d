//! The machine behind the Gomocup protocol, which calls an engine a brain.

mod stones;
mod time_limits;

use std::io::{self, BufRead, Write};
use std::time::Instant;

use noughts_engine::{Limits, Machine};
use noughts_rules::{Level, Rule, Shape, printable};

use crate::wire::{self, K_KEY};
use stones::{Owner, Stones};
use time_limits::TimeLimits;
pub(crate) use time_limits::thinking_time;

/// What the program takes besides its tables, in megabytes, with room to spare.
const OVERHEAD_MB: usize = 24;
const MAX_THREADS: i64 = 256;

/// The answer to a command, or the text of an `ERROR`.
type Reply = Result<String, String>;

/// Plays for a tournament manager.
///
/// ```
/// # use noughts_engine::Limits;
/// # use noughts_rules::Level;
/// let mut answers = Vec::new();
/// let mut brain = noughts_tournament::Brain::new(Level::Medium, 0, Limits::default());
/// brain.serve("START 3\nBEGIN\nEND\n".as_bytes(), &mut answers)?;
/// assert_eq!(answers, b"OK\n1,1\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Brain {
    machine: Machine,
    seeds: fastrand::Rng,
    limits: Limits,
    time: TimeLimits,
    /// `INFO max_memory` in megabytes.
    memory_mb: Option<usize>,
    rule_mask: i64,
    k: Option<i64>,
    /// The board, from `START` on.
    stones: Option<Stones>,
}

impl Brain {
    /// A brain whose `limits` hold until the manager sends its own. Its tables never grow past
    /// the memory given here.
    pub fn new(level: Level, seed: u64, limits: Limits) -> Brain {
        Brain {
            machine: Machine::new(level, seed),
            seeds: fastrand::Rng::with_seed(seed),
            limits,
            time: TimeLimits::default(),
            memory_mb: None,
            rule_mask: 0,
            k: None,
            stones: None,
        }
    }

    /// Answers commands, one at a time, until `END` or the end of `input`.
    pub fn serve(&mut self, mut input: impl BufRead, mut output: impl Write) -> io::Result<()> {
        while let Some(line) = wire::read_line(&mut input)? {
            let received = Instant::now();
            let reply = match wire::split_word(&line) {
                (word, _) if word == "END" => break,
                (word, rest) if word == "INFO" => {
                    self.inform(rest);
                    continue;
                }
                (word, _) if word == "BOARD" => match self.read_board(&mut input)? {
                    Some(placed) => placed.and_then(|()| self.think(received)),
                    None => break,
                },
                (word, rest) => self.obey(&word, rest, received),
            };
            writeln!(output, "{}", reply.unwrap_or_else(|cause| format!("ERROR {cause}")))?;
            output.flush()?;
        }
        Ok(())
    }

    fn obey(&mut self, word: &str, rest: &str, received: Instant) -> Reply {
        match word {
            "ABOUT" => Ok(format!("name=\"noughts\", version=\"{}\"", env!("CARGO_PKG_VERSION"))),
            "START" => {
                let [side] = wire::numbers(rest).ok_or("give the size, as in START 15")?;
                self.start(side, side)
            }
            "RECTSTART" => {
                let [width, height] =
                    wire::numbers(rest).ok_or("give the size, as in RECTSTART 20,15")?;
                self.start(width, height)
            }
            "RESTART" => {
                let board = self.stones()?.board();
                self.start(board.width() as i64, board.height() as i64)
            }
            "BEGIN" => self.think(received),
            "TURN" => {
                self.stones()?.put(point(rest)?, Owner::Opponent)?;
                self.think(received)
            }
            "TAKEBACK" => self.stones()?.remove(point(rest)?).map(|()| "OK".into()),
            _ => {
                let word: String = word.chars().take(24).collect();
                Ok(format!("UNKNOWN {} is not a command", printable(&word)))
            }
        }
    }

    fn stones(&mut self) -> Result<&mut Stones, String> {
        self.stones.as_mut().ok_or_else(|| "there is no board; send START first".into())
    }

    fn start(&mut self, width: i64, height: i64) -> Reply {
        let side = |side| usize::try_from(side).unwrap_or(0);
        let board = Shape::with_usual_k(side(width), side(height)).map_err(|e| e.to_string())?;
        self.stones = Some(Stones::new(board));
        self.machine = Machine::new(self.machine.level(), self.seeds.u64(..));
        self.time.restart();
        Ok("OK".into())
    }

    /// Takes in an `INFO`, which is never answered, however wrong it is.
    fn inform(&mut self, info: &str) {
        let (key, value) = wire::split_word(info);
        let Some([value]) = wire::numbers(value) else { return };
        let positive = u64::try_from(value).ok().filter(|&value| value > 0);
        match key.to_ascii_lowercase().as_str() {
            "timeout_turn" => self.time.set_turn(value),
            "timeout_match" => self.time.set_game(value),
            "time_left" => self.time.set_left(value),
            "max_memory" => {
                self.memory_mb = positive.and_then(|bytes| (bytes >> 20).try_into().ok());
            }
            "max_node" => self.limits.nodes = positive,
            "thread_num" => self.limits.threads = value.clamp(1, MAX_THREADS) as usize,
            "rule" => self.rule_mask = value,
            K_KEY => self.k = Some(value),
            _ => {}
        }
    }

    /// Reads the stones up to `DONE`, even after a bad one. `None` means that the session is over.
    fn read_board(&mut self, input: &mut impl BufRead) -> io::Result<Option<Result<(), String>>> {
        let mut fresh = self.stones().map(|stones| Stones::new(stones.board()));
        while let Some(line) = wire::read_line(input)? {
            match wire::split_word(&line).0.as_str() {
                "DONE" => return Ok(Some(fresh.map(|fresh| self.stones = Some(fresh)))),
                "END" => break,
                _ => fresh = fresh.and_then(|stones| with_stone(stones, &line)),
            }
        }
        Ok(None)
    }

    fn think(&mut self, received: Instant) -> Reply {
        let board = self.stones()?.board();
        let k = self.k.map_or(board.k(), |k| k.try_into().unwrap_or(0));
        let shape = Shape::new(board.width(), board.height(), k).map_err(|e| e.to_string())?;
        let rule = self.rule()?;
        let position = self.stones()?.position(shape, rule)?;

        let mut limits = self.limits.clone();
        let own_moves_left = (shape.area() - position.ply()).div_ceil(2);
        if let Some(allowed) = self.time.allowance(own_moves_left, limits.time) {
            limits.time = Some(thinking_time(allowed).saturating_sub(received.elapsed()));
        }
        if let Some(allowed) = self.memory_mb {
            let for_tables = allowed.saturating_sub(OVERHEAD_MB) / 4 * 3;
            limits.memory_mb = limits.memory_mb.min(for_tables).max(1);
        }
        let cell = self.machine.choose(&position, &limits).ok_or("the game is over")?;
        self.stones()?.set(cell, Owner::Brain);
        self.time.spend(received.elapsed());
        Ok(wire::coordinates(cell))
    }

    fn rule(&self) -> Result<Rule, String> {
        Rule::from_gomocup_number(self.rule_mask).ok_or_else(|| {
            let name = match self.rule_mask {
                8 => "rule 8, the caro in which a longer run wins too,".into(),
                mask if mask & 2 != 0 => "the continuous game".into(),
                mask => format!("rule {mask}"),
            };
            format!("{name} is not supported; use rule 0 (freestyle), 1 (exactly five), 4 (renju) or 9 (caro)")
        })
    }
}

fn point(text: &str) -> Result<[i64; 2], String> {
    wire::numbers(text).ok_or_else(|| "give a cell as x,y".into())
}

fn with_stone(mut stones: Stones, line: &str) -> Result<Stones, String> {
    match wire::numbers(line) {
        Some([x, y, 1]) => stones.put([x, y], Owner::Brain)?,
        Some([x, y, 2]) => stones.put([x, y], Owner::Opponent)?,
        Some([_, _, 3]) => return Err("the continuous game is not supported".into()),
        _ => return Err("give each stone as x,y,1 or x,y,2".into()),
    }
    Ok(stones)
}
