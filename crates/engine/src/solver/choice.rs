//! The move that level `best` plays where it can prove one.

use fastrand::Rng;
use noughts_rules::{Cell, Mark, Position};

use super::analysis::Moves;
use super::budget::{Budget, slices};
use super::inquiry::{Inquiry, Win};
use super::question::Question;
use super::{Solver, Value};
use crate::Limits;

/// The nodes that go on picking among moves that are equally good in theory.
const TASTE_NODES: u64 = 60_000;
/// The most nodes that one question about such a move may take.
const TASTE_SLICE: u64 = 2000;
/// A reply counts as going wrong if it loses within this many moves.
const TRAP_MOVES: usize = 4;

/// What the solver has to say about the move to play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    /// This move keeps the proved result. It is the quickest win or the longest loss, as far as the
    /// limits allowed that to be settled.
    Proved(Cell),
    /// The result is open, or the game is over.
    Open {
        /// The moves that are proved to lose. At least one legal move is not among them.
        losing: Vec<Cell>,
    },
}

impl Solver {
    /// Looks for a perfect move. Among equal moves it draws lots, and in a drawn position only
    /// among those that leave the opponent the most ways to go wrong.
    pub(crate) fn choose(&mut self, position: &Position, limits: &Limits, rng: &mut Rng) -> Choice {
        let Some(mover) = position.to_move() else { return Choice::Open { losing: Vec::new() } };
        let budget = &mut Budget::new(limits);
        let mut moves = Moves::new(Inquiry::new(position.clone()));
        for slice in slices() {
            if moves.root.is_exact() || budget.is_spent() {
                break;
            }
            if moves.root.is_decided() {
                moves.root.measure(&mut self.prover, budget, slice);
                continue;
            }
            moves.root.decide(&mut self.prover, budget, slice);
            let share = slice / moves.replies.len() as u64;
            if !moves.root.is_decided() && share > 0 {
                for reply in &mut moves.replies {
                    reply.try_win(mover.other(), &mut self.prover, budget, share);
                }
            }
        }
        let Some(best) = moves.root.best.filter(|_| moves.root.is_decided()) else {
            return open(&moves, mover);
        };
        budget.cap(TASTE_NODES);
        let mut equals = self.equals(&moves, mover, budget, rng);
        if moves.root.win.is_none() {
            equals = self.most_testing(&moves, &equals, mover, budget);
        }
        let cells = moves.cells.iter().filter(|(_, at)| equals.contains(at));
        Choice::Proved(rng.choice(cells.collect::<Vec<_>>()).map_or(best, |&(cell, _)| cell))
    }

    /// The replies that are proved, cheaply, to be as good as the root's best move.
    fn equals(
        &mut self,
        moves: &Moves,
        mover: Mark,
        budget: &mut Budget,
        rng: &mut Rng,
    ) -> Vec<usize> {
        let (question, wanted) = match moves.root.win {
            None => (Question::ever(mover.other()), false),
            Some(Win { winner, at_most, .. }) if winner == mover => {
                (Question { attacker: mover, moves: at_most - 1 }, true)
            }
            Some(Win { winner, at_most, .. }) if moves.root.is_exact() => {
                (Question { attacker: winner, moves: at_most - 1 }, false)
            }
            Some(_) => return Vec::new(),
        };
        let mut order: Vec<usize> = (0..moves.replies.len()).collect();
        rng.shuffle(&mut order);
        let slice = TASTE_NODES / 2 / order.len() as u64;
        order.retain(|&at| {
            let reply = &moves.replies[at];
            moves.cells.contains(&(moves.root.best.unwrap_or(moves.cells[0].0), at))
                || (!wanted && reply.value().rules_out_win_for(question.attacker))
                || (self.prover.prove(&reply.position, question, budget, slice))
                    .is_some_and(|answer| answer.wins_in.is_some() == wanted)
        });
        order
    }

    /// Those of `equals` after which the most answers lose quickly.
    fn most_testing(
        &mut self,
        moves: &Moves,
        equals: &[usize],
        mover: Mark,
        budget: &mut Budget,
    ) -> Vec<usize> {
        let mut scored = Vec::new();
        for &at in equals {
            let traps = self.traps(&moves.replies[at].position, mover, budget);
            if budget.is_spent() && !scored.is_empty() {
                break;
            }
            scored.push((at, traps));
        }
        let most = scored.iter().map(|&(_, traps)| traps).max();
        scored.into_iter().filter(|&(_, traps)| Some(traps) == most).map(|(at, _)| at).collect()
    }

    /// How many moves in `position` lose to `attacker`. A plain threat has one obvious answer, so
    /// it counts as a single way to go wrong.
    fn traps(&mut self, position: &Position, attacker: Mark, budget: &mut Budget) -> usize {
        if position.legal_moves().any(|cell| position.wins_at(cell, attacker)) {
            return 1;
        }
        let question = Question::within(attacker, TRAP_MOVES);
        let loses = |&cell: &Cell| {
            let mut next = position.clone();
            next.play(cell).is_ok()
                && (self.prover.prove(&next, question, budget, TASTE_SLICE))
                    .is_some_and(|answer| answer.wins_in.is_some())
        };
        position.legal_moves().filter(loses).count()
    }
}

fn open(moves: &Moves, mover: Mark) -> Choice {
    let lost = moves.values().filter_map(|entry| match entry.value {
        Value::Win(winner, distance) if winner != mover => Some((distance.at_most(), entry.cell)),
        _ => None,
    });
    let lost: Vec<(usize, Cell)> = lost.collect();
    match lost.iter().max() {
        Some(&(_, longest)) if lost.len() == moves.cells.len() => Choice::Proved(longest),
        _ => Choice::Open { losing: lost.into_iter().map(|(_, cell)| cell).collect() },
    }
}
