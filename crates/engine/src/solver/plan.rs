//! Which searches get a question, and how they share its nodes.

use noughts_rules::Mark;

use super::board::Board;
use super::depth_first::View;
use super::proof_number::Breadth;
use super::question::{Proof, Question};

/// With more empty cells than this, a game is won by threats long before it can be searched out.
const SMALL_BOARD: u64 = 64;
/// With this few, the depth-first search needs no help.
const TINY_BOARD: u64 = 20;

const MAIN_SHARE: u64 = 256;
const SIDE_SHARE: u64 = 8;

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
        if board.risky_cells(question.moves).next().is_some() {
            // The depth-first search knows no fouls, so no success of X's counts. Nor does a win of
            // O's, which X might escape by running out of allowed cells.
            let holds_x = Method::DepthFirst(View::StrictFor(Mark::O));
            methods.extend((question.attacker == Mark::X).then_some(holds_x));
        } else if !board.is_monotone() && Mark::BOTH.into_iter().any(can_overrun) {
            // A line that can be shut in has an open flank too.
            let sides = [question.attacker.other(), question.attacker];
            methods.extend(sides.map(|mark| Method::DepthFirst(View::StrictFor(mark))));
        } else {
            methods.push(Method::DepthFirst(View::Whole));
        }
        methods.push(Method::ProofNumber(Breadth::Full));
        methods
    }

    /// Whether the method's answer is true of the real game.
    pub(super) fn proves(self, proof: Proof, attacker: Mark) -> bool {
        let wins = proof.wins_in.is_some();
        match self {
            Method::DepthFirst(View::Whole) | Method::ProofNumber(Breadth::Full) => true,
            Method::DepthFirst(View::StrictFor(mark)) => wins == (mark == attacker),
            Method::ProofNumber(Breadth::Likely) => wins,
        }
    }
}

/// The methods to try, in order, each with its share of the nodes. One of them is complete.
pub(super) fn plan(board: &Board, question: Question) -> Vec<(Method, u64)> {
    let methods = Method::all(board, question);
    let is_whole = methods.contains(&Method::DepthFirst(View::Whole));
    let empty = board.empty_count() as u64;
    let is_small = empty <= SMALL_BOARD;
    let share = |method| match method {
        Method::ProofNumber(Breadth::Likely) if empty <= TINY_BOARD => 0,
        Method::ProofNumber(Breadth::Likely) if !is_small => MAIN_SHARE,
        Method::ProofNumber(Breadth::Full) if is_small && is_whole => 0,
        Method::ProofNumber(_) => SIDE_SHARE,
        // Its chances fall, and its nodes cost more, as the board grows.
        Method::DepthFirst(_) => {
            (MAIN_SHARE * SMALL_BOARD.pow(3)).div_ceil(empty.max(SMALL_BOARD).pow(3))
        }
    };
    methods
        .into_iter()
        .map(|method| (method, share(method)))
        .filter(|&(_, share)| share > 0)
        .collect()
}
