use std::io::{self, IsTerminal};
use std::{env, str::FromStr};

use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::filter_fn;
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;

use crate::Error;

/// How log lines are written. As text it is `text` or `json`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LogFormat {
    /// For people.
    Text,
    /// One JSON object a line.
    Json,
}

impl FromStr for LogFormat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().to_ascii_lowercase().as_str() {
            "text" => Ok(LogFormat::Text),
            "json" => Ok(LogFormat::Json),
            _ => Err(Error::Setting("use text or json".into())),
        }
    }
}

/// Sends the server's log to standard error, at the level in `RUST_LOG` or else at `info`. With
/// no `format`, it is text on a terminal and JSON elsewhere.
pub fn log_to_stderr(format: Option<LogFormat>) {
    let on_terminal = io::stderr().is_terminal();
    let lines = tracing_subscriber::fmt::layer().with_writer(io::stderr).log_internal_errors(false);
    let level = env::var("RUST_LOG").ok().and_then(|level| EnvFilter::try_new(level).ok());
    // Libraries log headers, statements and URLs, so none of their lines pass at any level.
    let log = tracing_subscriber::registry()
        .with(filter_fn(|line| line.target().starts_with("noughts")))
        .with(level.unwrap_or_else(|| EnvFilter::new("info")));
    // This fails only where the program already has a log, which is then the one to use.
    let _ = if format.map_or(on_terminal, |format| format == LogFormat::Text) {
        let colour = on_terminal && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        log.with(lines.with_target(false).with_ansi(colour)).try_init()
    } else {
        log.with(lines.json().flatten_event(true)).try_init()
    };
}
