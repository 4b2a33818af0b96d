use serde::{Deserialize, Serialize};

use super::Ending;
use crate::{Outcome, Status};

/// Why a game ended. In JSON it is `ending`, in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Termination {
    /// A side made a line.
    Line,
    /// The board filled with no line.
    Full,
    /// A side gave up.
    Resignation,
    /// A side ran out of time.
    Time,
    /// The players agreed to a draw.
    Agreement,
    /// A side broke a rule of the match.
    Forfeit,
    /// A record states the result and no cause. A cause that this version does not know reads as
    /// this too.
    #[serde(other)]
    Declared,
}

impl Termination {
    /// Why a game with this board and `ending` is over, if it is.
    pub(super) fn of(board: Status, ending: Option<Ending>) -> Option<Termination> {
        Some(match (ending, board) {
            (None, Status::Playing) => return None,
            (None, Status::Won(_)) => Termination::Line,
            (None, Status::Draw) => Termination::Full,
            (Some(Ending::Resigned(_)), _) => Termination::Resignation,
            (Some(Ending::TimedOut(_)), _) => Termination::Time,
            (Some(Ending::Agreed), _) => Termination::Agreement,
            (Some(Ending::Forfeited(_)), _) => Termination::Forfeit,
            (Some(Ending::Declared(_)), _) => Termination::Declared,
        })
    }

    /// The ending that gives `outcome` for this reason, or `None` if the board shows it.
    #[doc(hidden)]
    pub fn ending(self, outcome: Outcome) -> Option<Ending> {
        Some(match (self, outcome) {
            (Termination::Line | Termination::Full, _) => return None,
            (Termination::Resignation, Outcome::Win(winner)) => Ending::Resigned(winner.other()),
            (Termination::Time, Outcome::Win(winner)) => Ending::TimedOut(winner.other()),
            (Termination::Forfeit, Outcome::Win(winner)) => Ending::Forfeited(winner.other()),
            (Termination::Agreement, Outcome::Draw) => Ending::Agreed,
            _ => Ending::Declared(outcome),
        })
    }
}
