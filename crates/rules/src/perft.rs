use crate::{Cell, Position};

/// Counts the sequences of exactly `depth` moves from `position`. A finished game is not extended.
pub fn perft(position: &Position, depth: usize) -> u64 {
    let mut empty: Vec<Cell> = position.legal_moves().collect();
    count(&mut position.clone(), &mut empty, depth)
}

fn count(position: &mut Position, empty: &mut [Cell], depth: usize) -> u64 {
    if depth == 0 {
        return 1;
    }
    if position.status().is_over() || depth > empty.len() {
        return 0;
    }
    if depth == 1 {
        return empty.len() as u64;
    }
    let mut total = 0;
    for i in 0..empty.len() {
        empty.swap(0, i);
        if position.play(empty[0]).is_ok() {
            total += count(position, &mut empty[1..], depth - 1);
            position.take_back(empty[0]);
        }
        empty.swap(0, i);
    }
    total
}
