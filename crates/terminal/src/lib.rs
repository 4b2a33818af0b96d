//! The terminal interfaces of noughts.

mod diagram;

pub use diagram::diagram;
