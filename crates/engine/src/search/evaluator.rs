//! Runs the network on the search's board, adding up only the cells that moves have changed.

use std::sync::Arc;

use noughts_rules::Mark;

use super::board::Board;
use super::dense::{INPUT_ONE, OUTPUT_ONE, relu};
use super::network::{
    BOARD_SCALE, FEATURE_ONE, FEATURES, Features, HIDDEN, LANES, Network, offset,
};
use super::score::{MAX_ESTIMATE, PER_LOGIT, Score};
use super::spot::{Reading, Spot};
use super::square::{SQUARES, Square};
use super::vector::Vectors;

/// The integer that stands for 1 in a move's logit.
pub(super) const LOGIT_ONE: i32 = 64;
/// The integer that stands for 1 in a policy weight.
const WEIGHT_ONE: i32 = 256;
const PRODUCT_SHIFT: u32 = (FEATURE_ONE as i32 * WEIGHT_ONE / LOGIT_ONE).ilog2();
/// Turns the sum of the cells' features into the first layer's input.
const BOARD_SHIFT: u32 = ((FEATURE_ONE / BOARD_SCALE) as i32 / INPUT_ONE).ilog2();

/// The network's view of a whole board, from which both value and policy follow.
pub(super) type Summary = [i16; HIDDEN];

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

    #[inline(always)]
    fn embedding(&self, reading: Reading) -> &[i16; FEATURES] {
        &self.network.embeddings[reading.pair()].0
    }

    /// A cell's features before the ReLU.
    #[inline(always)]
    fn embed(&self, &Spot([a, b, c, d]): &Spot) -> Features {
        let (a, b) = (self.embedding(a), self.embedding(b));
        let (c, d) = (self.embedding(c), self.embedding(d));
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
                let Spot([a, b, c, old]) = change.before;
                let (a, b, c) = (self.embedding(a), self.embedding(b), self.embedding(c));
                let (old, new) = (self.embedding(old), self.embedding(change.new));
                for lane in 0..FEATURES {
                    let rest = a[lane].wrapping_add(b[lane]).wrapping_add(c[lane]);
                    let with = |changed: i16| rest.wrapping_add(changed).max(0);
                    let gain = with(new[lane]).wrapping_sub(with(old[lane]));
                    sum.0[lane] = sum.0[lane].wrapping_add(gain);
                }
            }
            self.sums.push((frame.key, sum));
        }
        sum
    }

    /// The position's value for the side to move, and the summary that [`Self::policy`] needs.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, board: &Board, vectors: Vectors) -> (Score, Summary) {
        let mut input = mover_first(self.sum(board), board.side());
        for sum in &mut input.0 {
            *sum = (*sum as u16 >> BOARD_SHIFT) as i16;
        }
        let summary = relu(self.network.summary.apply(&input.0, vectors));
        let judgement = relu(self.network.judgement.apply(&summary, vectors));
        let [logit] = self.network.value.apply(&judgement, vectors);
        let score = logit / (OUTPUT_ONE / PER_LOGIT as i32);
        (score.clamp(-MAX_ESTIMATE, MAX_ESTIMATE), summary)
    }

    #[inline(always)]
    pub(super) fn policy<'a>(
        &'a self,
        board: &'a Board,
        summary: &Summary,
        vectors: Vectors,
    ) -> Policy<'a> {
        let outputs = self.network.policy.apply(summary, vectors);
        let mut weights = Features([0; FEATURES]);
        for (weight, output) in weights.0.iter_mut().zip(outputs) {
            *weight = (output >> (OUTPUT_ONE / WEIGHT_ONE).ilog2()) as i16;
        }
        let weights = mover_first(weights, board.side());
        let earlier = board.recent();
        let recent = [0, 1].map(|back| match earlier[back] {
            Some(square) => (square, &self.recent[back]),
            None => (Square::default(), &[0; SQUARES]),
        });
        Policy { evaluator: self, board, weights, recent, vectors }
    }
}

/// Rates the moves of one position.
pub(super) struct Policy<'a> {
    evaluator: &'a Evaluator,
    board: &'a Board,
    weights: Features,
    /// The last two moves, each with its biases.
    recent: [(Square, &'a [i16; SQUARES]); 2],
    vectors: Vectors,
}

impl Policy<'_> {
    /// The logarithm of how likely `square` is to be the best move, up to a constant.
    #[inline(always)]
    pub(super) fn logit(&self, square: Square) -> i32 {
        let mut cell = self.evaluator.embed(self.board.spot(square));
        for lane in &mut cell.0 {
            *lane = (*lane).max(0);
        }
        let mut logit = self.vectors.dot(&cell.0, &self.weights.0) >> PRODUCT_SHIFT;
        for (earlier, biases) in self.recent {
            logit += i32::from(biases[square.index().wrapping_sub(earlier.index()) % SQUARES]);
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
