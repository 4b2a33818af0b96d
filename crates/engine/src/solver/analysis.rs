//! The value of every legal move.

use std::time::Duration;

use noughts_rules::{Cell, Mark, Position};
use web_time::Instant;

use super::bounds::Bounds;
use super::budget::{Budget, slices};
use super::symmetry::Symmetries;
use super::{Distance, Solver, Value};
use crate::Limits;

/// The least time between two reports within one round of the moves.
const REPORT_EVERY: Duration = Duration::from_millis(50);

/// What [`Solver::analyze`] proved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The position that was asked about.
    pub position: Position,
    /// Its value.
    pub value: Value,
    /// Every legal move, in reading order.
    pub moves: Vec<MoveValue>,
    /// How many positions were visited.
    pub nodes: u64,
}

/// A legal move and what has been proved of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveValue {
    /// The move.
    pub cell: Cell,
    /// The value after it. A distance counts this move too.
    pub value: Value,
}

impl Analysis {
    /// Whether nothing is left to prove of any move.
    pub(crate) fn is_exact(&self) -> bool {
        self.moves.iter().all(|entry| entry.value.is_exact())
    }

    pub(crate) fn value_of(&self, cell: Cell) -> Value {
        let found = self.moves.binary_search_by_key(&cell, |entry| entry.cell);
        found.map_or(Value::Unknown, |at| self.moves[at].value)
    }

    /// Adds a proof about the position.
    pub(crate) fn learn(&mut self, value: Value) {
        self.value = combine(self.value, value);
    }

    /// Adds a proof about the move `cell`, and what follows from it for the position.
    pub(crate) fn learn_move(&mut self, cell: Cell, value: Value) {
        let found = self.moves.binary_search_by_key(&cell, |entry| entry.cell);
        if let (Ok(at), Some(mover)) = (found, self.position.to_move()) {
            self.moves[at].value = combine(self.moves[at].value, value);
            let values: Vec<Value> = self.moves.iter().map(|entry| entry.value).collect();
            self.learn(best_of(mover, &values));
        }
    }
}

/// The bounds on a position and its moves. Moves that mirror each other share theirs.
#[derive(Debug)]
pub(super) struct Moves {
    pub(super) root: Bounds,
    pub(super) replies: Vec<Bounds>,
    /// Each legal move, with its place in `replies`.
    pub(super) cells: Vec<(Cell, usize)>,
}

impl Moves {
    pub(super) fn new(root: Bounds) -> Moves {
        let symmetries = Symmetries::of(&root.position);
        let (mut replies, mut cells) = (Vec::new(), Vec::<(Cell, usize)>::new());
        for cell in root.position.legal_moves() {
            let first = symmetries.first_image(cell);
            if let Ok(twin) = cells.binary_search_by_key(&first, |&(cell, _)| cell) {
                cells.push((cell, cells[twin].1));
            } else if let Some(reply) = root.after(cell) {
                cells.push((cell, replies.len()));
                replies.push(reply);
            }
        }
        Moves { root, replies, cells }
    }

    pub(super) fn values(&self) -> impl Iterator<Item = MoveValue> {
        let value = |at: usize| self.replies[at].value().one_ply_earlier();
        self.cells.iter().map(move |&(cell, at)| MoveValue { cell, value: value(at) })
    }

    fn analysis(&self, nodes: u64) -> Analysis {
        let moves: Vec<MoveValue> = self.values().collect();
        let own = self.root.value();
        let value = self.root.position.to_move().map_or(own, |mover| {
            let values: Vec<Value> = moves.iter().map(|entry| entry.value).collect();
            combine(own, best_of(mover, &values))
        });
        Analysis { position: self.root.position.clone(), value, moves, nodes }
    }
}

/// The value of a position, as far as it follows from those of its moves.
fn best_of(mover: Mark, moves: &[Value]) -> Value {
    let wins = |mark| {
        moves.iter().filter_map(move |value| match *value {
            Value::Win(winner, distance) if winner == mark => Some(distance),
            _ => None,
        })
    };
    let is_exact = |distance: Distance| matches!(distance, Distance::Exactly(_));
    if let Some(plies) = wins(mover).map(Distance::at_most).min() {
        let settled = |value: &Value| value.rules_out_win_for(mover) || value.plies().is_some();
        let exact = plies == 1 || moves.iter().all(settled);
        return Value::Win(mover, if exact { Distance::Exactly } else { Distance::AtMost }(plies));
    }
    let other = mover.other();
    let longest = wins(other).max_by_key(|&distance| (distance.at_most(), is_exact(distance)));
    if let Some(distance) = longest.filter(|_| wins(other).count() == moves.len()) {
        return Value::Win(other, distance);
    }
    let mover_held = moves.iter().all(|value| value.rules_out_win_for(mover));
    match (mover_held, moves.iter().any(|value| value.rules_out_win_for(other))) {
        (true, true) => Value::Draw,
        (true, false) => Value::CannotWin(mover),
        (false, true) => Value::CannotWin(other),
        (false, false) => Value::Unknown,
    }
}

/// All that two proved values of one position say together.
fn combine(first: Value, second: Value) -> Value {
    match (first, second) {
        (Value::Win(_, Distance::Exactly(_)), _) => first,
        (Value::Win(_, Distance::AtMost(a)), Value::Win(_, Distance::AtMost(b))) if a < b => first,
        (_, Value::Win(..) | Value::Draw) | (Value::Unknown, _) => second,
        (Value::CannotWin(a), Value::CannotWin(b)) if a != b => Value::Draw,
        _ => first,
    }
}

impl Solver {
    /// Proves the value and the exact distance of each legal move. The moves take equal turns, so
    /// when the limits run out each has had its share. `progress` gets the table as it fills.
    pub fn analyze(
        &mut self,
        position: &Position,
        limits: &Limits,
        mut progress: impl FnMut(&Analysis),
    ) -> Analysis {
        let budget = &mut Budget::new(limits);
        let mut moves = Moves::new(Bounds::new(position.clone()));
        let mut reported = Instant::now();
        for slice in slices() {
            if moves.replies.iter().all(Bounds::is_exact) || budget.is_spent() {
                break;
            }
            // What is proved of the position itself carries over to every move.
            let open = moves.replies.iter().filter(|reply| !reply.is_decided()).count() as u64;
            moves.root.decide(&mut self.prover, budget, slice * open.div_ceil(4));
            for at in 0..moves.replies.len() {
                let reply = &mut moves.replies[at];
                reply.inherit(&moves.root);
                reply.decide(&mut self.prover, budget, slice.div_ceil(4));
                // Results come before distances.
                reply.measure(&mut self.prover, budget, if open > 0 { slice / 8 } else { slice });
                if reported.elapsed() >= REPORT_EVERY {
                    progress(&moves.analysis(budget.nodes));
                    reported = Instant::now();
                }
            }
            progress(&moves.analysis(budget.nodes));
        }
        moves.analysis(budget.nodes)
    }
}
