//! How a game is being looked at. It is all in the address, so any view can be shared or reloaded.

use noughts_api::GameId;
use noughts_rules::Cell;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct View {
    /// How many moves are shown; all of them, as they come, if `None`.
    pub(crate) ply: Option<usize>,
    pub(crate) coach: Option<Topic>,
    /// How many moves of an opened record only set up its position, and so are not reviewed.
    pub(crate) setup: Option<usize>,
    /// The cell that waits for "End turn" in a browser with no script.
    pub(crate) chosen: Option<Cell>,
    /// Set by a browser with no script, to be answered only once the coach has finished.
    pub(crate) wait: Option<bool>,
}

/// What the coach is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Topic {
    Hint,
    Analysis,
    Review,
    /// The review, which turns to the decisive move once it is known.
    Decisive,
}

impl View {
    pub(crate) fn address(self, id: GameId) -> String {
        self.address_below(id, "")
    }

    /// Where to post `action`, so that its answer comes back to this view.
    pub(crate) fn action(self, id: GameId, action: &str) -> String {
        View { ply: None, ..self.lasting() }.address_below(id, &format!("/{action}"))
    }

    fn address_below(self, id: GameId, path: &str) -> String {
        let query = serde_urlencoded::to_string(self).unwrap_or_default();
        format!("/games/{id}{path}{}{query}", if query.is_empty() { "" } else { "?" })
    }

    /// Without what holds for one request only.
    pub(crate) fn lasting(self) -> View {
        View { chosen: None, wait: None, ..self }
    }

    /// After `ply` of a game's `length` moves.
    pub(crate) fn at(self, ply: usize, length: usize) -> View {
        View { ply: (ply < length).then_some(ply), ..self.lasting() }
    }

    /// Once the game has changed. The analysis stays on; a hint or a review was of the old game.
    pub(crate) fn after_change(self) -> View {
        let coach = self.coach.filter(|&topic| topic == Topic::Analysis);
        View { coach, ply: None, ..self.lasting() }
    }
}
