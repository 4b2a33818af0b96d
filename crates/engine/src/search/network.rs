//! The network that judges positions and ranks moves, and the file that holds its weights.
//!
//! ```text
//! each empty cell:  4 pairs of patterns ── embeddings, summed ── ReLU ──► cell features
//! the board:        cell features, summed ── dense ── ReLU ──► summary
//! value:            summary ── dense ── ReLU ── dense
//! a move's logit:   cell features · (summary ── dense) + a bias for each of the last two moves
//! ```
//!
//! Features have [`LANES`] numbers for the side to move, then as many for its opponent. A pair in
//! which neither side has a two has no positive embedding, so distant cells add nothing, and one
//! network serves every size of board.
//!
//! The file is little-endian: the embeddings as `i16`, then as `f32` each dense layer in the order
//! of the fields of [`Network`] (a row of weights for each input, then the bias), then the biases
//! for recent moves.

use std::sync::{Arc, LazyLock};

use super::spot::{PAIR_SLOTS, PAIRS, swapped};

/// The features of a cell from one side's view.
pub const LANES: usize = 32;
/// The features of a cell from both views.
pub const FEATURES: usize = 2 * LANES;
/// The width of the dense layers.
pub const HIDDEN: usize = 32;
/// The integer that stands for 1 in an embedding.
pub const FEATURE_ONE: f32 = 128.0;
/// Scales the sum of all cells' features for the first dense layer.
pub const BOARD_SCALE: f32 = 0.125;
/// The number of ways in which a move can lie relative to an earlier one.
pub const OFFSETS: usize = 36;

/// How a move lies relative to one `columns` and `rows` away; the same in every mirror image. All
/// that are over five steps away are alike, and are the last offset.
pub fn offset(columns: u32, rows: u32) -> usize {
    let (long, short) = (columns.max(rows) as usize, columns.min(rows) as usize);
    if long > 5 { OFFSETS - 1 } else { long * 6 + short }
}

/// X's view and then O's, on cache lines of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Features(pub(super) [i16; FEATURES]);

#[derive(Debug)]
#[repr(align(64))]
pub(super) struct Dense<const IN: usize, const OUT: usize> {
    weights: [[f32; OUT]; IN],
    bias: [f32; OUT],
}

impl<const IN: usize, const OUT: usize> Dense<IN, OUT> {
    fn read(next: &mut impl FnMut() -> f32) -> Self {
        let mut row = || std::array::from_fn(|_| next());
        Dense { weights: std::array::from_fn(|_| row()), bias: row() }
    }

    #[inline(always)]
    pub(super) fn apply(&self, input: &[f32; IN]) -> [f32; OUT] {
        // Two sums, so that each addition need not wait for the one before it.
        let (mut even, mut odd) = (self.bias, [0.0; OUT]);
        for i in 0..IN / 2 {
            add_scaled(&mut even, input[2 * i], &self.weights[2 * i]);
            add_scaled(&mut odd, input[2 * i + 1], &self.weights[2 * i + 1]);
        }
        add_scaled(&mut even, 1.0, &odd);
        even
    }
}

impl Dense<HIDDEN, 1> {
    /// Adds by halves, which vectorises as a plain sum may not.
    #[inline(always)]
    pub(super) fn apply_one(&self, input: &[f32; HIDDEN]) -> f32 {
        // Left to itself, the compiler splits the layer before this one to match the halving.
        let mut terms = *std::hint::black_box(input);
        for (term, weight) in terms.iter_mut().zip(self.weights.as_flattened()) {
            *term *= weight;
        }
        for half in (0..HIDDEN.ilog2()).rev().map(|power| 1 << power) {
            for i in 0..half {
                terms[i] += terms[half + i];
            }
        }
        terms[0] + self.bias[0]
    }
}

/// Adds `scale` times `row` to `sum`.
#[inline(always)]
pub fn add_scaled<const N: usize>(sum: &mut [f32; N], scale: f32, row: &[f32; N]) {
    for (sum, value) in sum.iter_mut().zip(row) {
        *sum += scale * value;
    }
}

/// A set of weights.
#[derive(Debug)]
pub struct Network {
    pub(super) embeddings: Box<[Features; PAIR_SLOTS]>,
    pub(super) summary: Dense<FEATURES, HIDDEN>,
    pub(super) judgement: Dense<HIDDEN, HIDDEN>,
    pub(super) value: Dense<HIDDEN, 1>,
    pub(super) policy: Dense<HIDDEN, FEATURES>,
    /// For the last move and for the one before it.
    pub(super) recent: [[f32; OFFSETS]; 2],
}

impl Network {
    /// The weights inside the binary.
    pub fn shipped() -> Arc<Network> {
        static SHIPPED: LazyLock<Arc<Network>> = LazyLock::new(|| {
            let network = Network::from_bytes(include_bytes!("weights.bin"));
            Arc::new(network.expect("the shipped weights fit the network"))
        });
        Arc::clone(&SHIPPED)
    }

    /// Reads a weights file; `None` if its length is wrong.
    pub fn from_bytes(bytes: &[u8]) -> Option<Network> {
        let (embeddings, floats) = bytes.split_at_checked(PAIRS * LANES * 2)?;
        let embeddings = embeddings.as_chunks().0;
        let both_views = |pair| {
            let views = [pair, swapped(pair)];
            let lane = |i| i16::from_le_bytes(embeddings[views[i / LANES] * LANES + i % LANES]);
            Features(std::array::from_fn(lane))
        };
        let mut read = 0;
        let next = &mut || {
            read += 1;
            floats.as_chunks().0.get(read - 1).map_or(0.0, |&bytes| f32::from_le_bytes(bytes))
        };
        let network = Network {
            embeddings: (0..PAIRS)
                .cycle()
                .take(PAIR_SLOTS)
                .map(both_views)
                .collect::<Vec<_>>()
                .try_into()
                .ok()?,
            summary: Dense::read(next),
            judgement: Dense::read(next),
            value: Dense::read(next),
            policy: Dense::read(next),
            recent: std::array::from_fn(|_| std::array::from_fn(|_| next())),
        };
        (read * 4 == floats.len()).then_some(network)
    }
}
