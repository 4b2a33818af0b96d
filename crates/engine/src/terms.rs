//! A game in the engine's own terms. Nothing else here reads a rule or an opening.

use noughts_rules::{Mark, Opening, Position, RuleKind, Shape, Variant};

/// All that the levels, the search, the solver and the coach need to know of a variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Terms {
    pub(crate) shape: Shape,
    /// For each side, whether a run longer than k wins. If not, its own mark on either flank of a
    /// line spoils the line.
    pub(crate) overlines_win: [bool; 2],
    pub(crate) blocking: Blocking,
    /// Whether an extra mark can never harm its owner, on which most cut-offs rest.
    pub(crate) is_monotone: bool,
    /// Whether X could steal any winning strategy of O's from the empty board.
    pub(crate) can_steal: bool,
}

/// How a threat can be stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Blocking {
    /// On the cell that would win, and nowhere else.
    Plain,
    /// There, if the cell is not forbidden. Renju's fouls bind X in every other move too.
    Fouls,
    /// There, or by holding both flanks of the line.
    Flanks,
}

impl Terms {
    pub(crate) fn of(position: &Position) -> Terms {
        let Variant { shape, rule, opening, .. } = position.variant();
        let (overlines_win, blocking, is_monotone) = match rule.kind() {
            RuleKind::Freestyle => ([true, true], Blocking::Plain, true),
            RuleKind::Exact => ([false, false], Blocking::Plain, false),
            RuleKind::Renju => ([false, true], Blocking::Fouls, false),
            RuleKind::Caro => ([false, false], Blocking::Flanks, false),
        };
        let can_steal = match opening {
            Opening::Free => is_monotone,
            Opening::Swap2 => false,
        };
        Terms { shape, overlines_win, blocking, is_monotone, can_steal }
    }

    /// Whether some cells can be forbidden to `mark`.
    #[inline(always)]
    pub(crate) fn has_fouls(self, mark: Mark) -> bool {
        self.blocking == Blocking::Fouls && mark == Mark::X
    }

    /// Whether an unbroken run of `length` marks wins for `mark`, with `flanks` just past its ends.
    pub(crate) fn wins(self, mark: Mark, length: usize, flanks: [Option<Mark>; 2]) -> bool {
        let k = self.shape.k();
        (length == k || (length > k && self.overlines_win[mark.index()]))
            && !(self.blocking == Blocking::Flanks && flanks == [Some(mark.other()); 2])
    }
}
