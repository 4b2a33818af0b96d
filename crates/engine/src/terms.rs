//! A game in the engine's own terms. Nothing else here reads a rule or an opening.

use noughts_rules::{Opening, Position, RuleKind, Shape, Variant};

/// All that the levels, the search, the solver and the coach need to know of a variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Terms {
    pub(crate) shape: Shape,
    /// Whether a run longer than k wins. If not, a mark on either flank of a line spoils it for its
    /// owner.
    pub(crate) overlines_win: bool,
    /// Whether an extra mark can never harm its owner, on which most cut-offs rest.
    pub(crate) is_monotone: bool,
    /// Whether X could steal any winning strategy of O's from the empty board.
    pub(crate) can_steal: bool,
}

impl Terms {
    pub(crate) fn of(position: &Position) -> Terms {
        let Variant { shape, rule, opening, .. } = position.variant();
        let (overlines_win, is_monotone, can_steal) = match (rule.kind(), opening) {
            (RuleKind::Freestyle, Opening::Free) => (true, true, true),
            (RuleKind::Exact, Opening::Free) => (false, false, false),
        };
        Terms { shape, overlines_win, is_monotone, can_steal }
    }

    /// Whether an unbroken run of `length` marks wins.
    pub(crate) fn wins(self, length: usize) -> bool {
        length == self.shape.k() || (self.overlines_win && length > self.shape.k())
    }
}
