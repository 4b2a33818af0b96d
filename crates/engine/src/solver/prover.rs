//! Answers one question about one position, by giving turns to the searches that suit it.

use noughts_rules::{Position, Status};

use super::board::Board;
use super::budget::Budget;
use super::crew::take_turn;
use super::depth_first::Problem;
use super::plan::{Method, plan};
use super::proof_number;
use super::question::{Answer, Question, UNLIMITED};
use super::table::Table;
use super::tune;

#[derive(Debug, Default)]
pub(super) struct Prover {
    table: Table,
    /// The last board, kept for its layout.
    board: Option<Board>,
}

impl Prover {
    /// Spends about `slice` nodes of `budget` on `question`.
    pub(super) fn prove(
        &mut self,
        position: &Position,
        mut question: Question,
        budget: &mut Budget,
        slice: u64,
    ) -> Option<Answer> {
        if position.status().is_over() {
            let won = position.status() == Status::Won(question.attacker);
            return Some(Answer { wins_in: won.then_some(0), cell: None });
        }
        if budget.is_spent() {
            return None;
        }
        let board = Board::new(position, self.board.take());
        if usize::from(question.moves) >= board.empty_count().div_ceil(2) {
            question.moves = UNLIMITED;
        }
        let plan = plan(&board, question);
        let (end, mut shares) =
            (budget.nodes.saturating_add(slice), plan.iter().map(|p| p.1).sum::<u64>());
        let answer = plan.into_iter().find_map(|(method, share)| {
            let nodes = end.saturating_sub(budget.nodes).div_ceil(shares).saturating_mul(share);
            shares -= share;
            let before = budget.nodes;
            let answer = self.run(method, position, &board, question, budget, nodes.max(1));
            if tune!("TRACE", 0.0) > 0.0 {
                eprintln!("{question:?} {method:?} {} {answer:?}", budget.nodes - before);
            }
            answer.filter(|&answer| method.proves(answer, question.attacker))
        });
        self.board = Some(board);
        answer
    }

    /// Spends at most `nodes` on what `method` has to say.
    pub(super) fn run(
        &mut self,
        method: Method,
        position: &Position,
        board: &Board,
        question: Question,
        budget: &mut Budget,
        nodes: u64,
    ) -> Option<Answer> {
        let mover = position.to_move()?;
        let end = budget.nodes.saturating_add(nodes);
        let mut problem = None;
        while budget.nodes < end && !budget.is_spent() {
            let turn = self.table.fit(budget).min(end - budget.nodes).min(budget.nodes_left());
            let answer = match method {
                Method::DepthFirst(view) => {
                    let problem = problem
                        .get_or_insert_with(|| Problem::new(position, board, question, view));
                    take_turn(&mut self.table, budget, turn, |worker| problem.solve(worker))
                }
                Method::ProofNumber(breadth) => {
                    take_turn(&mut self.table, budget, turn, |worker| {
                        proof_number::solve(board, mover, question, breadth, worker)
                    })
                }
            };
            if let Some(answer) = answer {
                // Where a search names no move, one is as good as another.
                let cell = answer.cell.or_else(|| position.legal_moves().next());
                return Some(Answer { cell, ..answer });
            }
        }
        None
    }
}
