//! Judging a move that is meant not to lose.

use noughts_rules::{Cell, Level, MoveError, Position};

use super::examiner::{Examiner, JUDGING_NODES, SMALL_NODES};
use super::{Finding, Ruling};
use crate::Machine;
use crate::coach::{Hint, Reason, after};
use crate::levels::by_promise;
use crate::solver::{Solver, Value};

impl Examiner {
    /// What is proved of `position`, unless the side to move is found to win: in `moves`, or by a
    /// longer way that comes cheaply. It starts afresh, so that the answer is the same each time.
    pub(super) fn holds(&mut self, position: &Position, moves: usize) -> Option<Value> {
        let attacker = position.mover();
        self.solver = Solver::new();
        if self.wins_in(position, attacker, moves, JUDGING_NODES) == Some(true) {
            return None;
        }
        let value = self.solve(position, SMALL_NODES).value;
        (!matches!(value, Value::Win(winner, _) if winner == attacker)).then_some(value)
    }

    /// Judges `cell` for a mover who is to stop a win in `moves`.
    pub(in crate::coach) fn judge_defence(
        &mut self,
        position: &Position,
        cell: Cell,
        moves: usize,
    ) -> Result<Ruling, MoveError> {
        let (attacker, mut tried) = (position.mover().other(), position.clone());
        tried.play(cell)?;
        let reason = Reason::of_value(position, cell, Value::Unknown);
        let Some(value) = self.holds(&tried, moves) else {
            let (replies, _) = self.best_line(&tried);
            let first = replies.first().map(|&reply| position.shape().cell_name(reply));
            let upshot = if replies.len() == 1 { " and wins" } else { ", and can force a win" };
            let message = format!("{attacker} answers {}{upshot}.", first.unwrap_or_default());
            return Ok(Ruling { finding: Finding::Wrong, replies, message, cells: reason.cells });
        };
        let message = if value.rules_out_win_for(attacker) {
            format!("{reason} Now {attacker} cannot force a win.")
        } else {
            format!("{reason} No sure win is found for {attacker} now.")
        };
        Ok(Ruling { finding: Finding::Solved, replies: Vec::new(), message, cells: reason.cells })
    }

    /// Judges `cell` for a mover who is not to lose a small game, and answers it as `best` does.
    pub(in crate::coach) fn judge_survival(
        &mut self,
        position: &Position,
        cell: Cell,
    ) -> Result<Ruling, MoveError> {
        let mut ruling = self.judge_defence(position, cell, position.shape().area())?;
        let tried = after(position, cell).filter(|_| ruling.finding == Finding::Solved);
        let Some(mut tried) = tried else { return Ok(ruling) };
        let seed = (position.ply() + position.shape().index(cell)) as u64;
        let reply = Machine::new(Level::Best, seed).choose(&tried, &self.limits(JUDGING_NODES));
        if let Some(reply) = reply {
            let (mark, name) = (tried.mover(), tried.shape().cell_name(reply));
            if !tried.play(reply)?.is_over() {
                ruling.finding = Finding::Right(0);
            }
            (ruling.replies, ruling.message) = (vec![reply], format!("{mark} answers {name}."));
        }
        ruling.cells.clear();
        Ok(ruling)
    }

    /// A move that stops a win in `moves`.
    pub(in crate::coach) fn holding_hint(
        &mut self,
        position: &Position,
        moves: usize,
    ) -> Option<Hint> {
        let holds = |&cell: &Cell| {
            after(position, cell).and_then(|next| self.holds(&next, moves)).is_some()
        };
        let cell = by_promise(position).into_iter().find(holds)?;
        self.check().ok().map(|()| Hint::new(position, cell, Value::Unknown))
    }
}
