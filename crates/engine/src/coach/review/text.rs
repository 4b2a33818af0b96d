//! What every view of a review says, and where it points.

use noughts_rules::{Game, Mark, Outcome};

use super::{Review, ReviewedMove};
use crate::coach::continued;
use crate::coach::phrases::percent;

#[doc(hidden)]
impl Review {
    /// What is said in place of a review of no moves.
    pub const NO_MOVES: &str = "There are no moves to review yet.";

    /// `Reviewing: 40%`.
    pub fn status(&self) -> String {
        format!("Reviewing: {:.0}%", 100.0 * self.progress)
    }

    /// The moves that a list and a graph mark.
    pub fn mistakes(&self) -> impl Iterator<Item = &ReviewedMove> {
        self.moves.iter().filter(|played| played.is_mistake())
    }

    /// The ply to open on, which shows what the story tells of first.
    pub fn focus(&self) -> Option<usize> {
        Some(self.retry? + 1)
    }

    /// The words of a link to [`Review::focus`].
    pub fn focus_label(&self) -> Option<String> {
        Some(format!("Go to the mistake, move {}", self.focus()?))
    }

    /// How many moves to keep for a player who looks at the board after `ply` and tries again.
    pub fn retry_from(&self, ply: usize) -> usize {
        let setup = self.moves.first().map_or(0, |first| first.number - 1);
        self.retry.filter(|_| self.focus() == Some(ply)).unwrap_or(ply.saturating_sub(1).max(setup))
    }
}

/// The words of the button that resumes a game with `mover` to move. `own` is the side that the
/// player had, if only one; the button says so unless they keep it.
pub fn retry_label(mover: Mark, own: Option<Mark>) -> String {
    match own {
        Some(own) if own == mover => "Try again from here".into(),
        Some(_) => format!("Swap sides and try as {mover}"),
        None => format!("Try again as {mover}"),
    }
}

#[doc(hidden)]
impl ReviewedMove {
    /// Whether it is marked with [`Judgement::symbol`](super::Judgement::symbol).
    pub fn is_mistake(&self) -> bool {
        self.judgement.is_mistake()
    }

    /// The cell with its mark, if it has one: `h8??`.
    pub fn notation(&self) -> String {
        self.shape.cell_name(self.cell) + self.judgement.symbol()
    }

    /// `2. O h8: loses`.
    pub fn heading(&self) -> String {
        let cell = self.shape.cell_name(self.cell);
        format!("{}. {} {cell}: {}", self.number, self.mark, self.judgement.label())
    }

    /// What to say under the heading.
    pub fn remark(&self) -> String {
        format!("{}{}", self.preface, self.comment)
    }

    /// How the game stands after it: `X wins`, `draw`, or the estimate `X ~62%`.
    pub fn outlook(&self) -> String {
        match self.after {
            Some(Outcome::Win(winner)) => format!("{winner} wins"),
            Some(Outcome::Draw) => "draw".into(),
            None => format!("X ~{}%", percent(self.standing)),
        }
    }

    /// The reviewed `game` with [`ReviewedMove::line`] played in it, and the cursor where that
    /// starts.
    pub fn shown_win(&self, game: &Game) -> Option<Game> {
        let was_allowed = self.after == Some(Outcome::Win(self.mark.other()));
        let (ply, mut start) = (self.number - usize::from(!was_allowed), game.clone());
        start.go_to(ply);
        let mut shown = continued(&start, &self.line);
        shown.go_to(ply);
        (!self.line.is_empty()).then_some(shown)
    }
}
