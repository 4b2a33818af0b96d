//! Which searches get a question, and how they share its nodes.

use noughts_rules::Mark;

use super::board::Board;
use super::depth_first::{View, fragile_lines};
use super::proof_number::ANY_QUIET;
use super::question::{Answer, Question};
use super::tune;

/// With more empty cells than this, a game is won by threats long before it can be searched out.
const SMALL_BOARD: usize = 100;

#[derive(Clone, Copy, Debug)]
pub(super) enum Method {
    DepthFirst(View),
    ProofNumber { quiet: u8 },
}

impl Method {
    /// Every method that may be used on `question`.
    pub(super) fn all(board: &Board, question: Question) -> Vec<Method> {
        let is_fragile = |mark| !fragile_lines(board, mark, question.moves).is_empty();
        let mut methods = vec![Method::ProofNumber { quiet: 0 }];
        if Mark::BOTH.into_iter().any(is_fragile) {
            methods.extend(Mark::BOTH.map(|mark| Method::DepthFirst(View::SturdyFor(mark))));
        } else {
            methods.push(Method::DepthFirst(View::Whole));
        }
        methods.push(Method::DepthFirst(View::Blocking));
        methods.extend([1, ANY_QUIET].map(|quiet| Method::ProofNumber { quiet }));
        methods
    }

    /// Whether the method's answer is true of the real game.
    pub(super) fn proves(self, answer: Answer, attacker: Mark) -> bool {
        let wins = answer.wins_in.is_some();
        match self {
            Method::DepthFirst(View::Whole) => true,
            Method::DepthFirst(View::Blocking) => !wins,
            Method::DepthFirst(View::SturdyFor(mark)) => wins == (mark == attacker),
            Method::ProofNumber { quiet } => wins || quiet == ANY_QUIET,
        }
    }
}

/// The methods to try, in order, each with its share of the nodes.
pub(super) fn plan(board: &Board, question: Question) -> Vec<(Method, u64)> {
    let methods = Method::all(board, question);
    let is_whole = methods.iter().any(|method| matches!(method, Method::DepthFirst(View::Whole)));
    let small = board.empty_count() <= SMALL_BOARD;
    let share = |method| match method {
        Method::ProofNumber { quiet: 0 } => {
            if small && is_whole {
                tune!("M0", 0.0) as u64
            } else {
                tune!("L0", 32.0) as u64
            }
        }
        Method::ProofNumber { quiet: 1 } => {
            if small {
                tune!("M1", 0.0) as u64
            } else {
                tune!("L1", 16.0) as u64
            }
        }
        Method::ProofNumber { .. } => {
            if small && is_whole {
                tune!("MA", 0.0) as u64
            } else {
                tune!("LA", 4.0) as u64
            }
        }
        Method::DepthFirst(View::Blocking) => tune!("MB", 0.0) as u64,
        Method::DepthFirst(_) => {
            if small {
                tune!("MW", 32.0) as u64
            } else {
                tune!("LW", 1.0) as u64
            }
        }
    };
    methods
        .into_iter()
        .map(|method| (method, share(method)))
        .filter(|&(_, share)| share > 0)
        .collect()
}
