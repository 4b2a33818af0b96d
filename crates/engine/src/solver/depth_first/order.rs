//! Which moves are worth trying, and in which order.

use super::hypergraph::{Hypergraph, Side};
use crate::solver::bits::Bits;
use crate::solver::key::Key;

/// What a line adds to the score of each of its cells, by the marks that it lacks.
type Weights = [u32; 32];

const HUNDREDTH: u32 = 1 << 15;
/// What it is worth to the defender that a pairing lacks one cell fewer.
const NEARER_TO_PAIRING: u32 = 30 * HUNDREDTH;

/// A line that lacks two marks weighs `of_two`, and one that lacks three `of_three`, in hundredths.
/// Each further mark leaves `percent` of the weight.
const fn weights(of_two: u32, of_three: u32, percent: u64) -> Weights {
    let mut weights = [of_two * HUNDREDTH; 32];
    weights[3] = of_three * HUNDREDTH;
    let mut lacks = 4;
    while lacks < weights.len() {
        weights[lacks] = (weights[lacks - 1] as u64 * percent / 100) as u32 + 1;
        lacks += 1;
    }
    weights
}

/// By the mover, then by the owner of the line: the attacker first. The defender values its own
/// threats, since blocking alone loses many drawn games.
const WEIGHTS: [[Weights; 2]; 2] =
    [[weights(100, 62, 62), weights(50, 25, 50)], [weights(100, 62, 62), weights(140, 35, 50)]];

#[derive(Clone, Copy, Debug)]
struct Tally<const N: usize> {
    score: u32,
    /// The cells that lie on every line through this one.
    companions: Bits<N>,
}

/// Scratch space for ranking moves.
#[derive(Debug)]
pub(super) struct Ranker<const N: usize> {
    tallies: Vec<Tally<N>>,
}

/// A move, packed under its score so that better moves sort higher.
pub(super) type Ranked = u64;

pub(super) fn cell_of(ranked: Ranked) -> usize {
    usize::from(ranked as u16)
}

/// Raises the score of a defence that comes `cells` nearer to a pairing.
pub(super) fn promote(ranked: &mut Ranked, cells: usize) {
    *ranked += (cells as u64 * u64::from(NEARER_TO_PAIRING)) << u16::BITS;
}

impl<const N: usize> Ranker<N> {
    pub(super) fn new() -> Self {
        Ranker { tallies: vec![Tally { score: 0, companions: Bits::ALL }; 64 * N] }
    }

    /// Fills `moves` with the cells of `wanted` that are worth trying, best first, and returns the
    /// cells that were left out as dominated.
    ///
    /// A cell on no line is never better than one on a line, since an extra mark cannot harm. Cell
    /// a *dominates* b if every line through b, of either side, passes through a too. Then a is at
    /// least as good a move: play on as if the two had swapped names. Lines through b count only
    /// for a side that gets both cells, and if each side gets one, a is the one to have.
    pub(super) fn rank(
        &mut self,
        graph: &Hypergraph<N>,
        wanted: Bits<N>,
        moves: &mut Vec<Ranked>,
    ) -> Bits<N> {
        let tallies = &mut self.tallies[..64 * N];
        tallies.fill(Tally { score: 0, companions: Bits::ALL });
        for side in [Side::Attacker, Side::Defender] {
            let weights = &WEIGHTS[graph.mover as usize][side as usize];
            for &line in &graph.lines(side).all {
                let weight = weights[line.len() % 32];
                for cell in line.iter() {
                    tallies[cell].score += weight;
                    tallies[cell].companions &= line;
                }
            }
        }
        // After the swap the other side would hold a, which must not spoil a line of its own.
        let flanks = graph.attack.flank_cells() | graph.defence.flank_cells();
        let rivals = wanted - flanks;
        moves.clear();
        let mut dominated = Bits::NONE;
        for cell in wanted.iter() {
            let Tally { score, companions } = tallies[cell];
            // Of cells that dominate each other, the first stays.
            let beats = |other: usize| other < cell || !tallies[other].companions.has(cell);
            if ((companions & rivals) - Bits::one(cell)).iter().any(beats) {
                dominated.insert(cell);
            } else {
                moves.push(u64::from(score) << u16::BITS | cell as u64);
            }
        }
        moves.sort_unstable_by(|a, b| b.cmp(a));
        dominated
    }
}

/// Drops each move that mirrors an earlier one, and returns whether there were any.
pub(super) fn drop_mirrored<const N: usize>(
    graph: &Hypergraph<N>,
    key: Key,
    symmetries: &[Vec<u16>],
    moves: &mut Vec<Ranked>,
) -> bool {
    let keeps = |image: &&Vec<u16>| {
        graph.key(|line| line.iter().map(|cell| usize::from(image[cell])).collect()) == key
    };
    let kept: Vec<&Vec<u16>> = symmetries.iter().filter(keeps).collect();
    let (count, mut mirrored) = (moves.len(), Bits::<N>::NONE);
    moves.retain(|&ranked| {
        let is_new = !mirrored.has(cell_of(ranked));
        if is_new {
            kept.iter().for_each(|image| mirrored.insert(image[cell_of(ranked)].into()));
        }
        is_new
    });
    moves.len() < count
}
