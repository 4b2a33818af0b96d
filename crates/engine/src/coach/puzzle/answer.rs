//! The lenient judging of [`Puzzle::play`].

use noughts_rules::{Cell, MoveError};

use super::{Examiner, Finding, Puzzle, Ruling, until};
use crate::Stop;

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

impl Puzzle {
    /// Judges the solver's move. Any move that is proved to win is right, even a slow one; it and
    /// the most stubborn defence are then played.
    pub fn play(&mut self, cell: Cell, stop: &Stop) -> Result<Answer, MoveError> {
        let Ruling { finding, replies, message, cells } =
            Examiner::new(&until(stop)).judge_attack(self.game.position(), cell, self.wins_in)?;
        let (verdict, praise, wins_in) = match finding {
            Finding::Solved => (Verdict::Solved, "Solved!", 0),
            Finding::Right(moves) => (Verdict::Right, "Right!", moves),
            Finding::Slower(moves) => (Verdict::Right, "That wins too, but more slowly.", moves),
            Finding::Wrong => (Verdict::Wrong, "Not that one.", self.wins_in),
        };
        if verdict != Verdict::Wrong {
            [cell].iter().chain(&replies).try_for_each(|&cell| self.game.play(cell).map(drop))?;
        }
        self.wins_in = wins_in;
        Ok(Answer { verdict, replies, message: format!("{praise} {message}"), cells })
    }
}
