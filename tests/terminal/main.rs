//! `play`, `puzzle` and `join`, through pipes and pseudo-terminals.
#![cfg(test)]

#[cfg(unix)]
mod full_screen;
mod home;
mod line_mode;
#[cfg(unix)]
mod pty;
