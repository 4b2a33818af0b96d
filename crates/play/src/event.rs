use noughts_rules::record::Termination;
use noughts_rules::{Cell, Choice, Mark, Outcome};
use serde::{Deserialize, Serialize};

/// What one player can ask of the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum OfferKind {
    /// To go back to an earlier move. It lapses at the next move.
    TakeBack,
    /// To end the game level. It lapses when the opponent moves.
    Draw,
    /// To play again, with the marks swapped.
    Rematch,
}

/// A request that waits for the opponent's answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Offer {
    /// Who asks.
    pub by: Mark,
    /// For what.
    #[serde(rename = "offer")]
    pub kind: OfferKind,
    /// The moves that a take-back would remove, in the order played.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cells: Vec<Cell>,
}

impl Offer {
    /// `by` asks for `kind`; `cells` is empty unless that is a take-back.
    #[doc(hidden)]
    pub fn new(by: Mark, kind: OfferKind, cells: &[Cell]) -> Offer {
        Offer { by, kind, cells: cells.to_vec() }
    }
}

/// Something that happened in a game. In JSON, `kind` holds its name in snake case.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// A player took an open seat.
    Joined {
        /// The seat's mark.
        by: Mark,
    },
    /// A mark was placed.
    Moved {
        /// Whose.
        by: Mark,
        /// Where.
        cell: Cell,
    },
    /// A player answered a swap2 opening.
    Chose {
        /// Who, by the mark that they hold after it.
        by: Mark,
        /// What they chose.
        choice: Choice,
    },
    /// An offer was made.
    Offered(Offer),
    /// The opponent agreed to it.
    Accepted(Offer),
    /// The opponent said no to it.
    Declined(Offer),
    /// Its maker took it away.
    Withdrawn(Offer),
    /// The game went on, or ended, without an answer to it.
    Lapsed(Offer),
    /// Moves were taken back with no need to ask.
    TookBack {
        /// At whose wish.
        by: Mark,
        /// The moves, in the order played.
        cells: Vec<Cell>,
    },
    /// A line that was left is the game again.
    Switched {
        /// How many moves it has.
        ply: usize,
    },
    /// Neither side can make a line any more, though there are moves left.
    NoLineLeft,
    /// The game is over.
    Ended {
        /// Who won.
        result: Outcome,
        /// Why.
        ending: Termination,
    },
    /// Something that this version does not know.
    #[serde(other)]
    Other,
}
