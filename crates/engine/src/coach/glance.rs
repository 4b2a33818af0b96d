//! What anyone can see of a position, with no search.

use noughts_rules::{Cell, Position, Status};

use super::after;
use crate::scratch_board::ScratchBoard;
use crate::solver::{Distance, Value};

/// The value, if the game is over, or a threat or a fork settles it, now or after forced blocks.
pub(super) fn value(position: &Position) -> Value {
    solve(position).0
}

/// That value, and the move that goes with it where there is a win, a block or a fork to play.
pub(super) fn solve(position: &Position) -> (Value, Option<Cell>) {
    let won = |mark, plies| Value::Win(mark, Distance::Exactly(plies));
    let Some(mover) = position.to_move() else {
        let Status::Won(winner) = position.status() else { return (Value::Draw, None) };
        return (won(winner, 0), None);
    };
    let board = ScratchBoard::of(position);
    if let Some(&win) = board.threats(mover).first() {
        return (won(mover, 1), Some(win));
    }
    let Some(&threat) = board.threats(mover.other()).first() else {
        let wins = [board.forks(mover), board.traps(mover)].concat();
        return wins.first().map_or((Value::Unknown, None), |&win| (won(mover, 3), Some(win)));
    };
    match board.blocks(mover.other())[..] {
        [] => {
            let mut tries = [threat].into_iter().chain(position.legal_moves());
            (won(mover.other(), 2), tries.find(|&cell| position.foul(cell).is_none()))
        }
        [block] => {
            let next = after(position, block).map_or(Value::Unknown, |next| value(&next));
            (next.one_ply_earlier(), Some(block))
        }
        _ => (Value::Unknown, None),
    }
}
