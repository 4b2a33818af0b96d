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
//! for recent moves. The dense layers become integers as they are read.

use std::sync::{Arc, LazyLock};

use super::dense::Dense;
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

/// A set of weights.
#[derive(Debug)]
pub struct Network {
    pub(super) embeddings: Box<[Features; PAIR_SLOTS]>,
    pub(super) summary: Dense<{ FEATURES / 2 }, HIDDEN>,
    pub(super) judgement: Dense<{ HIDDEN / 2 }, HIDDEN>,
    pub(super) value: Dense<{ HIDDEN / 2 }, 1>,
    pub(super) policy: Dense<{ HIDDEN / 2 }, FEATURES>,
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
