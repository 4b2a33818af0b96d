//! The pages of a real server: as plain HTTP here, and in browsers under `browser`.

#![allow(clippy::unwrap_used, reason = "the fixtures of a test fail it by panicking")]

#[cfg(unix)]
mod browser;
mod club_rules;
mod coach;
mod games;
mod home;
mod learning;
mod lines;
mod offers;
mod puzzles;
mod records;
mod seeking;
mod site;
mod studies;
mod tournaments;
mod visitor;
mod weight;
