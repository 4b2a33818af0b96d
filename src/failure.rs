//! How errors become a message and an exit status.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::process::ExitCode;

use noughts_rules::printable;

/// A wrong call or bad input, which exits with status 2. Any other error exits with 1.
#[derive(Debug)]
struct BadInput {
    cause: String,
    /// A second line, on what to do next.
    advice: Option<String>,
}

impl Display for BadInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)
    }
}

impl std::error::Error for BadInput {}

/// An error that the caller can mend by calling differently.
pub(crate) fn bad_input(cause: impl Display) -> anyhow::Error {
    BadInput { cause: cause.to_string(), advice: None }.into()
}

/// Cuts clap's paragraphs down to the cause and one line of advice.
pub(crate) fn wrong_call(mut error: clap::Error) -> anyhow::Error {
    error.remove(clap::error::ContextKind::Usage);
    let text = error.to_string();
    let one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let text = text.rsplit_once("For more information").map_or(text.as_str(), |(text, _)| text);
    let (cause, tip) = text.split_once("\n\n  tip:").unwrap_or((text, "see --help"));
    let cause = one_line(cause.trim_start_matches("error:"));
    BadInput { cause, advice: Some(one_line(tip)) }.into()
}

pub(crate) fn report(error: &anyhow::Error) -> ExitCode {
    let mut io_errors = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    if io_errors.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    // With standard error closed too, the status is all that can be said.
    let _ = writeln!(io::stderr(), "error: {}", printable(&format!("{error:#}")));
    let Some(BadInput { advice, .. }) = error.downcast_ref() else { return ExitCode::FAILURE };
    if let Some(advice) = advice {
        let _ = writeln!(io::stderr(), "tip: {}", printable(advice));
    }
    ExitCode::from(2)
}
