//! Depth-first search over live lines, with pairings and relevance zones. It proves draws, and
//! solves small boards outright.
//!
//! It plays a game in which an extra mark never harms its owner, as under `freestyle`. Under
//! `exact` it is given a [`View`] that is unfair to one side, and only that side's success counts.

mod order;
mod search;
mod web;

use noughts_rules::{Mark, Position};

use super::bits::{Bits, MOST_WORDS};
use super::board::Board;
use super::crew::{Halt, Worker};
use super::question::{Answer, Question};
use super::symmetry::Symmetries;
use search::Search;
use web::{Side, Web, defender_moves};

/// Which lines the search is shown. A side that succeeds with fewer lines of its own, against all
/// of the other's, succeeds in the real game too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum View {
    /// All of them. This is the real game if no line is fragile: none has an empty flank.
    Whole,
    /// None of the defender's, so that it can only block.
    Blocking,
    /// None of the fragile lines of this side.
    SturdyFor(Mark),
}

/// A question in the form that the search takes.
pub(super) struct Problem {
    lines: [Vec<Bits<MOST_WORDS>>; 2],
    mover: Side,
    moves: u16,
    /// The cell of the board that each cell of the search stands for.
    cells: Vec<usize>,
    symmetries: Vec<Vec<u16>>,
    position: Position,
}

/// The lines of `mark` that a mark of its own on an empty flank would spoil.
pub(super) fn fragile_lines(board: &Board, mark: Mark, moves: u16) -> Vec<u16> {
    if board.is_freestyle() {
        return Vec::new();
    }
    let flanked = board.empty_cells().flat_map(|cell| board.lines_flanked_by(cell));
    let mut lines: Vec<u16> =
        flanked.filter(|&line| board.lacks(line, mark, moves).is_some()).collect();
    lines.sort_unstable();
    lines
}

fn words_for(cells: usize) -> usize {
    [1, 2, 4].into_iter().find(|words| cells <= 64 * words).unwrap_or(MOST_WORDS)
}

impl Problem {
    pub(super) fn new(position: &Position, board: &Board, question: Question, view: View) -> Self {
        let Question { attacker, moves } = question;
        let attacks = position.to_move() == Some(attacker);
        let mover = if attacks { Side::Attacker } else { Side::Defender };
        let defences = if view == View::Blocking { 0 } else { defender_moves(moves, mover) };
        let ids = [(attacker, moves), (attacker.other(), defences)].map(|(mark, moves)| {
            let hidden = if view == View::SturdyFor(mark) {
                fragile_lines(board, mark, moves)
            } else {
                Vec::new()
            };
            let lines = board.live_lines(mark, moves);
            lines.filter(|line| hidden.binary_search(line).is_err()).collect::<Vec<u16>>()
        });
        let live: Bits<MOST_WORDS> =
            ids.iter().flatten().flat_map(|&line| board.gaps(line)).collect();
        // Cells keep their numbers if that costs no word, so that related positions share entries.
        let shape = board.shape();
        let renumber = words_for(live.len()) < words_for(shape.area());
        let cells: Vec<usize> =
            if renumber { live.iter().collect() } else { (0..shape.area()).collect() };
        let mut numbers = vec![0; shape.area()];
        (0..).zip(&cells).for_each(|(number, &cell)| numbers[cell] = number);
        let number = |cell: usize| usize::from(numbers[cell]);
        let lines =
            ids.map(|ids| ids.iter().map(|&line| board.gaps(line).map(number).collect()).collect());
        let symmetries = Symmetries::of(position);
        let symmetries = symmetries
            .images()
            .map(|image| cells.iter().map(|&cell| numbers[image[cell]]).collect());
        Problem {
            lines,
            mover,
            moves,
            symmetries: symmetries.collect(),
            cells,
            position: position.clone(),
        }
    }

    pub(super) fn solve(&self, worker: &mut Worker) -> Result<Answer, Halt> {
        match words_for(self.cells.len()) {
            1 => self.solve_in::<1>(worker),
            2 => self.solve_in::<2>(worker),
            4 => self.solve_in::<4>(worker),
            _ => self.solve_in::<MOST_WORDS>(worker),
        }
    }

    fn solve_in<const N: usize>(&self, worker: &mut Worker) -> Result<Answer, Halt> {
        let mut web = Web::<N>::new(self.mover, self.moves);
        for (lines, wide) in [&mut web.attack, &mut web.defence].into_iter().zip(&self.lines) {
            wide.iter().for_each(|line| lines.push(line.narrowed()));
        }
        let proof = Search::run(&web, &self.symmetries, worker)?;
        let cell = proof.cell.and_then(|cell| self.cells.get(usize::from(cell)));
        let cell = cell.and_then(|&cell| self.position.shape().cell_at(cell));
        Ok(Answer { wins_in: proof.wins_in, cell })
    }
}
