//! What is known of each position of a game.

use noughts_rules::{Cell, Game, Mark, Outcome, Position};

use crate::Candidate;
use crate::coach::glance;
use crate::solver::{Distance, Value};

/// A side whose estimated score is below this is in deep trouble.
pub(super) const TROUBLE: f32 = 0.25;
/// From this estimated score up, a side stands level or better.
const LEVEL: f32 = 0.45;

/// The move `at` leads from the moment `at` to the next.
#[derive(Debug)]
pub(super) struct Timeline {
    pub(super) moves: Vec<Cell>,
    pub(super) moments: Vec<Moment>,
}

#[derive(Debug)]
pub(super) struct Moment {
    pub(super) position: Position,
    pub(super) value: Value,
    /// Moves that keep the value, or where it is not proved, that could not be refuted.
    pub(super) good_moves: Vec<Cell>,
    /// The search's favourite, if it was asked.
    pub(super) favourite: Option<Candidate>,
    /// Best play from here in a won position, if it was needed.
    pub(super) line: Vec<Cell>,
}

impl Moment {
    fn new(position: &Position) -> Moment {
        let (position, value) = (position.clone(), glance::value(position));
        Moment { position, value, good_moves: Vec::new(), favourite: None, line: Vec::new() }
    }

    pub(super) fn mover(&self) -> Mark {
        Mark::after(self.position.ply())
    }

    pub(super) fn is_open(&self) -> bool {
        self.value.outcome().is_none()
    }

    pub(super) fn is_won_by(&self, mark: Mark) -> bool {
        self.value.outcome() == Some(Outcome::Win(mark))
    }

    /// The score that `mark` can expect, by proof or else by estimate.
    pub(super) fn chance(&self, mark: Mark) -> Option<f32> {
        match self.value.outcome() {
            Some(Outcome::Draw) => Some(0.5),
            Some(Outcome::Win(winner)) => Some(f32::from(winner == mark)),
            None => {
                let chance = self.favourite?.chance.clamp(0.01, 0.99);
                Some(if mark == self.mover() { chance } else { 1.0 - chance })
            }
        }
    }

    /// Adds a proved fact, keeping the sharper where it overlaps with what is known.
    fn learn(&mut self, fact: Value) {
        let sharpness =
            |d: Distance| (matches!(d, Distance::Exactly(_)), std::cmp::Reverse(d.at_most()));
        self.value = match (self.value, fact) {
            (Value::Win(_, known), Value::Win(_, new)) if sharpness(new) > sharpness(known) => fact,
            (Value::CannotWin(one), Value::CannotWin(other)) if one != other => Value::Draw,
            (Value::Unknown, _) | (Value::CannotWin(_), Value::Win(..) | Value::Draw) => fact,
            (known, _) => known,
        };
    }
}

impl Timeline {
    pub(super) fn new(game: &Game, setup: usize) -> Timeline {
        let (first, last) = (setup.min(game.ply()), game.ply());
        let mut replay = game.clone();
        let moments = (first..=last).map(|ply| {
            replay.go_to(ply);
            Moment::new(replay.position())
        });
        let mut timeline =
            Timeline { moments: moments.collect(), moves: game.moves()[first..].to_vec() };
        timeline.learn(0, Value::Unknown);
        timeline
    }

    /// Adds a proved fact about the moment `at`, and all that follows from it for the others.
    pub(super) fn learn(&mut self, at: usize, fact: Value) {
        self.moments[at].learn(fact);
        // The mover could play what was played, so it stood at least as well before the move.
        for at in (0..self.moves.len()).rev() {
            let (mover, later) = (self.moments[at].mover(), self.moments[at + 1].value);
            self.moments[at].learn(match later {
                Value::Win(winner, soon) if winner == mover => {
                    Value::Win(winner, Distance::AtMost(soon.at_most() + 1))
                }
                _ if later.rules_out_win_for(mover.other()) => Value::CannotWin(mover.other()),
                _ => Value::Unknown,
            });
        }
        // No move makes a position better for the mover than its value.
        for at in 0..self.moves.len() {
            let (mover, earlier) = (self.moments[at].mover(), self.moments[at].value);
            self.moments[at + 1].learn(match earlier {
                Value::Win(winner, soon) if winner != mover => {
                    Value::Win(winner, Distance::AtMost(soon.at_most().saturating_sub(1)))
                }
                _ if earlier.rules_out_win_for(mover) => Value::CannotWin(mover),
                _ => Value::Unknown,
            });
        }
    }

    /// Whether the move `at` left a won position for one not known to be won, or entered a lost
    /// position from one not known to be lost.
    pub(super) fn turns(&self, at: usize) -> bool {
        let (before, after) = (&self.moments[at], &self.moments[at + 1]);
        let (own, other) = (before.mover(), before.mover().other());
        (before.is_won_by(own) && !after.is_won_by(own))
            || (after.is_won_by(other) && !before.is_won_by(other))
    }

    /// Whether the move `at`, in a won position, brought the win nearer by exactly a move as far as
    /// is known: the winner did not dawdle, and the loser did not give way.
    pub(super) fn is_in_step(&self, at: usize) -> bool {
        match (self.moments[at].value, self.moments[at + 1].value) {
            (Value::Win(winner, before), Value::Win(still, after)) => {
                winner == still && after.at_most() + 1 == before.at_most()
            }
            _ => false,
        }
    }

    pub(super) fn decisive(&self) -> Option<usize> {
        (0..self.moves.len()).rfind(|&at| self.turns(at))
    }

    /// For a move that turns, the moment with the win that it allowed, or else that it missed.
    pub(super) fn won_side_of(&self, at: usize) -> usize {
        at + usize::from(self.moments[at + 1].is_won_by(self.moments[at].mover().other()))
    }

    /// The move to try again: the decisive one, unless its maker seems to have been lost already.
    /// Then it is the costliest of its moves since it last stood level.
    pub(super) fn retry(&self) -> Option<usize> {
        let decisive = self.decisive()?;
        let mover = self.moments[decisive].mover();
        let chance = |at: usize| self.moments[at].chance(mover);
        if chance(decisive).is_none_or(|chance| chance >= TROUBLE) {
            return Some(decisive);
        }
        let mut costliest = (0.0, decisive);
        for at in (0..decisive).rev().skip(1).step_by(2) {
            let Some((before, after_reply)) = chance(at).zip(chance(at + 2)) else { continue };
            if before >= TROUBLE && before - after_reply > costliest.0 {
                costliest = (before - after_reply, at);
            }
            if before >= LEVEL {
                break;
            }
        }
        Some(costliest.1)
    }
}
