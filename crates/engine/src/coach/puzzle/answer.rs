//! Judging a move in a puzzle, and defending against it.

use std::cmp::Reverse;

use noughts_rules::{Cell, Mark, MoveError, Position, Status};

use super::{JUDGING_NODES, Puzzle, limits};
use crate::coach::phrases::{count, winner_moves};
use crate::coach::{Reason, after, glance};
use crate::solver::{Solution, Solver, Value, Within};
use crate::{Estimator, Stop};

/// The nodes for picking a natural defence.
const DEFENCE_NODES: u64 = 50_000;
/// A defender whose estimated score is below this has probably lost.
const HOPELESS: f32 = 0.05;
/// Every reply is tried against wins up to this long; a longer one is left to the solver.
const DEEPEST: usize = 5;
/// How much of a line is shown where a wrong move even loses.
const LONGEST_REFUTATION: usize = 7;

/// How a move in a puzzle fared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It makes the line.
    Solved,
    /// It is proved to win, and the puzzle goes on after the defence.
    Right,
    /// It is not, and the puzzle stays as it was.
    Wrong,
}

/// The coach's answer to a move in a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// How the move fared.
    pub verdict: Verdict,
    /// The defence to a right move, or the moves of both sides that refute a wrong one.
    pub replies: Vec<Cell>,
    /// What to tell the player.
    pub message: String,
    /// The cells that the message concerns, for a view to light up.
    pub cells: Vec<Cell>,
}

/// How the best defence stands up to an attack of limited length.
enum Resistance {
    /// Every reply loses, and this one lasts longest: the attacker needs so many more moves.
    Falls(Cell, usize),
    /// The attacker cannot win in time after this reply.
    Holds(Cell),
    /// The solver could not tell after this reply.
    Unclear(Cell),
}

impl Puzzle {
    /// Judges the solver's move. Any move that is proved to win is right, even a slow one; it and
    /// the most stubborn defence are then played.
    pub fn play(&mut self, cell: Cell, stop: &Stop) -> Result<Answer, MoveError> {
        let mut tried = self.game.position().clone();
        if let Status::Won(_) = tried.play(cell)? {
            self.game.play(cell)?;
            self.wins_in = 0;
            let (message, cells) =
                (format!("Solved! {} wins.", self.solver), tried.winning_lines().concat());
            return Ok(Answer { verdict: Verdict::Solved, replies: Vec::new(), message, cells });
        }
        let mut solver = Solver::new();
        let estimate =
            Estimator::default().estimate(&tried, 1, &limits(DEFENCE_NODES, stop), |_| ());
        let defence = estimate.candidates.first();
        let Some(resistance) =
            resist(&mut solver, &tried, defence.map(|it| it.cell), self.wins_in - 1, stop)
        else {
            let message = "Not that one: it fills the board, so it's a draw.".into();
            return Ok(Answer {
                verdict: Verdict::Wrong,
                replies: Vec::new(),
                message,
                cells: vec![cell],
            });
        };
        let reply = match resistance {
            Resistance::Falls(reply, moves) => return self.accept(cell, reply, moves),
            Resistance::Holds(reply) | Resistance::Unclear(reply) => reply,
        };
        // The player waits for a long proof only where a slower win is likely.
        let looks_won = defence.is_some_and(|defence| defence.chance < HOPELESS);
        let nodes = if looks_won { JUDGING_NODES } else { JUDGING_NODES / 10 };
        let solution = solver.solve(&tried, &limits(nodes, stop), |_| ());
        match solution.value {
            Value::Win(winner, distance) if winner == self.solver => {
                self.accept(cell, reply, winner_moves(distance.at_most()))
            }
            _ => Ok(self.refute(&solution, reply, matches!(resistance, Resistance::Holds(_)))),
        }
    }

    fn accept(&mut self, cell: Cell, reply: Cell, wins_in: usize) -> Result<Answer, MoveError> {
        let reason = Reason::of_value(self.game.position(), cell, Value::Unknown);
        let praise =
            if wins_in < self.wins_in { "Right!" } else { "That wins too, but more slowly." };
        self.game.play(cell)?;
        self.game.play(reply)?;
        self.wins_in = wins_in;
        let (defender, name) = (self.solver.other(), self.game.shape().cell_name(reply));
        let message = format!("{praise} {reason} {defender} answers {name}.");
        Ok(Answer { verdict: Verdict::Right, replies: vec![reply], message, cells: reason.cells })
    }

    /// Says as much against a move as has been proved. `holds` says that `reply` outlasts the task.
    fn refute(&self, solution: &Solution, reply: Cell, holds: bool) -> Answer {
        let (solver, defender) = (self.solver, self.solver.other());
        let mut replies = solution.line.clone();
        glance::end_naturally(&solution.position, &mut replies);
        replies.truncate(if solution.value == Value::Draw { 1 } else { LONGEST_REFUTATION });
        let is_proved = !replies.is_empty();
        if !is_proved {
            replies.push(reply);
        }
        let upshot = match solution.value {
            _ if solution.position.wins_at(replies[0], defender) => " and wins".into(),
            Value::Win(..) if is_proved => ", and can even force a win".into(),
            Value::Draw if is_proved => ", and with best play it's only a draw".into(),
            _ if holds => {
                format!(
                    ", and {solver} cannot finish in {}",
                    count(self.wins_in.min(DEEPEST + 1), "move")
                )
            }
            _ => format!(", and no sure win was found for {solver}"),
        };
        let name = self.game.shape().cell_name(replies[0]);
        let cells = Reason::of_value(&solution.position, replies[0], Value::Unknown).cells;
        let message = format!("Not that one. {defender} answers {name}{upshot}.");
        Answer { verdict: Verdict::Wrong, replies, message, cells }
    }
}

/// Tries every reply, the natural ones and the search's `favourite` first, against an attacker who
/// has `moves` left. It is `None` if there is no reply.
fn resist(
    solver: &mut Solver,
    position: &Position,
    favourite: Option<Cell>,
    moves: usize,
    stop: &Stop,
) -> Option<Resistance> {
    let mut replies: Vec<Cell> = position.legal_moves().collect();
    replies.sort_by_cached_key(|&cell| {
        let reason = Reason::of_value(position, cell, Value::Unknown);
        let is_urgent = Mark::BOTH.iter().any(|&mark| position.wins_at(cell, mark));
        Reverse((is_urgent, Some(cell) == favourite, reason.merit()))
    });
    let (mut stubborn, mut needed) = (*replies.first()?, 1);
    for reply in replies {
        let replied = after(position, reply)?;
        loop {
            if needed > moves.min(DEEPEST) {
                return Some(Resistance::Holds(stubborn));
            }
            match solver.wins_within(&replied, 2 * needed - 1, &limits(JUDGING_NODES / 10, stop)) {
                Within::Yes(_) => break,
                Within::No => (stubborn, needed) = (reply, needed + 1),
                Within::Unknown => return Some(Resistance::Unclear(reply)),
            }
        }
    }
    Some(Resistance::Falls(stubborn, needed))
}
