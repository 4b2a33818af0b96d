use std::fmt;

use crate::{Rule, Shape};

/// Something that was assumed or left out in reading a record, for its reader to be told.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// The record gives no board, and this game was assumed.
    AssumedGame(Shape),
    /// The record gives no k, and this one was assumed.
    AssumedK(usize),
    /// The record gives another k than was asked for.
    OverrodeK {
        /// What the record says.
        stated: usize,
    },
    /// The record gives another rule than was asked for.
    OverrodeRule {
        /// What the record says.
        stated: Rule,
    },
    /// The record names a rule that is not known here, and `freestyle` was assumed.
    UnknownRule(String),
    /// There are several games, and none was picked.
    FirstOfSeveral(usize),
    /// The text after the last whole game is damaged.
    DamagedTail,
    /// So many variations were cut short at an illegal move.
    CutVariations(usize),
    /// Some marks come with no order, and one was invented.
    InventedOrder,
    /// The main line has moves and then a set-up, where the game was taken up.
    LateSetUp,
    /// There are too many variations to play them all. A [`Tree`](super::Tree) has them.
    MainLineOnly,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Note::AssumedGame(shape) => {
                let name = match *shape {
                    Shape::CLASSIC => "classic tic-tac-toe",
                    Shape::GOMOKU => "gomoku",
                    _ => "five in a row",
                };
                write!(f, "the record gives no board, so {name} ({shape}) is assumed")
            }
            Note::AssumedK(k) => {
                write!(f, "the record does not say how many in a row win, so {k} is assumed")
            }
            Note::OverrodeK { stated } => {
                write!(f, "the record says that {stated} in a row win, which is overridden")
            }
            Note::OverrodeRule { stated } => {
                write!(f, "the record gives the rule {stated}, which is overridden")
            }
            Note::UnknownRule(rule) => {
                write!(f, "the rule '{rule}' is not supported, so freestyle is assumed")
            }
            Note::FirstOfSeveral(games) => {
                write!(f, "the file holds {games} games, and this is the first")
            }
            Note::DamagedTail => f.write_str("the end of the file is damaged, and was skipped"),
            Note::CutVariations(1) => f.write_str("a variation was cut at an illegal move"),
            Note::CutVariations(count) => {
                write!(f, "{count} variations were cut at an illegal move")
            }
            Note::LateSetUp => f.write_str("the game is taken up at the record's last set-up"),
            Note::MainLineOnly => f.write_str(
                "this is the main line of a large tree; open it as a study for the rest",
            ),
            Note::InventedOrder => {
                f.write_str("the record gives a position, so the order of its marks is invented")
            }
        }
    }
}
