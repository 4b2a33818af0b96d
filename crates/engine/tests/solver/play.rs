use std::collections::BTreeSet;

use noughts_engine::Machine;
use noughts_rules::{Level, Mark, Status};

use crate::{empty, nodes, position};

const OPPONENTS: [Level; 5] = [Level::Random, Level::Easy, Level::Medium, Level::Hard, Level::Best];

fn result(game: &str, levels: [Level; 2], seed: u64) -> Status {
    let mut position = empty(game);
    let mut machines = levels.map(|level| Machine::new(level, seed));
    while let Some(mover) = position.to_move() {
        let cell = machines[mover.index()].choose(&position, &nodes(100_000));
        position.play(cell.unwrap()).unwrap();
    }
    position.status()
}

#[test]
fn best_wins_6_5_4_as_x() {
    for (seed, opponent) in (0..20).zip(OPPONENTS.into_iter().cycle()) {
        assert_eq!(result("6,5,4", [Level::Best, opponent], seed), Status::Won(Mark::X), "{seed}");
    }
}

#[test]
fn best_never_loses_5_5_4() {
    for (seed, opponent) in (0..15).zip(OPPONENTS.into_iter().cycle()) {
        assert_ne!(result("5,5,4", [Level::Best, opponent], seed), Status::Won(Mark::O), "{seed}");
        assert_ne!(result("5,5,4", [opponent, Level::Best], seed), Status::Won(Mark::X), "{seed}");
    }
}

fn choices(moves: &str) -> String {
    let position = position("classic", "freestyle", moves);
    let choose = |seed| Machine::new(Level::Best, seed).choose(&position, &nodes(100_000));
    let cells: BTreeSet<_> = (0..40).filter_map(choose).collect();
    cells.iter().map(|&cell| position.shape().cell_name(cell)).collect()
}

#[test]
fn best_varies_among_the_openings_that_leave_only_one_good_reply() {
    assert_eq!(choices(""), "1379");
}

#[test]
fn best_still_blocks_one_of_two_threats() {
    assert_eq!(choices("1 5 9 3 7"), "48");
}
