use crate::{BoardError, Mark, MoveListError, Shape, ShapeError, VariantError};

/// Why some bytes are no record of a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// There are more than [`MAX_BYTES`](super::MAX_BYTES).
    #[error("it is too large: a record can be at most 64 MB")]
    TooLarge,
    /// Variations nest more than [`MAX_DEPTH`](super::MAX_DEPTH) deep.
    #[error("it is nested too deep: variations can be at most 1,000 deep")]
    TooDeep,
    /// There is nothing but white space.
    #[error("it is empty")]
    Empty,
    /// It is in none of the formats.
    #[error(
        "it is not a game record; use SGF, psq, RenLib, a list of moves or a board of x, o and ."
    )]
    Unrecognised,
    /// It breaks the grammar of its format.
    #[error("line {line}: {problem}")]
    Syntax {
        /// Which line, from 1.
        line: usize,
        /// What is wrong there.
        problem: &'static str,
    },
    /// It ends too early.
    #[error("it is cut short: {0}")]
    CutShort(&'static str),
    /// A library has a move that is off the board.
    #[error("it is damaged: the move at byte {at} is off the board")]
    Damaged {
        /// Where, from 0.
        at: usize,
    },
    /// The size or k is not a number.
    #[error("'{text}' is not {meaning}")]
    Value {
        /// The start of what the record says.
        text: String,
        /// What it should have been.
        meaning: &'static str,
    },
    /// The size or k is out of range.
    #[error(transparent)]
    Shape(#[from] ShapeError),
    /// The rule does not fit the board.
    #[error(transparent)]
    Variant(#[from] VariantError),
    /// The record states another size than that of the game that was asked for.
    #[error("its board is {width} by {height}, which does not fit the game {shape}")]
    Mismatch {
        /// Columns in the record.
        width: usize,
        /// Rows in the record.
        height: usize,
        /// The game that was asked for.
        shape: Shape,
    },
    /// The game that was picked is not there.
    #[error("there is no game {picked}; it holds {games}")]
    NoSuchGame {
        /// Which game was asked for, from 1.
        picked: usize,
        /// How many there are.
        games: usize,
    },
    /// A move names no cell, or cannot be played.
    #[error(transparent)]
    Move(#[from] MoveListError),
    /// An SGF move is not two lower-case letters.
    #[error("move {number}: '{text}' is not a cell; SGF names one by two letters, as in hh")]
    Point {
        /// Which move, from 1.
        number: usize,
        /// The start of what the record says.
        text: String,
    },
    /// A move is by the side whose turn it is not.
    #[error("move {number}: {mark} ({}) moves out of turn", colour(*mark))]
    OutOfTurn {
        /// Which move, from 1.
        number: usize,
        /// Who made it.
        mark: Mark,
    },
    /// A pass lets one side move twice running.
    #[error("move {number} is a pass, and these games have none: X and O take turns")]
    Pass {
        /// Which move, from 1.
        number: usize,
    },
    /// Set-up stones cannot be played in turns.
    #[error("the set-up stones (AB, AW), {x} for X and {o} for O, do not fit alternating turns")]
    Setup {
        /// How many X is given.
        x: usize,
        /// How many O is given.
        o: usize,
    },
    /// Set-up takes a stone off the board.
    #[error("the set-up (AE) takes a stone off the board, which these games never do")]
    Removal,
    /// A text board is no position.
    #[error(transparent)]
    Board(#[from] BoardError),
}

fn colour(mark: Mark) -> &'static str {
    ["Black", "White"][mark.index()]
}
