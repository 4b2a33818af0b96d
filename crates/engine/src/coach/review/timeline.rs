//! What is known of each position of a game.

use noughts_rules::record::Ending;
use noughts_rules::{Cell, Game, Mark, Outcome, Position};

use crate::Candidate;
use crate::coach::{after, glance};
use crate::solver::{Distance, Value};

/// The most that the search's own choice can cost its maker, by estimate.
pub(super) const FAVOURITES_FALL: f32 = 0.1;

/// The move `at` leads from the moment `at` to the next.
#[derive(Debug)]
pub(super) struct Timeline {
    /// How many moves of the game come before these.
    pub(super) first: usize,
    pub(super) moves: Vec<Cell>,
    pub(super) moments: Vec<Moment>,
    /// How the game ended after its last move, if the board does not show it.
    pub(super) ending: Option<Ending>,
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
    /// The score that X can expect, by proof, or else by an estimate that agrees with what followed.
    standing: Option<f32>,
}

impl Moment {
    fn new(position: &Position) -> Moment {
        let (position, (value, best)) = (position.clone(), glance::solve(position));
        let good_moves = Vec::from_iter(best);
        Moment { position, value, good_moves, favourite: None, line: Vec::new(), standing: None }
    }

    pub(super) fn mover(&self) -> Mark {
        self.position.mover()
    }

    pub(super) fn is_open(&self) -> bool {
        self.value.outcome().is_none()
    }

    pub(super) fn is_won_by(&self, mark: Mark) -> bool {
        self.value.outcome() == Some(Outcome::Win(mark))
    }

    /// The score that `mark` can expect, by proof or else by estimate.
    pub(super) fn chance(&self, mark: Mark) -> Option<f32> {
        self.standing.map(|standing| seen_by(mark, standing))
    }

    /// Whether the board itself shows that `cell` loses.
    pub(super) fn plainly_loses(&self, cell: Cell) -> bool {
        let lost = Some(Outcome::Win(self.mover().other()));
        after(&self.position, cell).is_none_or(|next| glance::value(&next).outcome() == lost)
    }

    /// Works out the standing. `played` is the move made here, and the mover's chance after it.
    fn weigh(&mut self, played: Option<(Cell, f32)>) {
        let mover = self.mover();
        let estimate = self.favourite.map(|favourite| match played {
            // The later search has seen further along this very move.
            Some((cell, then)) if cell == favourite.cell => {
                favourite.chance.clamp(then, then + FAVOURITES_FALL)
            }
            // The mover could play what was played, so it stood at least as well before.
            Some((_, then)) => favourite.chance.max(then),
            None => favourite.chance,
        });
        let chance = match self.value {
            Value::Draw => Some(0.5),
            Value::Win(winner, _) => Some(f32::from(winner == mover)),
            Value::CannotWin(held) if held == mover => estimate.map(|it| it.clamp(0.01, 0.5)),
            Value::CannotWin(_) => estimate.map(|it| it.clamp(0.5, 0.99)),
            Value::Unknown => estimate.map(|it| it.clamp(0.01, 0.99)),
        };
        self.standing = chance.map(|chance| seen_by(mover, chance));
    }

    /// Adds a proved fact, keeping the sharper where it overlaps with what is known.
    fn learn(&mut self, fact: Value) {
        let sharpness =
            |d: Distance| (matches!(d, Distance::Exactly(_)), std::cmp::Reverse(d.at_most()));
        let was_open = self.is_open();
        self.value = match (self.value, fact) {
            (Value::Win(_, known), Value::Win(_, new)) if sharpness(new) > sharpness(known) => fact,
            (Value::CannotWin(one), Value::CannotWin(other)) if one != other => Value::Draw,
            (Value::Unknown, _) | (Value::CannotWin(_), Value::Win(..) | Value::Draw) => fact,
            (known, _) => known,
        };
        // A move that could not be refuted is not thereby proved to keep a result.
        if was_open && !self.is_open() {
            self.good_moves.clear();
        }
    }
}

/// Turns X's score into `mark`'s, or back.
fn seen_by(mark: Mark, score: f32) -> f32 {
    if mark == Mark::X { score } else { 1.0 - score }
}

impl Timeline {
    pub(super) fn new(game: &Game, setup: usize, ending: Option<Ending>) -> Timeline {
        let (first, last) = (setup.min(game.ply()), game.ply());
        let mut replay = game.clone();
        let moments = (first..=last).map(|ply| {
            replay.go_to(ply);
            Moment::new(replay.position())
        });
        let is_at_end = last == game.main_line().len() && !game.position().status().is_over();
        let (moves, ending) = (game.moves()[first..].to_vec(), ending.filter(|_| is_at_end));
        let mut timeline = Timeline { first, moments: moments.collect(), moves, ending };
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
        self.weigh();
    }

    /// Adds what is proved of the move `cell` at the moment `at`, whose distance counts that move.
    pub(super) fn learn_move(&mut self, at: usize, cell: Cell, value: Value) {
        if self.moves.get(at) == Some(&cell) {
            self.learn(
                at + 1,
                match value {
                    Value::Win(winner, soon) => {
                        Value::Win(winner, Distance::AtMost(soon.at_most() - 1))
                    }
                    other => other,
                },
            );
        }
        let moment = &mut self.moments[at];
        let keeps = !moment.is_open() && value.outcome() == moment.value.outcome();
        if keeps && let Err(place) = moment.good_moves.binary_search(&cell) {
            moment.good_moves.insert(place, cell);
        }
    }

    /// Adds the search's opinion of the moment `at`.
    pub(super) fn guess(&mut self, at: usize, favourite: Option<Candidate>) {
        self.moments[at].favourite = favourite;
        self.weigh();
    }

    /// Works back from the end, so that a move can only cost its maker, and each fall in the graph
    /// belongs to one move.
    fn weigh(&mut self) {
        for at in (0..self.moments.len()).rev() {
            let then = self.moments.get(at + 1).and_then(|next| next.chance(next.mover().other()));
            self.moments[at].weigh(self.moves.get(at).copied().zip(then));
        }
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

    /// For a move that turns, the moment with the win that it allowed, or else that it missed.
    pub(super) fn won_side_of(&self, at: usize) -> usize {
        at + usize::from(self.moments[at + 1].is_won_by(self.moments[at].mover().other()))
    }

    /// The position after the last move.
    pub(super) fn end(&self) -> &Moment {
        &self.moments[self.moves.len()]
    }
}
