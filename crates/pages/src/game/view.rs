//! How a game is being looked at. It is all in the address, so any view can be shared or reloaded.

use noughts_api::GameId;
use noughts_rules::{Cell, TimeControl};
use serde::{Deserialize, Serialize};

use crate::address::with_query;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct View {
    /// Which of the lines that were left is shown, if not the game's own.
    pub(crate) line: Option<usize>,
    /// How many moves are shown; all of them, as they come, if `None`.
    pub(crate) ply: Option<usize>,
    pub(crate) coach: Option<Topic>,
    /// How many moves of an opened record only set up its position, and so are not reviewed.
    pub(crate) setup: Option<usize>,
    /// The step that the person is asked to confirm.
    pub(crate) ask: Option<Grave>,
    /// Set by whoever offers the next game, to be led there once it is accepted.
    pub(crate) follow: Option<bool>,
    /// Set while the person waits for anyone who wants this board, with this clock.
    pub(crate) seek: Option<bool>,
    pub(crate) seek_clock: Option<TimeControl>,
    /// The cell that waits for "End turn" in a browser with no script.
    pub(crate) chosen: Option<Cell>,
    /// The cell of a move that has just been refused.
    #[serde(skip)]
    pub(crate) refused: Option<Cell>,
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

/// A step that cannot be undone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Grave {
    Resign,
    Reset,
}

/// The address of a game as it stands.
pub(crate) fn address(id: GameId) -> String {
    format!("/games/{id}")
}

impl View {
    pub(crate) fn address(self, id: GameId) -> String {
        with_query(&address(id), self)
    }

    /// Where to post `action`, so that its answer comes back to this view.
    pub(crate) fn action(self, id: GameId, action: &str) -> String {
        with_query(&format!("{}/{action}", address(id)), self.after_change())
    }

    /// Without what holds for one request only.
    pub(crate) fn lasting(self) -> View {
        View { chosen: None, wait: None, ..self }
    }

    /// After `ply` of a line's `length` moves.
    pub(crate) fn at(self, ply: usize, length: usize) -> View {
        View { ply: (ply < length).then_some(ply), ..self.lasting() }
    }

    /// Once the game has changed. The analysis stays on; a hint or a review was of the old game.
    pub(crate) fn after_change(self) -> View {
        let coach = self.coach.filter(|&topic| topic == Topic::Analysis);
        View { coach, line: None, ply: None, ask: None, ..self.lasting() }
    }

    /// For the person's next game: they go on waiting for anyone, if they were.
    pub(crate) fn onward(self) -> View {
        View { seek: self.seek, seek_clock: self.seek_clock, ..View::default() }
    }

    /// Whether this shows something other than where play stands.
    pub(crate) fn is_rewound(self) -> bool {
        self.ply.is_some() || self.line.is_some()
    }
}
