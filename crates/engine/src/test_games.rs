//! Games for the tests of the rules that clubs play.

use fastrand::Rng;
use noughts_rules::{Cell, Game, Mark, Rule, Shape, Status};

/// Renju, with O to move. Its four at h4 forces X to h8. The next, at f7, can be blocked only at
/// g8, which h8 has turned into a double three.
pub(crate) const TRAP: &str = "h3 h5 b3 h6 i8 h7 g9 c4 g10 d5 o15 e6 o1";

/// An unfinished game of five in a row. X crowds round one cell, so that fouls abound, and so does
/// O in some games. Few moves make a threat, so that the game stays open.
pub(crate) fn crowded(rule: Rule, longest_side: usize, seed: u64) -> Game {
    let mut rng = Rng::with_seed(seed);
    let shape = Shape::new(rng.usize(6..=longest_side), rng.usize(7..=longest_side), 5).unwrap();
    let mut game = Game::new(shape, rule);
    let hubs = Mark::BOTH.map(|_| shape.cell_at(rng.usize(..shape.area())).unwrap());
    let spreads = [rng.usize(4..12), rng.usize(4..40)];
    for _ in 0..rng.usize(20..70).min(shape.area() - 8) {
        let (position, mover) = (game.position(), game.position().mover());
        let hub = hubs[mover.index()];
        let mut cells: Vec<Cell> = position.legal_moves().collect();
        cells.sort_by_cached_key(|cell| {
            cell.row().abs_diff(hub.row()).max(cell.column().abs_diff(hub.column()))
                + rng.usize(..spreads[mover.index()])
        });
        let may_threaten = rng.u8(..8) == 0;
        let fits = |&cell: &Cell| {
            let mut next = position.clone();
            next.play(cell) == Ok(Status::Playing)
                && (may_threaten || !shape.cells().any(|cell| next.wins_at(cell, mover)))
        };
        let block = |&cell: &Cell| position.wins_at(cell, mover.other());
        let blocks = cells.iter().copied().filter(block);
        let Some(cell) = blocks.chain(cells.iter().copied()).find(fits) else { break };
        game.play(cell).unwrap();
    }
    game
}
