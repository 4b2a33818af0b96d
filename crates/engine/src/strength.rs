//! How well level `auto` plays, and how results move that.

use std::fmt;

/// The first result moves a strength this far, and later ones less and less, down to the least.
const FIRST_STEP: f32 = 14.0;
const LEAST_STEP: f32 = 4.0;
/// After this many games a step is half the first.
const HALVING_GAMES: f32 = 6.0;

/// What a player is called who holds their own from each strength up.
const RANKS: [(f32, &str); 6] = [
    (0.0, "Starter"),
    (25.0, "Learner"),
    (45.0, "Player"),
    (60.0, "Challenger"),
    (75.0, "Expert"),
    (90.0, "Master"),
];

/// From 0, which is worse than `random`, to 100. It is shown as `40 of 100 (Learner)`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Strength(f32);

impl Default for Strength {
    /// Where a new player starts.
    fn default() -> Strength {
        Strength(40.0)
    }
}

impl Strength {
    /// The top.
    pub const MAX: f32 = 100.0;

    /// The nearest strength to `value`, or the starting one if it is no number.
    pub fn new(value: f32) -> Strength {
        if value.is_nan() { Strength::default() } else { Strength(value.clamp(0.0, Self::MAX)) }
    }

    /// From 0 to [`Strength::MAX`].
    pub fn value(self) -> f32 {
        self.0
    }

    /// What a player who has climbed this far is called.
    pub fn rank(self) -> &'static str {
        RANKS.iter().rfind(|rank| rank.0 <= self.0.round()).map_or(RANKS[0].1, |rank| rank.1)
    }

    /// The strength after a player with `games` behind them scores 0, a half or 1. A win and a loss
    /// move it equally far, so it can rest only where they score half.
    pub(crate) fn after(self, score: f32, games: u32) -> Strength {
        let step = (FIRST_STEP / (1.0 + games as f32 / HALVING_GAMES)).max(LEAST_STEP);
        Strength::new(self.0 + step * (2.0 * score - 1.0))
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} of {} ({})", self.0.round(), Self::MAX, self.rank()))
    }
}
