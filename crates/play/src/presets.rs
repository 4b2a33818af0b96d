//! The boards and clocks that are offered by name.

use noughts_rules::{Shape, TimeControl};

const BOARDS: [(&str, &str); 4] = [
    ("Tic-tac-toe", "3,3,3"),
    ("Four on 5×5", "5,5,4"),
    ("Five on 10×10", "10,10,5"),
    ("Gomoku", "15,15,5"),
];

const CLOCKS: [(&str, &str); 3] = [("Bullet", "1m+1s"), ("Blitz", "5m+3s"), ("Rapid", "15m+10s")];

/// The named boards, smallest first.
pub fn boards() -> impl Iterator<Item = (&'static str, Shape)> {
    BOARDS.into_iter().filter_map(|(name, shape)| Some((name, shape.parse().ok()?)))
}

/// What `shape` is called, if it is among [`boards`].
pub fn board_name(shape: Shape) -> Option<&'static str> {
    boards().find(|&(_, preset)| preset == shape).map(|(name, _)| name)
}

/// The named clocks, quickest first.
pub fn clocks() -> impl Iterator<Item = (&'static str, TimeControl)> {
    CLOCKS.into_iter().filter_map(|(name, clock)| Some((name, clock.parse().ok()?)))
}
