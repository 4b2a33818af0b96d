//! Advice during a swap2 opening, where the strongest move is not the right one.

use noughts_rules::{Choice, Position, Swap2Step, Turn};

use super::hint::ESTIMATE;
use crate::machine::bounded;
use crate::{Limits, swap2};

/// What to do at `step`, and why. It takes a second unless `limits` say otherwise.
pub fn swap2_hint(position: &Position, step: Swap2Step, limits: &Limits) -> Option<(Turn, String)> {
    let mut rng = fastrand::Rng::with_seed(position.ply() as u64);
    let turn = swap2::take_turn(position, step, &bounded(limits), &mut rng)?;
    let advice = match turn {
        Turn::Place(cell) => {
            format!("Try {}, to keep the game even.", position.shape().cell_name(cell))
        }
        Turn::Choose(Choice::Take(mark)) => {
            format!("Try playing {mark}, which looks the better side.")
        }
        Turn::Choose(Choice::PlaceTwo) => return None,
    };
    Some((turn, format!("{advice} {ESTIMATE}")))
}
