use noughts_rules::{Cell, Choice, Mark, MoveError, Outcome, Turn};

use crate::{OfferKind, Player};

/// What can be done from a seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Take the seat, which is open.
    Join(Player),
    /// Mark a cell of the position that is shown. At an earlier move this starts a new line.
    Move(Cell),
    /// Answer a swap2 opening.
    Choose(Choice),
    /// Go back to the position after so many moves. Between two devices this is an offer.
    TakeBack(usize),
    /// Offer a draw, or agree to the opponent's offer. The machine answers at once.
    OfferDraw,
    /// Offer a rematch, or agree to the opponent's offer. With nobody to ask, it is agreed.
    OfferRematch,
    /// Agree to the opponent's offer.
    Accept(OfferKind),
    /// Say no to the opponent's offer, or withdraw one's own.
    Decline(OfferKind),
    /// Give up.
    Resign,
    /// Lose by a referee's decision that a rule was broken.
    Forfeit,
    /// Lose by a referee's decision that a move was overdue.
    TimeOut,
    /// End the game with a result that an organiser has set.
    Declare(Outcome),
    /// Show the position after so many moves of the main line. Short of its end the machine
    /// waits, and any result stays in the score.
    LookBack(usize),
    /// Go on from the position that is shown, so that the machine moves there.
    PlayOn,
    /// Bring back the line that starts with these moves, and go to its end.
    SwitchLine(Vec<Cell>),
}

impl From<Turn> for Action {
    fn from(turn: Turn) -> Action {
        match turn {
            Turn::Place(cell) => Action::Move(cell),
            Turn::Choose(choice) => Action::Choose(choice),
        }
    }
}

/// Why an action was refused. The words are in lower case, with no full stop.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ActionError {
    /// The game has ended.
    #[error("{}", MoveError::GameOver)]
    GameOver,
    /// The game goes on, and the action is for after its end.
    #[error("finish this game before a rematch")]
    NotOver,
    /// A flag has fallen, and [`LiveGame::tick`](crate::LiveGame::tick) has yet to end the game.
    #[error("{0} has run out of time")]
    OutOfTime(Mark),
    /// It is this mark's turn.
    #[error("it is not your turn; {0} is to move")]
    NotYourTurn(Mark),
    /// The cell of this name holds a mark.
    #[error("cell {0} is already taken")]
    Taken(String),
    /// The rules refuse the move for another reason.
    #[error(transparent)]
    Illegal(MoveError),
    /// Swap2 calls for a choice, and not for a move.
    #[error("choose a side before you move")]
    ChooseFirst,
    /// Swap2 does not call for this choice now.
    #[error("that cannot be chosen now")]
    NoSuchChoice,
    /// The seat is taken, or the game is over.
    #[error("no seat is open; you can still watch")]
    NoOpenSeat,
    /// A seat is still open.
    #[error("nobody has joined yet; delete the game instead")]
    NoOpponent,
    /// The game has no move after the ply that was asked for.
    #[error("you have no move to take back")]
    NothingToTakeBack,
    /// The opponent's request for a take-back stands.
    #[error("your opponent has asked for a take-back; answer that first")]
    AnswerFirst,
    /// No such offer stands.
    #[error("the request for a {} has lapsed", .0.noun())]
    NoOffer(OfferKind),
    /// The offer is this seat's own.
    #[error("only your opponent can accept your {}", .0.noun())]
    OwnOffer(OfferKind),
    /// Only a take-back can change the moves of a game between two devices.
    #[error("between two devices, ask your opponent for a take-back instead")]
    NeedsConsent,
    /// The game's tree does not hold those moves.
    #[error("that line was never played in this game")]
    NoSuchLine,
    /// The game counts in a tournament.
    #[error("a tournament's game cannot be taken back, played again or deleted")]
    Refereed,
}
