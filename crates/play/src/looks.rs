use noughts_rules::Shape;
use serde::{Deserialize, Serialize};

/// How a player likes a large board drawn. No name, rule or record depends on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Looks {
    /// Black stones for X and white for O, on the crossings.
    pub stones: bool,
    /// Each move's number on its mark.
    pub numbers: bool,
    /// Row 1 at the bottom.
    pub upward: bool,
}

impl Looks {
    /// What to call each, in the order of the fields.
    pub const LABELS: [&str; 3] = ["Stones", "Move numbers", "Row 1 at the bottom"];

    /// Those that apply to `shape`. A board whose cells have numbers is always plain.
    #[must_use]
    pub fn on(self, shape: Shape) -> Looks {
        if shape.is_numbered() { Looks::default() } else { self }
    }

    /// `rows` from the top of the screen down, given from row 1 on.
    pub fn arranged<T>(self, rows: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut rows = Vec::from_iter(rows);
        if self.upward {
            rows.reverse();
        }
        rows
    }
}
