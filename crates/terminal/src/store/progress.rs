//! How far the player has come: against `auto`, in the courses and in puzzles.

use noughts_engine::PlayerProgress;
use serde::{Deserialize, Serialize};

use super::folder::Store;

const FILE: &str = "progress.json";

#[derive(Default, Serialize, Deserialize)]
struct StoredProgress {
    progress: PlayerProgress,
}

impl Store {
    pub(crate) fn progress(&mut self) -> PlayerProgress {
        let unsaved = self.unsaved_progress.clone();
        unsaved.unwrap_or_else(|| self.read::<StoredProgress>(FILE).unwrap_or_default().progress)
    }

    /// Returns what `edit` does. Progress that cannot be stored lasts until the program ends.
    pub(crate) fn change_progress<T>(&mut self, edit: impl Fn(&mut PlayerProgress) -> T) -> T {
        let mut progress = self.progress();
        let (before, answer) = (progress.clone(), edit(&mut progress));
        if progress != before {
            let is_stored = self.unsaved_progress.is_none()
                && self
                    .change(FILE, |stored: &mut StoredProgress| drop(edit(&mut stored.progress)));
            self.unsaved_progress = (!is_stored).then_some(progress);
        }
        answer
    }

    pub(crate) fn reset_progress(&mut self) {
        self.change_progress(|progress| *progress = PlayerProgress::default());
    }
}
