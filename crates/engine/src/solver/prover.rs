//! Answers one question about one position, by giving turns to the searches that suit it.

use noughts_rules::{Cell, Mark, Position, Status};

use super::board::Board;
use super::budget::Budget;
use super::depth_first::Problem;
use super::dominoes;
use super::plan::{Method, plan};
use super::proof_number;
use super::proof_table::ProofTable;
use super::question::{Proof, Question, UNLIMITED};
use super::thread_pool::take_turn;

/// Setting up this many cells counts as a node, so that a limit on nodes bounds the time too.
const CELLS_PER_NODE: usize = 16;
/// Enough for a move and a look at what follows, which is all that a pairing needs.
const LEAST_TURN: u64 = 2;

#[derive(Debug, Default)]
pub(super) struct Prover {
    pub(super) table: ProofTable,
    /// The last board, kept for its layout.
    board: Option<Board>,
}

impl Prover {
    /// Spends about `slice` nodes of `budget` on `question`. A proof comes with the search that
    /// found it, if it took one.
    pub(super) fn prove(
        &mut self,
        position: &Position,
        mut question: Question,
        budget: &mut Budget,
        slice: u64,
    ) -> Option<(Proof, Option<Method>)> {
        if position.status().is_over() {
            let won = position.status() == Status::Won(question.attacker);
            return Some((Proof { wins_in: won.then_some(0), cell: None }, None));
        }
        if budget.is_spent() {
            return None;
        }
        let board = Board::new(position, self.board.take());
        let setup = (position.shape().area() / CELLS_PER_NODE) as u64;
        budget.nodes += setup.min(budget.nodes_left() - 1);
        if usize::from(question.moves) >= board.empty_count().div_ceil(2) {
            question.moves = UNLIMITED;
        }
        let mover = position.mover();
        let by_dominoes = (position.shape().k() >= dominoes::LEAST_K)
            .then(|| dominoes::hold(&board, question.attacker, mover));
        let answer = match by_dominoes.flatten() {
            Some(held) => Some((with_move(held, &board, question.attacker, mover), None)),
            None => self
                .search(position, &board, question, budget, slice)
                .map(|(proof, method)| (proof, Some(method))),
        };
        self.board = Some(board);
        answer
    }

    fn search(
        &mut self,
        position: &Position,
        board: &Board,
        question: Question,
        budget: &mut Budget,
        slice: u64,
    ) -> Option<(Proof, Method)> {
        let plan = plan(board, question);
        let end = budget.nodes.saturating_add(slice);
        let mut shares: u64 = plan.iter().map(|&(_, share)| share).sum();
        // What one method leaves unspent goes to the later ones.
        plan.into_iter().find_map(|(method, share)| {
            let nodes = end.saturating_sub(budget.nodes).saturating_mul(share) / shares;
            shares -= share;
            let proof = self.run(method, position, board, question, budget, nodes.max(LEAST_TURN));
            Some((proof.filter(|&proof| method.proves(proof, question.attacker))?, method))
        })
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
    ) -> Option<Proof> {
        let mover = position.to_move()?;
        let end = budget.nodes.saturating_add(nodes);
        let mut problem = None;
        while budget.nodes < end && !budget.is_spent() {
            let turn = self.table.fit(budget).min(end - budget.nodes).min(budget.nodes_left());
            let proof = match method {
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
            if let Some(proof) = proof {
                return Some(with_move(proof, board, question.attacker, mover));
            }
        }
        None
    }
}

/// Where a proof names no move, any will do. A mere suggestion may be forbidden.
fn with_move(proof: Proof, board: &Board, attacker: Mark, mover: Mark) -> Proof {
    let cell = proof.cell.filter(|&cell| !board.is_forbidden(board.shape().index(cell), mover));
    Proof { cell: cell.or_else(|| natural_block(board, attacker, mover)), ..proof }
}

/// A move that at least gets in the attacker's way.
fn natural_block(board: &Board, attacker: Mark, mover: Mark) -> Option<Cell> {
    const LINES_WEIGHED: usize = 4;
    let weight = |&cell: &usize| -> u32 {
        let lacks = board.lines_through(cell).filter_map(|line| board.lacks(line, attacker, 3));
        lacks.map(|lacks| 1 << (12 - 4 * lacks)).sum()
    };
    let nearest = (1..=3).flat_map(|lacks| board.lacking(attacker, lacks)).take(LINES_WEIGHED);
    let gaps = nearest.flat_map(|line| board.gaps(line));
    let cell = gaps.filter(|&cell| !board.is_forbidden(cell, mover)).max_by_key(weight);
    board.shape().cell_at(cell.or_else(|| board.most_central(mover))?)
}
