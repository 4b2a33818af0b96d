//! Runs the network on the search's board, adding up only the cells that moves have changed.

use std::sync::Arc;

use noughts_rules::{Direction, Mark};

use super::board::Board;
use super::network::{
    BOARD_SCALE, FEATURE_ONE, FEATURES, Features, HIDDEN, LANES, Network, offset,
};
use super::score::{MAX_ESTIMATE, PER_LOGIT, Score};
use super::spot::Spot;
use super::square::{SQUARES, Square};

/// The integer that stands for 1 in a move's logit.
pub(super) const LOGIT_ONE: i32 = 64;
/// The integer that stands for 1 in a policy weight.
const WEIGHT_ONE: f32 = 256.0;
const PRODUCT_SHIFT: u32 = ((FEATURE_ONE * WEIGHT_ONE) as i32 / LOGIT_ONE).ilog2();

/// The network's view of a whole board, from which both value and policy follow.
pub(super) type Summary = [f32; HIDDEN];

#[derive(Debug)]
pub(super) struct Evaluator {
    network: Arc<Network>,
    /// For each height, a board's key and the sum of its cells' features.
    sums: Vec<(u64, Features)>,
    /// The biases for recent moves, by the difference of two squares' indices.
    recent: [[i16; SQUARES]; 2],
}

impl Evaluator {
    pub(super) fn new(network: Arc<Network>) -> Evaluator {
        let recent = network.recent.map(|biases| {
            std::array::from_fn(|difference| {
                let moved = Square::new(16, 16).index() + difference;
                let moved = Square::from_index(moved);
                let bias = biases[offset(moved.column().abs_diff(16), moved.row().abs_diff(16))];
                (bias * LOGIT_ONE as f32) as i16
            })
        });
        Evaluator { network, sums: Vec::new(), recent }
    }

    /// Starts afresh from a board at its root.
    pub(super) fn set(&mut self, board: &Board) {
        let mut sum = Features([0; FEATURES]);
        board.each_empty(|square| {
            let cell = self.embed(board.spot(square));
            for lane in 0..FEATURES {
                sum.0[lane] = sum.0[lane].wrapping_add(cell.0[lane].max(0));
            }
        });
        self.sums.clear();
        self.sums.push((board.key(), sum));
    }

    /// A cell's features before the ReLU.
    #[inline(always)]
    fn embed(&self, spot: &Spot) -> Features {
        let row = |direction| &self.network.embeddings[spot.pair(direction)].0;
        let (a, b) = (row(Direction::Row), row(Direction::Column));
        let (c, d) = (row(Direction::Diagonal), row(Direction::AntiDiagonal));
        let mut sum = Features([0; FEATURES]);
        for lane in 0..FEATURES {
            sum.0[lane] = a[lane].wrapping_add(b[lane]).wrapping_add(c[lane].wrapping_add(d[lane]));
        }
        sum
    }

    /// Catches up from the last position on the board's path that has a sum. Forcing lines are
    /// mostly taken back before they are judged, so they cost nothing here.
    #[inline(always)]
    fn sum(&mut self, board: &Board) -> Features {
        let frames = board.frames();
        self.sums.truncate(frames.len());
        while self.sums[self.sums.len() - 1].0 != frames[self.sums.len() - 1].key {
            self.sums.pop();
        }
        let mut sum = self.sums[self.sums.len() - 1].1;
        for (height, frame) in frames.iter().enumerate().skip(self.sums.len()) {
            let taken = self.embed(&frame.taken);
            for lane in 0..FEATURES {
                sum.0[lane] = sum.0[lane].wrapping_sub(taken.0[lane].max(0));
            }
            for change in board.changes(height) {
                let before = self.embed(&change.before);
                let old = &self.network.embeddings[change.old.pair()].0;
                let new = &self.network.embeddings[change.new.pair()].0;
                for lane in 0..FEATURES {
                    let after = before.0[lane].wrapping_sub(old[lane]).wrapping_add(new[lane]);
                    let gain = after.max(0).wrapping_sub(before.0[lane].max(0));
                    sum.0[lane] = sum.0[lane].wrapping_add(gain);
                }
            }
            self.sums.push((frame.key, sum));
        }
        sum
    }

    /// The position's value for the side to move, and the summary that [`Self::policy`] needs.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, board: &Board) -> (Score, Summary) {
        let sum = mover_first(self.sum(board), board.side());
        let mut input = [0.0; FEATURES];
        for (input, sum) in input.iter_mut().zip(sum.0) {
            *input = f32::from(sum as u16) * (BOARD_SCALE / FEATURE_ONE);
        }
        let summary = relu(self.network.summary.apply(&input));
        let logit = self.network.value.apply_one(&relu(self.network.judgement.apply(&summary)));
        (((logit * PER_LOGIT) as Score).clamp(-MAX_ESTIMATE, MAX_ESTIMATE), summary)
    }

    #[inline(always)]
    pub(super) fn policy<'a>(&'a self, board: &'a Board, summary: &Summary) -> Policy<'a> {
        // Adding this leaves a small number, rounded, in the low bits. Unlike a cast it vectorises.
        const ROUNDER: f32 = (3 << 22) as f32;
        let mut weights = Features([0; FEATURES]);
        for (weight, real) in weights.0.iter_mut().zip(self.network.policy.apply(summary)) {
            *weight = (real * WEIGHT_ONE + ROUNDER).to_bits() as i16;
        }
        let weights = mover_first(weights, board.side());
        Policy { evaluator: self, board, weights, recent: board.recent() }
    }
}

/// Rates the moves of one position.
pub(super) struct Policy<'a> {
    evaluator: &'a Evaluator,
    board: &'a Board,
    weights: Features,
    recent: [Option<Square>; 2],
}

impl Policy<'_> {
    /// The logarithm of how likely `square` is to be the best move, up to a constant.
    #[inline(always)]
    pub(super) fn logit(&self, square: Square) -> i32 {
        let cell = self.evaluator.embed(self.board.spot(square));
        let mut product = 0i32;
        for lane in 0..FEATURES {
            let term = i32::from(cell.0[lane].max(0)) * i32::from(self.weights.0[lane]);
            product = product.wrapping_add(term);
        }
        let mut logit = product >> PRODUCT_SHIFT;
        for (earlier, biases) in self.recent.iter().zip(&self.evaluator.recent) {
            if let Some(earlier) = earlier {
                logit += i32::from(biases[square.index().wrapping_sub(earlier.index()) % SQUARES]);
            }
        }
        logit
    }
}

/// Swaps the two views if O is to move. Doing it twice changes nothing.
#[inline(always)]
fn mover_first(features: Features, side: Mark) -> Features {
    let views = features.0.as_chunks::<LANES>().0;
    let mut ordered = features;
    ordered.0[..LANES].copy_from_slice(&views[side.index()]);
    ordered.0[LANES..].copy_from_slice(&views[side.other().index()]);
    ordered
}

#[inline(always)]
fn relu(mut layer: [f32; HIDDEN]) -> [f32; HIDDEN] {
    for value in &mut layer {
        *value = if *value > 0.0 { *value } else { 0.0 };
    }
    layer
}
