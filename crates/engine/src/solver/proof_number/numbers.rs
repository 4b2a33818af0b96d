//! Proof numbers.

use crate::solver::proof_table::Entry;

pub(super) const INFINITE: u32 = u32::MAX;
pub(super) const LARGEST_FINITE: u32 = INFINITE / 4;

/// Estimates of the work that is left to prove a win, and to disprove it. Only 0 is a fact.
#[derive(Clone, Copy, Debug)]
pub(super) struct ProofNumbers {
    pub(super) proof: u32,
    pub(super) disproof: u32,
    /// The most moves that the attacker needs, once `proof` is 0.
    pub(super) wins_in: Option<u16>,
}

impl ProofNumbers {
    pub(super) const HELD: ProofNumbers =
        ProofNumbers { proof: INFINITE, disproof: 0, wins_in: None };

    pub(super) fn won(moves: u16) -> ProofNumbers {
        ProofNumbers { proof: 0, disproof: INFINITE, wins_in: Some(moves) }
    }

    pub(super) fn open(proof: u32, disproof: u32) -> ProofNumbers {
        let finite = |number: u32| number.clamp(1, LARGEST_FINITE);
        ProofNumbers { proof: finite(proof), disproof: finite(disproof), wins_in: None }
    }

    pub(super) fn is_settled(self) -> bool {
        self.proof == 0 || self.disproof == 0
    }

    /// The work left for a side to succeed, and for it to fail.
    pub(super) fn seen_by(self, attacks: bool) -> (u32, u32) {
        if attacks { (self.proof, self.disproof) } else { (self.disproof, self.proof) }
    }

    pub(super) fn entry(self, cell: Option<usize>) -> Entry {
        let payload = u64::from(self.proof) << 32 | u64::from(self.disproof);
        Entry { wins_in: self.wins_in, cell: cell.map(|cell| cell as u16), payload }
    }
}

impl From<Entry> for ProofNumbers {
    fn from(Entry { wins_in, payload, .. }: Entry) -> ProofNumbers {
        ProofNumbers { proof: (payload >> 32) as u32, disproof: payload as u32, wins_in }
    }
}
