//! What anyone can see of a position, with no search.

use noughts_rules::{Cell, Position, Status};

use super::after;
use super::reason::one_ply_earlier;
use super::sketch::Sketch;
use crate::solver::{Distance, Value};

/// The value, if the game is over, or a threat or a fork settles it, now or after forced blocks.
pub(super) fn value(position: &Position) -> Value {
    let won = |mark, plies| Value::Win(mark, Distance::Exactly(plies));
    let Some(mover) = position.to_move() else {
        let Status::Won(winner) = position.status() else { return Value::Draw };
        return won(winner, 0);
    };
    let board = Sketch::of(position);
    match board.threats(mover.other())[..] {
        _ if !board.threats(mover).is_empty() => won(mover, 1),
        [_, _, ..] => won(mover.other(), 2),
        [block] => {
            after(position, block).map_or(Value::Unknown, |next| one_ply_earlier(value(&next)))
        }
        [] if board.forks(mover).is_empty() => Value::Unknown,
        [] => won(mover, 3),
    }
}

/// Makes the loser of `line` block one threat of the last fork. To the solver every move there is
/// as good as any other, but a person would be puzzled by one in a far corner.
pub(super) fn end_naturally(start: &Position, line: &mut [Cell]) {
    let [lead_up @ .., block, win] = line else { return };
    let end = lead_up.iter().try_fold(start.clone(), |position, &cell| after(&position, cell));
    let Some((end, loser)) = end.and_then(|end| end.to_move().map(|loser| (end, loser))) else {
        return;
    };
    let mut threats = Sketch::of(&end).threats(loser.other());
    if threats.contains(win) && !threats.contains(block) {
        threats.retain(|threat| threat != win);
        *block = threats.first().copied().unwrap_or(*block);
    }
}
