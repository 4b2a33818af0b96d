//! `noughts serve`, as real processes.
//!
//! Tests that need PostgreSQL, nginx or a mount of their own are ignored by default. Run them with
//! `scripts/with-postgres cargo test --test serve -- --include-ignored`.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking too")]

/// Makes two tests of each function that takes a new [`store::Store`]: one for each database.
macro_rules! on_both_databases {
    ($($test:ident),* $(,)?) => {
        mod sqlite {
            $(#[test]
            fn $test() {
                super::$test(&crate::store::Store::sqlite());
            })*
        }
        mod postgres {
            $(#[test]
            #[ignore = "needs scripts/with-postgres"]
            fn $test() {
                super::$test(&crate::store::Store::postgres());
            })*
        }
    };
}

mod client;
mod crowd;
mod event;
mod process;
mod store;
mod studies;

mod clocks;
mod cluster;
mod courtesies;
mod databases;
mod fairness;
mod faults;
mod guards;
mod limits;
mod live;
mod machine;
mod openapi;
mod operation;
mod play;
mod progress;
mod proxy;
mod rewinds;
mod seeks;
mod series;
mod tournament_faults;
mod tournaments;
mod upgrades;
mod variants;
