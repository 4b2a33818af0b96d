//! `play`, `puzzle` and `join`, through pipes and pseudo-terminals.
#![cfg(test)]

#[cfg(unix)]
mod anyone;
mod club_rules;
mod coach;
mod endings;
#[cfg(unix)]
mod full_screen;
mod home;
mod learning;
mod line_mode;
#[cfg(unix)]
mod offers;
#[cfg(unix)]
mod online;
#[cfg(unix)]
mod pty;
#[cfg(unix)]
mod server;
mod tournaments;
