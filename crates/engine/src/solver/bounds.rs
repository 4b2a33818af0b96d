//! What is known of one position, and the next question to ask about it.

use noughts_rules::{Cell, Mark, Position, Status};

use super::budget::Budget;
use super::prover::Prover;
use super::question::Question;
use super::{Distance, Value};
use crate::terms::Terms;

/// A proved win, with bounds on the number of moves that the winner needs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Win {
    pub(super) winner: Mark,
    pub(super) at_least: u16,
    pub(super) at_most: u16,
}

#[derive(Clone, Debug)]
pub(super) struct Bounds {
    pub(super) position: Position,
    cannot_win: [bool; 2],
    pub(super) win: Option<Win>,
    /// A move that keeps what has been proved for the side to move; in a loss, a stubborn one.
    pub(super) best: Option<Cell>,
}

impl Bounds {
    pub(super) fn new(position: Position) -> Bounds {
        let mut bounds = Bounds { position, cannot_win: [false; 2], win: None, best: None };
        match bounds.position.status() {
            Status::Won(winner) => bounds.win = Some(Win { winner, at_least: 0, at_most: 0 }),
            Status::Draw => bounds.cannot_win = [true; 2],
            // Strategy stealing: if O had a winning strategy, X could move anywhere and then follow
            // it, since under freestyle an extra mark never harms its owner.
            Status::Playing => bounds.cannot_win[Mark::O.index()] = bounds.is_free_start(),
        }
        bounds
    }

    pub(super) fn is_free_start(&self) -> bool {
        // A set-up can give O the first move, and then it is O who could steal.
        self.position.ply() == 0
            && self.position.mover() == Mark::X
            && Terms::of(&self.position).can_steal
    }

    /// The bounds on the position after `cell`, with what carries over to it from this one.
    pub(super) fn after(&self, cell: Cell) -> Option<Bounds> {
        let mut position = self.position.clone();
        position.play(cell).ok()?;
        let mut next = Bounds::new(position);
        next.inherit(self);
        Some(next)
    }

    /// Takes over what holds for every move of `parent`.
    pub(super) fn inherit(&mut self, parent: &Bounds) {
        let Some(mover) = parent.position.to_move() else { return };
        if parent.value().rules_out_win_for(mover) {
            self.cannot_win[mover.index()] = true;
        }
        // If X cannot win by starting, nor can O, least of all against an extra mark.
        if parent.is_free_start() && parent.value() == Value::Draw {
            self.cannot_win = [true; 2];
        }
        if self.position.status().is_over() {
            return;
        }
        match (parent.win, &mut self.win) {
            (Some(lost), None) if lost.winner != mover => {
                self.win = Some(Win { at_least: 1, ..lost });
            }
            (Some(won), Some(own)) if won.winner == mover && own.winner == mover => {
                own.at_least = own.at_least.max(won.at_least - 1);
            }
            _ => {}
        }
    }

    /// The bounds on the position after [`Bounds::best`], whose value is the same.
    pub(super) fn after_best(&self) -> Option<Bounds> {
        let mut next = self.after(self.best?)?;
        if !next.position.status().is_over() {
            next.cannot_win = self.cannot_win;
            next.win = self.win.map(|win| {
                let used = u16::from(self.position.to_move() == Some(win.winner));
                let at_least = if self.is_exact() { win.at_least - used } else { 1 };
                Win { winner: win.winner, at_least, at_most: win.at_most - used }
            });
        }
        Some(next)
    }

    pub(super) fn value(&self) -> Value {
        match (self.win, self.cannot_win) {
            (Some(win), _) => {
                let moves_first = self.position.to_move() == Some(win.winner);
                let plies = 2 * usize::from(win.at_most) - usize::from(moves_first);
                let distance = if self.is_exact() { Distance::Exactly } else { Distance::AtMost };
                Value::Win(win.winner, distance(plies))
            }
            (None, [true, true]) => Value::Draw,
            (None, [true, false]) => Value::CannotWin(Mark::X),
            (None, [false, true]) => Value::CannotWin(Mark::O),
            (None, [false, false]) => Value::Unknown,
        }
    }

