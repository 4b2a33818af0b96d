//! What is written in a cell.

use noughts_rules::Mark;

use super::Rating;
use super::phrases::{count, percent};
use crate::solver::Value;

/// The worth of a move, in a form for every size of cell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// `+`, `=`, `-`, or the rank of an estimate.
    pub symbol: char,
    /// `W3`, `D`, `~62`.
    pub short: String,
    /// `win in 3`, `draw`, `~62%`.
    pub brief: String,
    /// The first of two rows: `Win`, `Draw`, `62%`.
    pub word: String,
    /// The second: `in 3 moves`, nothing, `estimate`.
    pub detail: String,
    /// `wins in 3 moves`, `draws`, `estimate: 62%`.
    pub spoken: String,
}

impl From<Rating> for Label {
    fn from(rating: Rating) -> Label {
        let proved = |word: &str| match (word.to_lowercase(), rating.moves()) {
            (noun, None) => [noun, word.into(), String::new()],
            (noun, Some(moves)) => {
                [format!("{noun} in {moves}"), word.into(), format!("in {}", count(moves, "move"))]
            }
        };
        let [brief, word, detail] = match rating {
            Rating::Win { .. } => proved("Win"),
            Rating::Draw => proved("Draw"),
            Rating::Loss { .. } => proved("Loss"),
            Rating::Estimate { chance, .. } => {
                let chance = percent(chance);
                [format!("~{chance}%"), format!("{chance}%"), "estimate".into()]
            }
        };
        let (symbol, short, spoken) = (rating.symbol(), rating.short(), rating.to_string());
        Label { symbol, short, brief, word, detail, spoken }
    }
}

/// The short form and the meaning of each value that more time could sharpen.
const UNFINISHED: [(&str, &str); 5] = [
    ("W", "wins"),
    ("L", "loses"),
    ("D+", "draws or wins"),
    ("D-", "draws or loses"),
    ("?", "nothing proved"),
];

/// The place of `value` in [`UNFINISHED`].
fn unfinished(value: Value, mover: Mark) -> Option<usize> {
    match value {
        Value::Win(winner, _) if value.plies().is_none() => Some(usize::from(winner != mover)),
        Value::Win(..) | Value::Draw => None,
        Value::CannotWin(held) => Some(2 + usize::from(held == mover)),
        Value::Unknown => Some(4),
    }
}

impl Label {
    /// The short form of the solver's `value` of a move of `mover`'s, proved or not.
    pub fn short_of(value: Value, mover: Mark) -> String {
        let open = unfinished(value, mover).map(|at| UNFINISHED[at].0.into());
        open.or(Rating::proved(value, mover).map(Rating::short)).unwrap_or_default()
    }

    /// Explains the unfinished ones among `values`: `W wins, ? nothing proved`.
    pub fn unfinished_legend(values: &[Value], mover: Mark) -> Option<String> {
        let is_shown = |at: &usize| values.iter().any(|&it| unfinished(it, mover) == Some(*at));
        let shown = (0..UNFINISHED.len()).filter(is_shown).map(|at| UNFINISHED[at]);
        let entries: Vec<_> = shown.map(|(short, meaning)| format!("{short} {meaning}")).collect();
        (!entries.is_empty()).then(|| entries.join(", "))
    }
}
