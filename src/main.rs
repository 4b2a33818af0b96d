//! The `noughts` command: it parses arguments, calls a crate and prints.

mod cli;
mod commands;
mod failure;
mod options;
mod output;

use std::process::ExitCode;

fn main() -> ExitCode {
    cli::run().map_or_else(|error| failure::report(&error), |()| ExitCode::SUCCESS)
}
