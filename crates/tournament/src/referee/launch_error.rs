use std::io;
use std::path::Path;

use noughts_rules::printable;

/// A program that cannot be started.
#[derive(Debug, thiserror::Error)]
#[error("cannot run '{program}': {cause}; {advice}")]
pub struct LaunchError {
    program: String,
    cause: io::Error,
    advice: String,
}

impl LaunchError {
    pub(super) fn new(program: &str, cause: io::Error) -> LaunchError {
        let (is_file, program) = (Path::new(program).is_file(), printable(program));
        let command =
            format!("give the command that runs it in quotes, as in \"python3 {program}\"");
        let advice = match cause.kind() {
            _ if !is_file => "give a level, such as easy or best, or an engine's path".into(),
            io::ErrorKind::PermissionDenied => {
                format!("allow it with chmod +x {program}, or {command}")
            }
            _ => command,
        };
        LaunchError { program, cause, advice }
    }

    pub(super) fn cause(&self) -> String {
        format!("{}: {}", self.program, self.cause)
    }
}
