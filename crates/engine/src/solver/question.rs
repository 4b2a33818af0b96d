//! The one question that the searches answer. Every value and distance is built from it.

use noughts_rules::{Cell, Mark};

/// Stands for no limit on the attacker's moves; the largest board gives it 338.
pub(super) const UNLIMITED: u16 = 511;

/// Can `attacker` force a win in at most `moves` moves of its own? The other side is the defender,
/// and it holds if it draws, wins, or lasts longer than that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Question {
    pub(super) attacker: Mark,
    pub(super) moves: u16,
}

/// A proved answer to a [`Question`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Proof {
    /// The most moves that the attacker needs, or `None` if the defender holds.
    pub(crate) wins_in: Option<u16>,
    /// If the answer favours the side to move, a move that keeps it so. Otherwise it is at most a
    /// suggestion: the move that took longest to refute.
    pub(crate) cell: Option<Cell>,
}

impl Question {
    pub(super) fn ever(attacker: Mark) -> Question {
        Question { attacker, moves: UNLIMITED }
    }

    pub(crate) fn within(attacker: Mark, moves: usize) -> Question {
        Question { attacker, moves: moves.min(UNLIMITED.into()) as u16 }
    }
}
