//! What anyone can see of a position, with no search.

use noughts_rules::{Position, Status};

use super::after;
use crate::scratch_board::ScratchBoard;
use crate::solver::{Distance, Value};

/// The value, if the game is over, or a threat or a fork settles it, now or after forced blocks.
pub(super) fn value(position: &Position) -> Value {
    let won = |mark, plies| Value::Win(mark, Distance::Exactly(plies));
    let Some(mover) = position.to_move() else {
        let Status::Won(winner) = position.status() else { return Value::Draw };
        return won(winner, 0);
    };
    let board = ScratchBoard::of(position);
    match board.threats(mover.other())[..] {
        _ if !board.threats(mover).is_empty() => won(mover, 1),
        [_, _, ..] => won(mover.other(), 2),
        [block] => {
            after(position, block).map_or(Value::Unknown, |next| value(&next).one_ply_earlier())
        }
        [] if board.forks(mover).is_empty() => Value::Unknown,
        [] => won(mover, 3),
    }
}
