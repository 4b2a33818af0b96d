//! The move that level `best` plays where it can prove one.

use fastrand::Rng;
use noughts_rules::{Cell, Mark, Position};

use super::analysis::Moves;
use super::bounds::{Bounds, Win};
use super::budget::{Budget, slices};
use super::question::Question;
use super::{Solver, Value};
use crate::Limits;
use crate::random::{pick, shuffle};

/// The nodes that go on picking among moves that are equally good in theory.
const TASTE_NODES: u64 = 60_000;
/// The most nodes that one question about such a move may take.
const TASTE_SLICE: u64 = 2000;
/// In a drawn position, a reply counts as going wrong if it loses within this many moves.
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
    /// Looks for a perfect move. Among equal moves it draws lots: unless it is winning, only among
    /// those that leave the opponent the most ways to go wrong.
    pub(crate) fn choose(&mut self, position: &Position, limits: &Limits, rng: &mut Rng) -> Choice {
        let Some(mover) = position.to_move() else { return Choice::Open { losing: Vec::new() } };
        let budget = &mut Budget::new(limits);
        let mut moves = Moves::new(Bounds::new(position.clone()));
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
        let equals = self.equals(&moves, best, mover, budget, rng);
        let picks = match moves.root.win {
            Some(win) if win.winner == mover => equals,
            // The winner goes wrong by missing the quickest win.
            Some(Win { winner, at_most, .. }) => {
                let question = Question { attacker: winner, moves: at_most - 1 };
                self.most_testing(&moves, &equals, question, budget)
            }
            None => self.most_testing(&moves, &equals, Question::within(mover, TRAP_MOVES), budget),
        };
        let cells = moves.cells.iter().filter(|(_, at)| picks.contains(at));
        Choice::Proved(pick(rng, cells).map_or(best, |&(cell, _)| cell))
    }

    /// The replies that are proved, cheaply, to be as good as `best`, with its own first.
    fn equals(
        &mut self,
        moves: &Moves,
        best: Cell,
        mover: Mark,
        budget: &mut Budget,
        rng: &mut Rng,
    ) -> Vec<usize> {
        let question = match moves.root.win {
            None => Question::ever(mover.other()),
            Some(win) if win.winner == mover || moves.root.is_exact() => {
                Question { attacker: win.winner, moves: win.at_most - 1 }
            }
            Some(_) => return Vec::new(),
        };
        let own = moves.cells.iter().find(|entry| entry.0 == best).map(|entry| entry.1);
        let mut others: Vec<usize> =
            (0..moves.replies.len()).filter(|&at| Some(at) != own).collect();
        shuffle(rng, &mut others);
        let slice = TASTE_NODES / 2 / moves.replies.len() as u64;
        others.retain(|&at| {
            let reply = &moves.replies[at];
            (moves.root.win.is_none() && reply.value().rules_out_win_for(question.attacker))
                || self.favoured(&reply.position, question, budget, slice) == Some(mover)
        });
        own.into_iter().chain(others).collect()
    }

    /// The side that the answer to `question` favours, if it comes within `slice`.
    fn favoured(
        &mut self,
        position: &Position,
        question: Question,
        budget: &mut Budget,
        slice: u64,
    ) -> Option<Mark> {
        let (proof, _) = self.prover.prove(position, question, budget, slice)?;
        Some(if proof.wins_in.is_some() { question.attacker } else { question.attacker.other() })
    }

    /// Those of `equals` after which the most answers turn `question` the mover's way.
    fn most_testing(
        &mut self,
        moves: &Moves,
        equals: &[usize],
        question: Question,
        budget: &mut Budget,
    ) -> Vec<usize> {
        if equals.len() < 2 {
            return equals.to_vec();
        }
        let mut scored = Vec::new();
        for &at in equals {
            let traps = self.traps(&moves.replies[at].position, question, budget);
            if budget.is_spent() && !scored.is_empty() {
                break;
            }
            scored.push((at, traps));
        }
        let most = scored.iter().map(|&(_, traps)| traps).max();
        scored.into_iter().filter(|&(_, traps)| Some(traps) == most).map(|(at, _)| at).collect()
    }

    /// How many moves in `position` turn `question` against their maker. A mere threat has one
    /// obvious answer, so it counts as a single way to go wrong.
    fn traps(&mut self, position: &Position, question: Question, budget: &mut Budget) -> usize {
        let Some(setter) = position.to_move().map(Mark::other) else { return 0 };
        let threatens = || position.legal_moves().any(|cell| position.wins_at(cell, setter));
        if question.attacker == setter && threatens() {
            return 1;
        }
        let goes_wrong = |&cell: &Cell| {
            let mut next = position.clone();
            next.play(cell).is_ok()
                && self.favoured(&next, question, budget, TASTE_SLICE) == Some(setter)
        };
        position.legal_moves().filter(goes_wrong).count()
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
