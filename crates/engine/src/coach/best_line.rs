//! Best play from a solved position, for a person to step through.

use noughts_rules::{Cell, Position};

use super::{after, glance};
use crate::Limits;
use crate::scratch_board::ScratchBoard;
use crate::solver::Solver;

/// Continues `line`, which begins at `start`, to the end of the game. It stops short only where
/// no move is plain, and a search, each of which gets `limits`, proves nothing.
pub(super) fn play_out(
    solver: &mut Solver,
    start: &Position,
    mut line: Vec<Cell>,
    mut limits: impl FnMut() -> Limits,
) -> Vec<Cell> {
    while let Some(end) = after_all(start, &line).filter(|end| !end.status().is_over()) {
        let mut more = solver.solve_distance(&end, &limits(), |_| ()).line;
        if more.is_empty() {
            more.extend(glance::solve(&end).1);
        }
        if more.is_empty() {
            break;
        }
        line.extend(more);
    }
    end_naturally(start, &mut line);
    line
}

pub(super) fn after_all(start: &Position, line: &[Cell]) -> Option<Position> {
    line.iter().try_fold(start.clone(), |position, &cell| after(&position, cell))
}

/// Makes the loser of `line` block one threat of the last fork. To the solver every move there is
/// as good as any other, but a person would be puzzled by one in a far corner.
fn end_naturally(start: &Position, line: &mut [Cell]) {
    let [lead_up @ .., block, win] = line else { return };
    let Some(end) = after_all(start, lead_up) else { return };
    let Some(loser) = end.to_move() else { return };
    let mut threats = ScratchBoard::of(&end).threats(loser.other());
    if threats.contains(win) && !threats.contains(block) {
        threats.retain(|&threat| {
            after(&end, threat).is_some_and(|it| it.wins_at(*win, loser.other()))
        });
        *block = threats.first().copied().unwrap_or(*block);
    }
}
