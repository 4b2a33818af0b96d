//! The checks that the solver is sound.

mod club;
mod large;
mod minimax;
mod set_ups;
mod small;
