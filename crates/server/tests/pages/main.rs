//! The pages of a real server: as plain HTTP here, and in Chromium under `browser`.

#![allow(clippy::unwrap_used, reason = "the fixtures of a test fail it by panicking")]

mod browser;
mod coach;
mod games;
mod home;
mod puzzles;
mod records;
mod site;
mod visitor;
mod weight;
