//! Level `best` on 3×3, against plain minimax.

use std::collections::{BTreeSet, HashMap};

use noughts_rules::{Cell, Level, Position, Status};

use crate::{choice, game};

type Values = HashMap<Position, i32>;

/// For the side that plays `cell`: 0 for a draw, and further from 0 the sooner the game is won.
fn worth(position: &Position, cell: Cell, values: &mut Values) -> i32 {
    let mut next = position.clone();
    match next.play(cell).expect("a legal move") {
        Status::Playing => -minimax(&next, values),
        Status::Draw => 0,
        Status::Won(_) => 10 - next.ply() as i32,
    }
}

fn minimax(position: &Position, values: &mut Values) -> i32 {
    if let Some(&value) = values.get(position) {
        return value;
    }
    let best = position.legal_moves().map(|cell| worth(position, cell, values)).max();
    *values.entry(position.clone()).or_insert(best.expect("an unfinished game"))
}

#[test]
fn best_keeps_the_value_of_every_position_and_wins_soonest_or_loses_latest() {
    let mut values = Values::new();
    minimax(game("classic", "").position(), &mut values);
    assert_eq!(values.len(), 4520);
    for (position, value) in values.clone() {
        let cell = choice(Level::Best, position.ply() as u64, &position);
        assert_eq!(worth(&position, cell, &mut values), value, "{cell} in {position:?}");
    }
}

fn choices(moves: &str) -> String {
    let game = game("classic", moves);
    format!(
        "{:?}",
        (0..60).map(|seed| choice(Level::Best, seed, game.position())).collect::<BTreeSet<_>>()
    )
}

#[test]
fn best_varies_among_the_moves_that_leave_the_most_ways_to_go_wrong() {
    // Seven of the eight replies to a corner lose, and only four of those to the centre.
    assert_eq!(choices(""), "{a1, c1, a3, c3}");
}
