//! The edits that can be undone, and those that can then be made again.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct History<Change, Place> {
    /// The latest comes last, in both.
    pub(super) done: Vec<Step<Change, Place>>,
    pub(super) undone: Vec<Step<Change, Place>>,
}

/// An edit, and where the cursor stood on either side of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Step<Change, Place> {
    /// What leads to the other side.
    pub(super) change: Change,
    pub(super) before: Place,
    pub(super) after: Place,
}

impl<Change, Place> Default for History<Change, Place> {
    fn default() -> Self {
        History { done: Vec::new(), undone: Vec::new() }
    }
}

impl<Change, Place> History<Change, Place> {
    pub(super) fn push(&mut self, change: Change, before: Place, after: Place) {
        self.done.push(Step { change, before, after });
        self.undone.clear();
    }

    /// Goes one step `back`, or else forward. `revert` applies a change, and returns its opposite.
    pub(super) fn retrace(
        &mut self,
        back: bool,
        revert: impl FnOnce(Change) -> Change,
    ) -> Option<&Step<Change, Place>> {
        let History { done, undone } = self;
        let (from, to) = if back { (done, undone) } else { (undone, done) };
        let Step { change, before, after } = from.pop()?;
        to.push(Step { change: revert(change), before, after });
        to.last()
    }
}

impl<Change, Place: Copy> Step<Change, Place> {
    /// Where the cursor belongs after going `back` over this step, or else forward.
    pub(super) fn place(&self, back: bool) -> Place {
        if back { self.before } else { self.after }
    }
}
