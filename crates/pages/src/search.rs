//! The coach's searches, as questions that a host answers on whatever threads it has.

use std::sync::Arc;
use std::time::Duration;

use noughts_api::Refusal;
use noughts_engine::Limits;
use noughts_engine::coach::{self, Answer, Difficulty, Hint, Overlay, Puzzle, Review};
use noughts_rules::{Cell, Game, Position, Rule, Shape, Variant};

use crate::response::invalid;

/// All that an answer follows from, so that a host can keep answers and share them.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Question {
    /// A good move.
    Hint(Position),
    /// The value of each cell.
    Overlay(Position),
    /// A game's moves, and how many of them only set it up.
    Review(Variant, Vec<Cell>, usize),
    /// A puzzle after these moves by its solver.
    Puzzle(Source, Vec<Cell>),
    /// A right move there.
    PuzzleHint(Source, Vec<Cell>),
}

/// All that a puzzle follows from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Source {
    /// Days since 1970, in UTC.
    Daily(u64),
    Seeded(Shape, Rule, Difficulty, u64),
}

/// The answer to a [`Question`], or a first part of it.
#[expect(missing_docs, reason = "each answers the question of the same name")]
pub enum Finding {
    Hint(Option<Hint>),
    Overlay(Overlay),
    Review(Review),
    /// A puzzle, and what came of the last move tried in it.
    Puzzle(Puzzle, Option<Answer>),
}

/// How far a search has come.
#[derive(Clone, Default)]
pub struct Progress {
    /// The best answer so far.
    pub finding: Option<Arc<Finding>>,
    /// `None` while it runs.
    pub end: Option<Result<(), Refusal>>,
}

/// A question as one page asks it.
pub struct Search {
    /// What is asked.
    pub question: Question,
    /// The number of the browser tab that asks, which no longer wants what it asked before.
    pub tab: Option<u64>,
    /// Whether to wait for the end, for a page that has no script to ask again.
    pub patient: bool,
    /// The puzzle that the question goes on from.
    pub(crate) puzzle: Option<Puzzle>,
}

impl Search {
    /// How long it may take.
    pub fn time(&self) -> Duration {
        Duration::from_secs(match self.question {
            Question::Hint(_) => 1,
            Question::Overlay(_) => 5,
            // With the wait for the page, this keeps a review within ten seconds.
            Question::Review(..) => 9,
            Question::Puzzle(..) | Question::PuzzleHint(..) => 10,
        })
    }

    /// Blocks until it has the answer, and passes early findings to `show`.
    pub fn run(self, limits: &Limits, show: &dyn Fn(Finding)) -> Result<Finding, Refusal> {
        let stop = &limits.stop;
        Ok(match self.question {
            Question::Hint(position) => Finding::Hint(coach::hint(&position, limits)),
            Question::Overlay(position) => {
                let early = |overlay: &Overlay| show(Finding::Overlay(overlay.clone()));
                Finding::Overlay(coach::overlay(&position, limits, early))
            }
            Question::Review(variant, moves, setup) => {
                let mut game = Game::from(variant);
                moves.iter().try_for_each(|&cell| game.play(cell).map(drop)).map_err(invalid)?;
                let early = |review: &Review| show(Finding::Review(review.clone()));
                Finding::Review(coach::review(&game, setup, limits, early))
            }
            Question::Puzzle(source, moves) => match (self.puzzle.zip(moves.last()), source) {
                (Some((mut puzzle, &cell)), _) => {
                    let answer = puzzle.play(cell, stop).map_err(invalid)?;
                    Finding::Puzzle(puzzle, Some(answer))
                }
                (None, Source::Daily(day)) => {
                    Finding::Puzzle(Puzzle::daily(day, stop).map_err(invalid)?, None)
                }
                (None, Source::Seeded(shape, rule, difficulty, seed)) => {
                    let made = Puzzle::generate(shape, rule, difficulty, seed, stop);
                    Finding::Puzzle(made.map_err(invalid)?, None)
                }
            },
            Question::PuzzleHint(..) => Finding::Hint(self.puzzle.and_then(|it| it.hint(stop))),
        })
    }
}
