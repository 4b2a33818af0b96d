//! A study as it is stored between two requests of a browser: the SGF of each of its games, and
//! its last edits as differences in that text.

use serde::{Deserialize, Serialize};

use super::Anchor;
use super::edit::{COMMENT, TITLE};
use super::history::History;

/// The most edits that can be undone, and the most text that all but the last of them may hold.
const MOST_STEPS: usize = 200;
const MOST_STEP_BYTES: usize = 256 << 10;
/// Erasing more than this from a comment is an edit of its own, so that it can be undone.
const TYPO_BYTES: usize = 12;

/// Stored data: a field may be added, but none may change its meaning.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedStudy {
    format: u32,
    games: Vec<String>,
    history: History<Patch, Place>,
}

/// A node of one of a study's games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// Which game, from 0.
    pub game: usize,
    /// Which node.
    pub anchor: Anchor,
}

/// Puts `text` in the place of the bytes from `start` to `end`.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Patch {
    what: String,
    game: usize,
    start: usize,
    end: usize,
    text: String,
}

impl SavedStudy {
    /// A study of these `games`, each as SGF.
    pub fn new(games: Vec<String>) -> SavedStudy {
        SavedStudy { format: 1, games, history: History::default() }
    }

    /// Whether this version of the program can work with it.
    pub fn is_known(&self) -> bool {
        self.format == 1
    }

    /// The SGF of each game.
    pub fn games(&self) -> &[String] {
        &self.games
    }

    /// Replaces a game by `sgf`, which came of the edit named `what`. Typing on in one comment or
    /// title is one edit, however often it is saved, until a good deal of it is erased at once.
    pub fn record(&mut self, what: &str, sgf: String, before: Place, after: Place) {
        let Some(old) = self.games.get(after.game) else { return };
        let is_typing =
            [COMMENT, TITLE].contains(&what) && difference(old, &sgf).2.len() <= TYPO_BYTES;
        let last = self.history.done.last().filter(|_| is_typing);
        if last.is_some_and(|last| last.change.what == what && last.after == before) {
            self.retrace(true);
        }
        let (start, end, text) = difference(&self.games[after.game], &sgf);
        let patch =
            Patch { what: what.to_owned(), game: after.game, start, end, text: text.to_owned() };
        self.games[after.game] = sgf;
        self.history.push(patch, before, after);

        let mut bytes = 0;
        let earlier = self.history.done.iter().rev().skip(1).take(MOST_STEPS - 1);
        let kept = earlier.take_while(|step| {
            bytes += step.change.text.len();
            bytes <= MOST_STEP_BYTES
        });
        let dropped = self.history.done.len() - 1 - kept.count();
        self.history.done.drain(..dropped);
    }

    /// Undoes the last edit if `back`, and else makes the last undone one again. Returns where.
    pub fn retrace(&mut self, back: bool) -> Option<Place> {
        let revert = |patch: Patch| {
            let Some(game) = self.games.get_mut(patch.game) else { return patch };
            let Some(text) = game.get(patch.start..patch.end).map(str::to_owned) else {
                return patch;
            };
            game.replace_range(patch.start..patch.end, &patch.text);
            Patch { end: patch.start + patch.text.len(), text, ..patch }
        };
        self.history.retrace(back, revert).map(|step| step.place(back))
    }

    /// The name of the edit that [`SavedStudy::retrace`] would come to.
    pub fn next_step(&self, back: bool) -> Option<&str> {
        let steps = if back { &self.history.done } else { &self.history.undone };
        steps.last().map(|step| step.change.what.as_str())
    }
}

/// Where `new` starts and ends to differ from `old`, and what `old` has there.
fn difference<'a>(old: &'a str, new: &str) -> (usize, usize, &'a str) {
    let start = same_length(new.chars(), old.chars());
    let tail = same_length(new[start..].chars().rev(), old[start..].chars().rev());
    (start, new.len() - tail, &old[start..old.len() - tail])
}

/// The bytes for which two texts agree.
fn same_length(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
}
