//! How a study is being looked at. It is all in the address, so any view can be shared or reloaded.

use noughts_api::GameId;
use noughts_play::study::{Anchor, Place, Walk};
use serde::{Deserialize, Serialize};

use crate::address::with_query;

/// Each step with its name in a link and in an address.
pub(super) const WALKS: [(Walk, &str); 6] = [
    (Walk::First, "first"),
    (Walk::Back, "back"),
    (Walk::Forward, "forward"),
    (Walk::Last, "last"),
    (Walk::PreviousLine, "up"),
    (Walk::NextLine, "down"),
];

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct View {
    /// Which of several games, from 1. Without it they are listed.
    pub(super) game: Option<usize>,
    /// The node, if not the root.
    pub(super) at: Option<Anchor>,
    /// What a press on the board does, if it does not play a move.
    pub(super) tool: Option<Tool>,
    /// How many of the engine's lines are shown.
    pub(super) lines: Option<usize>,
    /// Set while the owner is asked to confirm that the study is to be deleted.
    pub(super) ask: Option<bool>,
}

/// What holds for one request only.
#[derive(Deserialize)]
pub(super) struct Passing {
    /// Steps to take from the node, with spaces between them. The script adds one for each press
    /// that comes before the last is answered.
    #[serde(default)]
    walk: String,
    /// Set by a browser with no script, to be answered only once the engine has finished.
    pub(super) wait: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Tool {
    X,
    O,
    Erase,
    Label,
}

pub(crate) fn address(id: GameId) -> String {
    format!("/studies/{id}")
}

impl View {
    pub(super) fn address(self, id: GameId) -> String {
        with_query(&address(id), self)
    }

    /// The address of one of the study's other routes, which then knows this view.
    pub(super) fn route(self, id: GameId, route: &str) -> String {
        with_query(&format!("{}/{route}", address(id)), View { ask: None, ..self })
    }

    pub(super) fn place(self) -> Place {
        let game = self.game.unwrap_or(1).wrapping_sub(1);
        Place { game, anchor: self.at.unwrap_or_default() }
    }

    pub(super) fn at(self, anchor: Anchor) -> View {
        View { at: (anchor != Anchor::default()).then_some(anchor), ask: None, ..self }
    }
}

impl Passing {
    pub(super) fn walks(&self) -> Vec<Walk> {
        /// More than anyone presses within one request.
        const MOST: usize = 100;
        let named = |word| WALKS.iter().find(|&&(_, name)| name == word).map(|&(walk, _)| walk);
        self.walk.split(' ').filter_map(named).take(MOST).collect()
    }
}
