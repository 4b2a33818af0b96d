use std::time::Duration;

use crate::TimeControl;

/// The clocks of a game, as they stood when it was recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clocks {
    /// What the game is played with.
    pub control: TimeControl,
    /// The time left to X, and to O.
    pub left: [Duration; 2],
}

/// Clocks that have not run yet.
impl From<TimeControl> for Clocks {
    fn from(control: TimeControl) -> Clocks {
        Clocks { control, left: [control.base(); 2] }
    }
}
