use noughts_api::State;

use crate::token::Key;

/// A game together with the hashes of the tokens that hold its seats.
#[derive(Clone, Debug)]
pub(crate) struct StoredGame {
    pub(crate) state: State,
    /// For X and for O. An open seat and the machine's have none.
    pub(crate) keys: [Option<Key>; 2],
    /// May delete the game even without a seat, as when the machine plays itself.
    pub(crate) creator: Key,
}
