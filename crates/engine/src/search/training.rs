//! What the tool that fits the weights needs from inside the search. It is not a stable interface.

use std::sync::Arc;

use noughts_rules::{Cell, Direction, Mark, Position};

use super::board::Board;
use super::evaluator::Evaluator;
pub use super::network::{
    BOARD_SCALE, FEATURE_ONE, FEATURES, HIDDEN, LANES, Network, OFFSETS, offset,
};
pub use super::pattern::{Grade, PATTERNS};
pub use super::spot::{PAIRS, swapped};
use super::square::SquareSet;
use super::threats::Tactics;
pub use super::tuning::Tuning;
pub use super::vector::Vectors;
use super::{Goal, Search, score};
use crate::Limits;

/// The search alone, with weights and tuning of the caller's choice.
#[derive(Debug)]
pub struct Player(Search);

impl Player {
    /// A player that remembers nothing yet.
    pub fn new(network: Arc<Network>, tuning: Tuning) -> Player {
        Player(Search { network: Some(network), tuning, ..Search::default() })
    }

    /// The best move that is not in `avoid`, and the score that the mover expects, from 0 to 1.
    pub fn think(
        &mut self,
        position: &Position,
        avoid: &[Cell],
        limits: &Limits,
    ) -> Option<(Cell, f32)> {
        let goal = Goal { avoid: avoid.to_vec(), ..Goal::default() };
        let result = self.0.run(position, &goal, limits, &mut |_| {});
        result.moves.first().map(|best| (best.square.cell(), score::chance(best.score)))
    }
}

/// One empty cell as the network sees it.
#[derive(Clone, Copy, Debug)]
pub struct CellInput {
    /// The cell.
    pub cell: Cell,
    /// A pair of patterns for each direction, with the mover in the place of X.
    pub pairs: [u16; 4],
    /// Whether the search would consider moving here.
    pub is_candidate: bool,
}

/// Turns positions into the network's input.
#[derive(Debug)]
pub struct Encoder(Board);

impl Encoder {
    /// Starts at an unfinished position.
    pub fn new(position: &Position) -> Encoder {
        Encoder(Board::new(position))
    }

    /// Plays a legal move that does not end the game.
    pub fn play(&mut self, cell: Cell) {
        self.0.play(cell.into());
    }

    /// Every empty cell; `None` where threats leave the search no use for the network.
    pub fn input(&self) -> Option<Vec<CellInput>> {
        let board = &self.0;
        (board.tactics() == Tactics::Open).then_some(())?;
        let mut candidates = SquareSet::default();
        board.each_candidate(|square| candidates.insert(square));
        let view = |pair| if board.side() == Mark::X { pair } else { swapped(pair) } as u16;
        let mut cells = Vec::new();
        board.each_empty(|square| {
            let pairs = Direction::ALL.map(|direction| view(board.spot(square).pair(direction)));
            cells.push(CellInput {
                cell: square.cell(),
                pairs,
                is_candidate: candidates.contains(square),
            });
        });
        Some(cells)
    }
}

/// What `network` alone expects the mover to score, from 0 to 1.
pub fn static_chance(network: Arc<Network>, position: &Position) -> f32 {
    let (board, mut evaluator) = (Board::new(position), Evaluator::new(network));
    evaluator.set(&board);
    score::chance(evaluator.evaluate(&board, Vectors::widest()).0)
}
