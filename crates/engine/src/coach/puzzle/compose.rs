//! Picking out the positions of a game that make fair puzzles.

use noughts_rules::{Game, Mark, Position, Variant};

use super::games::Players;
use super::{Difficulty, Examiner, PuzzleError};
use crate::Limits;
use crate::coach::{after, continued};
use crate::levels::{by_promise, winning_cell};

/// The search ends, and the best so far must do, after this many nodes on a small board. Every move
/// and every question counts.
const NODES: u64 = 2_400_000;
/// On a board of this many cells a node costs twice as much, so there are half as many.
const HALVING_AREA: u64 = 200;
/// The nodes for a question about a position that comes by, and about a move of a likely puzzle.
/// If they are too few, the position is passed over.
const GLANCE_NODES: u64 = 600;
const CHECK_NODES: u64 = 4_000;
/// The most first moves that may win a puzzle in the moves that it names.
const MOST_SOLUTIONS: usize = 3;
/// A position in which none of this many promising moves holds is passed over.
const LIKELY_DEFENCES: usize = 16;

/// What a puzzle asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::coach) enum Aim {
    /// A win in so many moves.
    Win,
    /// The only move after which the opponent cannot win in so many.
    Hold,
}

/// A game that ends in a puzzle, and the length of the win to make or to stop.
pub(in crate::coach) fn compose(
    variant: Variant,
    aim: Aim,
    difficulty: Difficulty,
    seed: u64,
    limits: &Limits,
) -> Result<(Game, usize), PuzzleError> {
    let shape = variant.shape;
    let wanted = difficulty.moves(shape);
    let most_nodes = NODES * HALVING_AREA / (HALVING_AREA + shape.area() as u64);
    let mut composer = Composer { examiner: Examiner::new(limits), most_nodes };
    let (mut players, mut game) = (Players::new(seed), Game::from(variant));
    let (mut hardest, mut length) = (None, 0);
    // With fewer marks nearly any move wins in the end, and with more the board is a clutter.
    let marks =
        if shape.k() <= 3 { 1 } else { (2 * shape.k()).min(shape.area() / 2) }..10 * shape.k();
    // An open three has two blocks, so the easiest defence is often to block a four.
    let enough =
        if (aim, difficulty) == (Aim::Hold, Difficulty::Easy) { 1 } else { *wanted.start() };
    while length < enough && composer.examiner.nodes < most_nodes {
        players.advance(&mut game, marks.end);
        composer.examiner.charge(game.position(), shape.area() as u64 / 4);
        if let Some(moves) = composer.quickest_win(game.position(), *wanted.end()) {
            // Other defences may last longer than the one that was played, unless a block was due.
            let longest = if aim == Aim::Hold && moves > 1 { *wanted.end() } else { moves };
            if longest > length && marks.contains(&game.ply()) {
                let mut puzzle = continued(&game, &[]);
                puzzle.rewind(usize::from(aim == Aim::Hold));
                let is_fair =
                    |&moves: &usize| composer.is_fair(puzzle.position(), aim, moves) == Some(true);
                if let Some(found) = (moves..=longest).find(is_fair).filter(|&it| it > length) {
                    (hardest, length) = (Some(continued(&puzzle, &[])), found);
                }
            }
            players.regret(&mut game);
        }
        composer.examiner.check()?;
    }
    hardest.map(|game| (game, length)).ok_or(PuzzleError::NoneFound(shape))
}

struct Composer {
    examiner: Examiner,
    most_nodes: u64,
}

impl Composer {
    fn wins_in(
        &mut self,
        position: &Position,
        attacker: Mark,
        moves: usize,
        nodes: u64,
    ) -> Option<bool> {
        let left = self.most_nodes.checked_sub(self.examiner.nodes)?;
        self.examiner.wins_in(position, attacker, moves, nodes.min(left))
    }

    /// The exact number of moves in which the mover wins, if it is at most `most`.
    fn quickest_win(&mut self, position: &Position, most: usize) -> Option<usize> {
        let mover = position.to_move()?;
        for moves in 1..=most {
            if self.wins_in(position, mover, moves, GLANCE_NODES)? {
                return Some(moves);
            }
        }
        None
    }

    /// Whether there is something to find, and few moves find it. `None` if that is not clear.
    fn is_fair(&mut self, position: &Position, aim: Aim, moves: usize) -> Option<bool> {
        let (mover, cells) = (position.to_move()?, by_promise(position));
        let (attacker, left, most) = match aim {
            Aim::Win => (mover, moves - 1, MOST_SOLUTIONS),
            Aim::Hold => (mover.other(), moves, 1),
        };
        if aim == Aim::Win && moves > 1 {
            // A forced block is no find. Nor is a win that outlives the idlest move, but some boards
            // have no others.
            let idled = after(position, *cells.last()?)?;
            let is_choosy = self.examiner.nodes < self.most_nodes / 4;
            if winning_cell(position, mover.other()).is_some()
                || (is_choosy && self.wins_in(&idled, mover, moves + 1, CHECK_NODES) == Some(true))
            {
                return Some(false);
            }
        }
        let mut solutions = Vec::new();
        for (tried, &cell) in cells.iter().enumerate() {
            let next = after(position, cell)?;
            if self.wins_in(&next, attacker, left, CHECK_NODES)? == (aim == Aim::Win) {
                solutions.push(next);
            }
            let seems_lost = aim == Aim::Hold && solutions.is_empty() && tried >= LIKELY_DEFENCES;
            if solutions.len() > most || seems_lost {
                return Some(false);
            }
        }
        let first = solutions.first().filter(|_| solutions.len() < cells.len())?;
        Some(
            aim == Aim::Win
                || (!first.status().is_over() && self.examiner.holds(first, moves).is_some()),
        )
    }
}
