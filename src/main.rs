//! The `noughts` command: it parses arguments, calls a crate and prints.

mod cli;
mod commands;
mod failure;
mod interrupt;
mod options;
mod output;
mod progress;

use std::process::ExitCode;

fn main() -> ExitCode {
    cli::run().map_or_else(|error| failure::report(&error), |()| ExitCode::SUCCESS)
}
