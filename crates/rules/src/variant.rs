use crate::{Rule, Shape};

/// Which game is played: the board and k, what wins, and how it opens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Variant {
    /// The board's size and k.
    pub shape: Shape,
    /// Which runs win.
    pub rule: Rule,
    /// How the first marks are placed.
    pub opening: Opening,
}

/// How the first marks of a game are placed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Opening {
    /// X starts anywhere, and the sides take turns.
    #[default]
    Free,
}

impl Variant {
    /// Tic-tac-toe.
    pub const CLASSIC: Variant = Variant::new(Shape::CLASSIC, Rule::Freestyle);

    /// The game of `shape` and `rule`, with a free opening.
    #[inline]
    pub const fn new(shape: Shape, rule: Rule) -> Variant {
        Variant { shape, rule, opening: Opening::Free }
    }
}
