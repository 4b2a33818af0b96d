//! Real games in real browsers. `scripts/test-all` runs these: they need the drivers named in
//! `driver`, and axe-core from `npm ci`.

mod access;
mod coach;
mod driver;
mod engines;
mod network;
mod play;
mod presses;
mod session;
mod study;
mod tournaments;
