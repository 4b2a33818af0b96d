//! `play`, `puzzle` and `join`, through pipes and pseudo-terminals.
#![cfg(test)]

mod coach;
#[cfg(unix)]
mod full_screen;
mod home;
mod line_mode;
#[cfg(unix)]
mod online;
#[cfg(unix)]
mod pty;
