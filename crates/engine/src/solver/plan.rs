//! Which searches get a question, and how they share its nodes.

use noughts_rules::Mark;

use super::board::Board;
use super::depth_first::View;
use super::proof_number::Breadth;
use super::question::{Answer, Question};
use super::tune;

/// With more empty cells than this, a game is won by threats long before it can be searched out.
const SMALL_BOARD: usize = 64;
/// With this few, the depth-first search needs no help.
const TINY_BOARD: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    DepthFirst(View),
    ProofNumber(Breadth),
}

impl Method {
    /// Every method that may be used on `question`.
    pub(super) fn all(board: &Board, question: Question) -> Vec<Method> {
        let can_overrun = |mark| board.open_flanks(mark, question.moves).next().is_some();
        let mut methods = vec![Method::ProofNumber(Breadth::Likely)];
        if !board.is_freestyle() && Mark::BOTH.into_iter().any(can_overrun) {
            let sides = [question.attacker.other(), question.attacker];
            methods.extend(sides.map(|mark| Method::DepthFirst(View::StrictFor(mark))));
        } else {
            methods.push(Method::DepthFirst(View::Whole));
        }
        methods.extend([Method::DepthFirst(View::Blocking), Method::ProofNumber(Breadth::Full)]);
        methods
    }

    /// Whether the method's answer is true of the real game.
    pub(super) fn proves(self, answer: Answer, attacker: Mark) -> bool {
        let wins = answer.wins_in.is_some();
        match self {
            Method::DepthFirst(View::Whole) | Method::ProofNumber(Breadth::Full) => true,
            Method::DepthFirst(View::Blocking) => !wins,
            Method::DepthFirst(View::StrictFor(mark)) => wins == (mark == attacker),
            Method::ProofNumber(Breadth::Likely) => wins,
        }
    }
}

/// The methods to try, in order, each with its share of the nodes. One of them is complete.
pub(super) fn plan(board: &Board, question: Question) -> Vec<(Method, u64)> {
    let methods = Method::all(board, question);
    let is_whole = methods.contains(&Method::DepthFirst(View::Whole));
    let empty = board.empty_count();
    let share = |method| match method {
        Method::ProofNumber(Breadth::Likely) if empty <= TINY_BOARD => 0,
        Method::ProofNumber(Breadth::Likely) if empty <= SMALL_BOARD => tune!("M1", 8.0) as u64,
        Method::ProofNumber(Breadth::Likely) => tune!("L1", 256.0) as u64,
        Method::ProofNumber(Breadth::Full) if empty <= SMALL_BOARD => if is_whole { 0 } else { 16 },
        Method::ProofNumber(Breadth::Full) => tune!("LA", 8.0) as u64,
        Method::DepthFirst(View::Blocking) => tune!("MB", 0.0) as u64,
        // A node of this search costs more the more lines and cells there are.
        Method::DepthFirst(_) => (tune!("MW", 256.0) as u64 * (SMALL_BOARD as u64).pow(3)).div_ceil(empty.max(SMALL_BOARD).pow(3) as u64),
    };
    methods.into_iter().map(|method| (method, share(method))).filter(|&(_, share)| share > 0).collect()
}
