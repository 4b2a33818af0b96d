//! The search's scores, from the view of the side to move.
//!
//! A win's score counts the marks on the board when it ends, not the distance from the root, so it
//! means the same wherever the position is met. Pruning may have skipped a defence, so even a win
//! here is only believed.

pub(super) type Score = i32;

/// Above any score.
pub(super) const INFINITE: Score = 30_000;
/// The most that the network may say.
pub(super) const MAX_ESTIMATE: Score = 4_000;
/// The score that multiplies the odds of winning by e.
pub(super) const PER_LOGIT: f32 = 200.0;

/// A win that ends with `ply` marks on the board.
#[inline(always)]
pub(super) fn win_at(ply: usize) -> Score {
    INFINITE - ply as Score
}

#[inline(always)]
pub(super) fn is_win(score: Score) -> bool {
    score > MAX_ESTIMATE
}

#[inline(always)]
pub(super) fn is_loss(score: Score) -> bool {
    is_win(-score)
}

#[inline(always)]
pub(super) fn is_decisive(score: Score) -> bool {
    is_win(score.abs())
}

/// The expected result, from 0 for a loss to 1 for a win.
pub(super) fn chance(score: Score) -> f32 {
    1.0 / (1.0 + (-score as f32 / PER_LOGIT).exp())
}
