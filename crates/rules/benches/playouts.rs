//! The speed of single moves and of whole random games.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use noughts_rules::{Cell, Position, Rule, Shape, Status};

/// Plays random moves to the end. `cells` holds every cell in any order, and is shuffled as far as
/// the game goes. Returns the number of moves.
fn playout(shape: Shape, cells: &mut [Cell], rng: &mut fastrand::Rng) -> usize {
    let mut position = Position::new(shape, Rule::Freestyle);
    for ply in 0..cells.len() {
        cells.swap(ply, rng.u32(ply as u32..cells.len() as u32) as usize);
        if position.play(cells[ply]) != Ok(Status::Playing) {
            break;
        }
    }
    position.ply()
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    for shape in [Shape::CLASSIC, Shape::GOMOKU] {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut cells: Vec<Cell> = shape.cells().collect();
        let length = playout(shape, &mut cells, &mut rng);
        let game = cells[..length].to_vec();

        let mut group = criterion.benchmark_group(shape.to_string());
        group.throughput(Throughput::Elements(length as u64)).bench_function("moves", |b| {
            b.iter(|| {
                let mut position = Position::new(black_box(shape), Rule::Freestyle);
                black_box(&game).iter().try_for_each(|&cell| position.play(cell).map(drop))
            });
        });
        group.throughput(Throughput::Elements(1)).bench_function("playouts", |b| {
            b.iter(|| playout(black_box(shape), &mut cells, &mut rng));
        });
        group.finish();
    }
    criterion.final_summary();
}
