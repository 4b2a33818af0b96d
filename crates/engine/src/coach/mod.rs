//! Hints, cell values, reviews and puzzles, with their wording, for every interface to show.
//!
//! Whatever is stated as a fact follows from the board or has been proved by the
//! [`solver`](crate::solver); whatever is an estimate says so. "In three moves" counts the winner's
//! own moves. Cells have the names that people see.
//!
//! ```
//! use noughts_engine::{Limits, coach};
//! use noughts_rules::{Game, Rule, Shape};
//!
//! let game = Game::from_moves(Shape::CLASSIC, Rule::Freestyle, "1 5 2")?;
//! let hint = coach::hint(game.position(), &Limits::default()).expect("the game goes on");
//! assert!(hint.to_string().starts_with("Play 3. Blocks X's row."));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analyst;
mod attempt;
mod best_line;
mod budget;
mod course;
mod exercise;
mod glance;
mod hint;
mod label;
mod lessons;
mod line;
mod motive;
mod overlay;
pub(crate) mod phrases;
mod puzzle;
mod rating;
mod reason;
mod review;
mod swap2_hint;

pub use analyst::Analyst;
pub use hint::{Hint, hint};
pub use line::{Line, Lines};
pub use motive::Motive;
pub use overlay::{Overlay, overlay};
pub use puzzle::{Answer, Difficulty, Puzzle, PuzzleError, Verdict};
pub use rating::Rating;
pub use reason::{Reason, reason};
pub use review::{Judgement, Review, ReviewedMove, review};
#[doc(hidden)]
pub use {
    attempt::{Attempt, AttemptState},
    course::{Course, Lesson, Step},
    exercise::{Exercise, today},
    label::Label,
    review::{retry_label, review_record, tree_of},
    swap2_hint::swap2_hint,
};

use noughts_rules::{Cell, Game, Position};

/// The position after `cell`, if that is a legal move.
fn after(position: &Position, cell: Cell) -> Option<Position> {
    let mut next = position.clone();
    next.play(cell).ok().map(|_| next)
}

/// `game` up to its cursor and then `line`, as far as that is legal, with no variations.
fn continued(game: &Game, line: &[Cell]) -> Game {
    let mut longer = Game::from(game.start().clone());
    let _ = game.moves().iter().chain(line).try_for_each(|&cell| longer.play(cell).map(drop));
    longer
}
