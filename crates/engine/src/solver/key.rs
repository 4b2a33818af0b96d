//! Hashes of positions, wide enough that a collision cannot pass as a proof in practice.

use std::ops::{Add, Sub};

/// Two independent 64-bit hashes. The key of a set is the sum of the keys of its members.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Key(pub(super) u64, pub(super) u64);

/// What is being hashed, so that the same words never stand for two things.
#[derive(Clone, Copy, Debug)]
pub(super) enum Domain {
    AttackLine,
    DefenceLine,
    Flanks,
    LinesQuestion,
    Mark,
    BoardQuestion,
}

/// Odd numbers with no pattern in their bits.
const MIXERS: [u64; 4] =
    [0x9e37_79b9_7f4a_7c15, 0xbf58_476d_1ce4_e5b9, 0x94d0_49bb_1331_11eb, 0xd6e8_feb8_6659_fd93];

/// Both halves of the full product, so that every bit of `word` reaches every bit.
#[inline]
fn mix(word: u64, mixer: u64) -> u64 {
    let product = u128::from(word) * u128::from(mixer);
    product as u64 ^ (product >> 64) as u64
}

impl Key {
    #[inline]
    pub(super) fn of<const N: usize>(domain: Domain, words: [u64; N]) -> Key {
        let half = |first: u64, second: u64| {
            let seed = mix(second ^ domain as u64, first);
            mix(words.iter().fold(seed, |hash, word| mix(hash ^ word, first)), second)
        };
        Key(half(MIXERS[0], MIXERS[1]), half(MIXERS[2], MIXERS[3]))
    }
}

impl Add for Key {
    type Output = Key;

    fn add(self, other: Key) -> Key {
        Key(self.0.wrapping_add(other.0), self.1.wrapping_add(other.1))
    }
}

impl Sub for Key {
    type Output = Key;

    fn sub(self, other: Key) -> Key {
        Key(self.0.wrapping_sub(other.0), self.1.wrapping_sub(other.1))
    }
}
