//! The checks that the solver is sound.

mod large;
mod minimax;
mod small;
