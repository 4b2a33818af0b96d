//! One thread's share of a search: its state, and the steps that every kind of node takes.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use noughts_rules::Position;
use web_time::Instant;

use super::board::Board;
use super::cache::{EvaluationCache, Judgement};
use super::claims::Claims;
use super::correction::Corrections;
use super::evaluator::Evaluator;
use super::history::History;
use super::network::Network;
use super::picker::{MoveStack, Picker};
use super::square::Square;
use super::threats::Tactics;
use super::transposition::TranspositionTable;
use super::tuning::Tuning;
use super::vector::{Vectors, vectorised};
use crate::Stop;

/// How many nodes pass between looks at the limits: well under a millisecond.
const CHECK_EVERY: u64 = 256;

/// What the threads of one search have in common.
#[derive(Debug)]
pub(super) struct Shared<'a> {
    pub(super) table: &'a TranspositionTable,
    pub(super) cache: &'a EvaluationCache,
    /// `None` for a thread that is alone.
    pub(super) claims: Option<Claims>,
    pub(super) start: Instant,
    pub(super) deadline: Option<Instant>,
    pub(super) max_nodes: u64,
    pub(super) stop: &'a Stop,
    pub(super) nodes: AtomicU64,
    /// Raised by the first thread when it has its answer.
    pub(super) done: AtomicBool,
}

/// What a thread keeps from one search to the next.
#[derive(Debug)]
pub(super) struct ThreadData {
    pub(super) board: Board,
    history: Box<[History; 2]>,
    corrections: Corrections,
    pub(super) moves: MoveStack,
    evaluator: Evaluator,
}

impl ThreadData {
    pub(super) fn new(position: &Position, network: Arc<Network>) -> ThreadData {
        let board = Board::new(position);
        let evaluator = Evaluator::new(network, &board);
        ThreadData {
            board,
            evaluator,
            history: Box::new([History::new(), History::new()]),
            corrections: Corrections::new(),
            moves: MoveStack::default(),
        }
    }
}

#[derive(Debug)]
pub(super) struct Worker<'a> {
    pub(super) board: &'a mut Board,
    pub(super) history: &'a mut [History; 2],
    pub(super) corrections: &'a mut Corrections,
    pub(super) moves: &'a mut MoveStack,
    evaluator: &'a mut Evaluator,
    pub(super) shared: &'a Shared<'a>,
    pub(super) tuning: Tuning,
    pub(super) vectors: Vectors,
    /// Moves made, in the main search and in the search of fours.
    pub(super) nodes: u64,
    /// Once a limit is met every node returns at once, and its score means nothing.
    pub(super) stopped: bool,
}

impl<'a> Worker<'a> {
    pub(super) fn new(
        data: &'a mut ThreadData,
        position: &Position,
        shared: &'a Shared,
        tuning: Tuning,
        vectors: Vectors,
    ) -> Worker<'a> {
        let ThreadData { board, history, corrections, moves, evaluator } = data;
        board.set(position);
        vectorised!(vectors, |simd| evaluator.set(simd, board));
        Worker {
            board,
            history,
            corrections,
            moves,
            evaluator,
            shared,
            tuning,
            vectors,
            nodes: 0,
            stopped: false,
        }
    }

    pub(super) fn play(&mut self, square: Square) {
        self.nodes += 1;
        if self.nodes.is_multiple_of(CHECK_EVERY) {
            self.check_limits();
        }
        vectorised!(self.vectors, self.board.play(square));
    }

    pub(super) fn undo(&mut self) {
        vectorised!(self.vectors, self.board.undo());
    }

    #[cold]
    fn check_limits(&mut self) {
        let shared = self.shared;
        self.stopped |= shared.nodes.fetch_add(CHECK_EVERY, Relaxed) + CHECK_EVERY
            >= shared.max_nodes
            || shared.done.load(Relaxed)
            || shared.stop.is_stopped()
            || shared.deadline.is_some_and(|deadline| Instant::now() >= deadline);
    }

    /// The nodes of all threads, as far as this one knows.
    pub(super) fn all_nodes(&self) -> u64 {
        self.shared.nodes.load(Relaxed) + self.nodes % CHECK_EVERY
    }

    pub(super) fn tactics(&self) -> Tactics {
        vectorised!(self.vectors, self.board.tactics())
    }

    /// What the network makes of the position.
    pub(super) fn judge(&mut self) -> Judgement {
        let (cache, key) = (self.shared.cache, self.board.key());
        cache.probe(key).unwrap_or_else(|| {
            let estimate =
                vectorised!(self.vectors, |simd| self.evaluator.evaluate(simd, self.board));
            let judgement = Judgement { estimate, has_no_fours: false };
            cache.store(key, judgement);
            judgement
        })
    }

    /// Rates the moves onto the move stack, from which the caller pops them.
    pub(super) fn rate_moves(&mut self) -> Picker {
        vectorised!(self.vectors, |simd| {
            self.evaluator.rate(simd, self.board, self.moves.candidates(self.board));
            let history = &self.history[self.board.side().index()];
            self.moves.push(history.bonus(self.board, &self.tuning))
        })
    }

    pub(super) fn pick(&self, picker: &mut Picker) -> Option<(Square, i32)> {
        vectorised!(self.vectors, self.moves.pick(picker))
    }
}
