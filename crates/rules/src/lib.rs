//! The rules of tic-tac-toe and of every m,n,k game up to 26×26.
//!
//! A [`Position`] is a board with no history, and it alone decides what is legal and who has won.
//! A [`Game`] is a tree of moves with a cursor. Nothing in this crate does I/O.
//!
//! ```
//! use noughts_rules::{Game, Mark, Rule, Shape, Status};
//!
//! let mut game = Game::from_moves(Shape::CLASSIC, Rule::Freestyle, "1 4 2 5")?;
//! game.play("c1".parse()?)?;
//! assert_eq!(game.position().status(), Status::Won(Mark::X));
//!
//! game.rewind(1);
//! assert_eq!(game.position().to_move(), Some(Mark::X));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board_text;
mod cell;
mod dead;
mod duration;
mod game;
mod lines;
mod mark;
mod move_list;
mod perft;
mod player;
mod position;
pub mod record;
mod renju;
mod rule;
mod set_up;
mod shape;
mod status;
mod swap2;
mod text;
mod time_control;
mod variant;

pub use board_text::BoardError;
pub use cell::{Cell, CellError, Direction};
pub use game::{Branch, Game};
pub use mark::Mark;
pub use move_list::MoveListError;
pub use perft::perft;
pub use player::{Level, NameError, PlayerName};
pub use position::{MoveError, Position};
pub use renju::Foul;
pub use rule::Rule;
pub use shape::{Shape, ShapeError};
pub use status::{Outcome, Status};
pub use text::{UnknownWord, printable};
pub use time_control::{TimeControl, TimeControlError};
pub use variant::VariantError;
#[doc(hidden)]
pub use {
    duration::parse_duration,
    rule::RuleKind,
    swap2::{Choice, Swap2, Swap2Step, Turn},
    variant::{Opening, Variant},
};
