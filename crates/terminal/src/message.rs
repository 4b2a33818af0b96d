//! What passes between a view and its game, wherever that is held.

use noughts_play::Event;
use noughts_rules::record::Record;
use noughts_rules::{Cell, Choice, Turn};

/// What a person asks of a game.
pub(crate) enum Request {
    /// Play in the position that is shown.
    Move(Cell),
    /// Answer a swap2 opening.
    Choose(Choice),
    /// Take back so many of one's turns.
    Undo(usize),
    Redo(usize),
    /// Show the position after so many moves.
    LookAt(usize),
    /// Go on from the position that is shown.
    PlayOn,
    /// Go on from the position after so many moves.
    GoBack(usize),
    SwitchLine,
    Restart,
    /// Ask for a rematch or accept one. A spectator follows the players to theirs.
    PlayAgain,
    Resign,
    /// Start a new game from the position after so many moves of one that is over.
    Continue(usize),
    OfferDraw,
    /// Accept the offer that stands, or else decline or withdraw it.
    Answer(bool),
    /// Play the machine from the position after so many moves.
    TryAgain(usize),
    Load(Box<Record>),
}

impl From<Turn> for Request {
    fn from(turn: Turn) -> Request {
        match turn {
            Turn::Place(cell) => Request::Move(cell),
            Turn::Choose(choice) => Request::Choose(choice),
        }
    }
}

/// Something for a view to tell of.
pub(crate) enum News {
    Events(Vec<Event>),
    /// So many moves were undone at this keyboard.
    Undone(usize),
    Redone(usize),
    /// Another line was brought back, from the fork after so many moves.
    Switched(usize),
    /// Another game has taken this one's place, as these words say.
    NewGame(String),
    /// Something that happened beside this game.
    Notice(String),
    /// Why a request was not met.
    Refused(String),
    /// The connection is lost, or is back.
    Offline(bool),
    Deleted(String),
}

impl News {
    pub(crate) fn rematch() -> News {
        News::NewGame("New game. The players swap marks.".into())
    }

    pub(crate) fn continued(ply: usize) -> News {
        News::NewGame(format!("New game, from move {} of the last.", ply + 1))
    }
}

pub(crate) const NO_OFFER: &str = "There is no offer to answer.";
