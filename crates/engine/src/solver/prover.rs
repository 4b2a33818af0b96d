//! Answers one question about one position.

use std::collections::HashMap;

use noughts_rules::{Cell, Position, Status};

use super::budget::Budget;
use super::question::{Answer, Question, UNLIMITED};

#[derive(Debug, Default)]
pub(super) struct Prover {
    known: HashMap<(Position, usize, u16), Answer>,
}

impl Prover {
    /// Spends at most `slice` nodes of `budget` on `question`.
    pub(super) fn prove(
        &mut self,
        position: &Position,
        question: Question,
        budget: &mut Budget,
        slice: u64,
    ) -> Option<Answer> {
        if self.known.len() >> 8 > budget.memory_mb * budget.threads.min(1) {
            self.known.clear();
        }
        let end = budget.nodes.saturating_add(slice);
        self.search(position, question, budget, end)
    }

    fn search(
        &mut self,
        position: &Position,
        question: Question,
        budget: &mut Budget,
        end: u64,
    ) -> Option<Answer> {
        let Question { attacker, moves } = question;
        let Some(mover) = position.to_move() else {
            let won = position.status() == Status::Won(attacker);
            return Some(Answer { wins_in: won.then_some(0), cell: None });
        };
        if moves == 0 {
            return Some(Answer { wins_in: None, cell: position.legal_moves().next() });
        }
        let key = (position.clone(), attacker.index(), moves);
        if let Some(&answer) = self.known.get(&key) {
            return Some(answer);
        }
        if budget.nodes >= end || budget.is_spent() {
            return None;
        }
        budget.nodes += 1;
        let wins = |mark| position.legal_moves().find(|&cell| position.wins_at(cell, mark));
        let forced = wins(mover).or_else(|| wins(mover.other()));
        let cells: Vec<Cell> =
            forced.map_or_else(|| position.legal_moves().collect(), |cell| vec![cell]);
        let used = u16::from(mover == attacker);
        let rest =
            Question { attacker, moves: if moves == UNLIMITED { moves } else { moves - used } };
        let mut answer = Answer { wins_in: None, cell: None };
        for cell in cells {
            let mut next = position.clone();
            next.play(cell).ok()?;
            let wins_in = self.search(&next, rest, budget, end)?.wins_in.map(|n| n + used);
            let succeeds = wins_in.is_some() == (mover == attacker);
            if succeeds || wins_in >= answer.wins_in {
                answer = Answer { wins_in, cell: Some(cell) };
            }
            if succeeds {
                break;
            }
        }
        self.known.insert(key, answer);
        Some(answer)
    }
}
