//! Which moves are worth trying, and in which order.

use super::web::{Side, Web};
use crate::solver::bits::Bits;
use crate::solver::tune;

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
    /// By mover, then by the owner of a line, then by its length.
    weights: [[[u32; 32]; 2]; 2],
}

/// A move, packed under its score so that better moves sort higher.
pub(super) type Ranked = u64;

pub(super) fn cell_of(ranked: Ranked) -> usize {
    usize::from(ranked as u16)
}

impl<const N: usize> Ranker<N> {
    pub(super) fn new() -> Self {
        let table = |scale: f64, base: f64, two: f64| {
            std::array::from_fn(|n| {
                (scale * 65536.0 * base.powi(2 - n as i32) * if n == 2 { two } else { 1.0 }) as u32
                    + 1
            })
        };
        static W: std::sync::OnceLock<[[[u32; 32]; 2]; 2]> = std::sync::OnceLock::new();
        let weights = *W.get_or_init(|| {
            [
                [
                    table(1.0, tune!("AAB", 1.6), tune!("AA2", 1.0)),
                    table(tune!("AD", 0.5), tune!("ADB", 2.0), tune!("AD2", 1.0)),
                ],
                [
                    table(1.0, tune!("DAB", 1.6), tune!("DA2", 1.0)),
                    table(tune!("DD", 0.7), tune!("DDB", 2.0), tune!("DD2", 2.0)),
                ],
            ]
        });
        Ranker { tallies: vec![Tally { score: 0, companions: Bits::ALL }; 64 * N], weights }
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
        web: &Web<N>,
        wanted: Bits<N>,
        moves: &mut Vec<Ranked>,
    ) -> Bits<N> {
        let tallies = &mut self.tallies[..64 * N];
        tallies.fill(Tally { score: 0, companions: Bits::ALL });
        for side in [Side::Attacker, Side::Defender] {
            let weights = &self.weights[web.mover as usize][side as usize];
            for &line in &web.lines(side).all {
                let weight = weights[line.len() % 32];
                for cell in line.iter() {
                    tallies[cell].score += weight;
                    tallies[cell].companions &= line;
                }
            }
        }
        // After the swap the other side would hold a, which must not spoil a line of its own.
        let flanks = web.attack.flank_cells() | web.defence.flank_cells();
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
                moves.push(u64::from(score) << 16 | cell as u64);
            }
        }
        moves.sort_unstable_by(|a, b| b.cmp(a));
        dominated
    }
}