    /// Whether the result is known.
    pub(super) fn is_decided(&self) -> bool {
        self.win.is_some() || self.cannot_win == [true; 2]
    }

    /// Whether the result is known, and the distance too if there is one.
    pub(super) fn is_exact(&self) -> bool {
        self.win.map_or(self.is_decided(), |win| win.at_least >= win.at_most)
    }

    /// Gives a slice to each side whose win is still in question.
    pub(super) fn decide(&mut self, prover: &mut Prover, budget: &mut Budget, slice: u64) {
        let Some(mover) = self.position.to_move() else { return };
        // The side to move is the likelier winner.
        self.try_win(mover, prover, budget, slice);
        self.try_win(mover.other(), prover, budget, slice.div_ceil(2));
    }

    /// Gives a slice to the question whether `attacker` wins, if it is open.
    pub(super) fn try_win(
        &mut self,
        attacker: Mark,
        prover: &mut Prover,
        budget: &mut Budget,
        slice: u64,
    ) {
        if self.win.is_none() && !self.cannot_win[attacker.index()] {
            self.ask(Question::ever(attacker), prover, budget, slice);
        }
    }

    /// Spends about a slice on closing the bounds on a win's distance, from both ends.
    pub(super) fn measure(&mut self, prover: &mut Prover, budget: &mut Budget, slice: u64) {
        for from_below in [true, false] {
            let end = budget.nodes.saturating_add(slice.div_ceil(2));
            while let Some(win) = self.win.filter(|_| !self.is_exact() && budget.nodes < end) {
                let moves = if from_below { win.at_least } else { win.at_most - 1 };
                let question = Question { attacker: win.winner, moves };
                if !self.ask(question, prover, budget, end - budget.nodes) {
                    break;
                }
            }
        }
    }

    /// Spends a slice on finding [`Bounds::best`] where the value was inherited without it.
    pub(super) fn find_best(&mut self, prover: &mut Prover, budget: &mut Budget, slice: u64) {
        let Some(mover) = self.position.to_move().filter(|_| self.best.is_none()) else { return };
        let Some(win) = self.win else {
            self.ask(Question::ever(mover.other()), prover, budget, slice);
            return;
        };
        let within = |moves| Question { attacker: win.winner, moves };
        if win.winner != mover && self.is_exact() {
            self.ask(within(win.at_most - 1), prover, budget, slice);
            return;
        }
        // The proof that is in the table had a limit on moves or had none.
        for question in [Question::ever(win.winner), within(win.at_most)] {
            if self.best.is_none() {
                self.ask(question, prover, budget, slice);
            }
        }
    }

    /// Records the answer to `question`, and returns whether there was one.
    fn ask(
        &mut self,
        question: Question,
        prover: &mut Prover,
        budget: &mut Budget,
        slice: u64,
    ) -> bool {
        let Some((proof, _)) = prover.prove(&self.position, question, budget, slice) else {
            return false;
        };
        let attacker = question.attacker;
        let attacks = self.position.to_move() == Some(attacker);
        match (proof.wins_in, &mut self.win) {
            (Some(at_most), None) => {
                self.win = Some(Win { winner: attacker, at_least: 1, at_most });
                self.best = proof.cell;
            }
            (Some(moves), Some(win)) if moves <= win.at_most => {
                win.at_most = moves;
                // A defence that is known to last `at_least` moves beats a suggestion.
                if attacks || win.at_least == 1 || self.best.is_none() {
                    self.best = proof.cell;
                }
            }
            (Some(_), Some(_)) => {}
            (None, Some(win)) => {
                win.at_least = win.at_least.max(question.moves + 1);
                if !attacks {
                    self.best = proof.cell;
                }
            }
            (None, None) => {
                self.cannot_win[attacker.index()] = true;
                // In a drawn game every first move draws: see `inherit`.
                if !attacks || self.is_free_start() {
                    self.best = proof.cell;
                }
            }
        }
        true
    }
}
