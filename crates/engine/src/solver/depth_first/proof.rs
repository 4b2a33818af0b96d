//! Answers, each with the part of the board that it depends on.

use super::hypergraph::Side;
use crate::solver::bits::Bits;
use crate::solver::proof_table::Entry;

/// An answer with its *relevance zone*: the answer would stand even if the side that it goes
/// against were first given every empty cell outside the zone, as *gifts*.
#[derive(Clone, Copy, Debug)]
pub(super) struct ZonedProof<const N: usize> {
    pub(super) wins_in: Option<u16>,
    pub(super) cell: Option<u16>,
    pub(super) zone: Bits<N>,
}

impl<const N: usize> ZonedProof<N> {
    /// `side` fills a line with its `moves`th move.
    pub(super) fn filled(side: Side, moves: u16, cell: Option<usize>, zone: Bits<N>) -> Self {
        let wins_in = (side == Side::Attacker).then_some(moves);
        ZonedProof { wins_in, cell: cell.map(|cell| cell as u16), zone }
    }

    pub(super) fn held(zone: Bits<N>) -> Self {
        ZonedProof { wins_in: None, cell: None, zone }
    }

    pub(super) fn favours(&self) -> Side {
        if self.wins_in.is_some() { Side::Attacker } else { Side::Defender }
    }

    /// A zone of several words is stored as a larger one, which is as true.
    pub(super) fn entry(self) -> Entry {
        Entry { wins_in: self.wins_in, cell: self.cell, payload: self.zone.folded() }
    }
}

impl<const N: usize> From<Entry> for ZonedProof<N> {
    fn from(Entry { wins_in, cell, payload }: Entry) -> Self {
        ZonedProof { wins_in, cell, zone: Bits::unfolded(payload) }
    }
}
