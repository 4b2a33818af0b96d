//! Random choices that a seed fixes on every machine. `fastrand`'s own draw a `usize`, which takes
//! other bits where that is 32 bits wide.

use fastrand::Rng;

fn index(rng: &mut Rng, length: usize) -> usize {
    rng.u64(..length as u64) as usize
}

pub(crate) fn pick<T>(rng: &mut Rng, items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut items = Vec::from_iter(items);
    (!items.is_empty()).then(|| items.swap_remove(index(rng, items.len())))
}

pub(crate) fn shuffle<T>(rng: &mut Rng, items: &mut [T]) {
    for last in 1..items.len() {
        items.swap(last, index(rng, last + 1));
    }
}
