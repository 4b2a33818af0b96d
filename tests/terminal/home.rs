//! A folder in which the program runs and keeps its data, so that no test touches the real one.

use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;

pub(crate) const PROGRAM: &str = env!("CARGO_BIN_EXE_noughts");
/// How long to wait for anything, on a machine that may be very busy.
pub(crate) const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) struct Home(TempDir);

impl Home {
    pub(crate) fn new() -> Home {
        Home(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn data(&self) -> PathBuf {
        self.path().join("data")
    }

    /// `arguments` are split at spaces.
    pub(crate) fn command(&self, arguments: &str) -> std::process::Command {
        let mut command = std::process::Command::new(PROGRAM);
        command.args(arguments.split_whitespace()).current_dir(self.path());
        command.env("NOUGHTS_DATA_DIR", self.data());
        command
    }

    pub(crate) fn run(
        &self,
        arguments: &str,
        input: impl Into<Vec<u8>>,
    ) -> assert_cmd::assert::Assert {
        let mut command = assert_cmd::Command::from_std(self.command(arguments));
        command.write_stdin(input).timeout(PATIENCE).assert()
    }

    /// What the program prints for `typed`, in which `;` ends a line. It must exit with status 0.
    pub(crate) fn dialogue(&self, arguments: &str, typed: &str) -> String {
        let ended = self.run(arguments, typed.replace(';', "\n")).success();
        String::from_utf8(ended.get_output().stdout.clone()).unwrap()
    }
}

#[track_caller]
pub(crate) fn assert_in_order(output: &str, parts: &[&str]) {
    parts.iter().fold(output, |rest, part| match rest.split_once(part) {
        Some((_, after)) => after,
        None => panic!("{part:?} is missing or out of order in:\n{output}"),
    });
}
