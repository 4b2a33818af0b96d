use std::path::PathBuf;

use noughts_rules::printable;
use noughts_server::{Database, Error};

use crate::failure::bad_input;
use crate::output::say;

const EXAMPLES: &str = "\
Examples:
  noughts database backup games-monday.sqlite
  noughts database copy --from games.sqlite postgres://noughts@localhost/noughts";

/// Back up a server's games, or copy them into PostgreSQL
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(subcommand)]
    action: Action,
    /// The SQLite file to read [default: games.sqlite in the data folder]
    #[arg(long, value_name = "PATH", global = true)]
    from: Option<String>,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    /// Write a consistent copy of a SQLite database, even while a server uses it
    Backup {
        /// The new file
        file: PathBuf,
    },
    /// Copy every game into PostgreSQL; games that are already there are left as they are
    Copy {
        /// The postgres:// URL to copy to [default: DATABASE_URL]
        #[arg(env = "NOUGHTS_DATABASE", hide_env_values = true)]
        url: Option<String>,
    },
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let from = self.from.filter(|path| !path.is_empty());
        let source = from.as_deref().map_or_else(Database::in_data_folder, str::parse);
        let source = source.map_err(server_failure)?;
        let runtime = tokio::runtime::Runtime::new()?;
        let report = match self.action {
            Action::Backup { file } => {
                let saved = runtime.block_on(source.back_up(&file)).map_err(server_failure)?;
                format!("Saved {} to {}", games(saved), file.display())
            }
            Action::Copy { url } => {
                let target = named_database(url.as_deref())?;
                let target =
                    target.ok_or_else(|| bad_input("give the postgres:// URL to copy to"))?;
                let copied = runtime.block_on(source.copy_into(&target)).map_err(server_failure)?;
                let (added, skipped) = (games(copied.added), copied.skipped);
                format!("Copied {added} to {target}; {skipped} already there")
            }
        };
        say(printable(&report))
    }
}

fn games(count: u64) -> String {
    format!("{count} {}", if count == 1 { "game" } else { "games" })
}

/// The database in `text`, or else in `DATABASE_URL`. This is not left to clap, whose errors would
/// quote a mistyped URL with its password.
pub(super) fn named_database(text: Option<&str>) -> anyhow::Result<Option<Database>> {
    let text = text.filter(|text| !text.is_empty());
    text.map_or_else(Database::from_environment, |text| text.parse().map(Some))
        .map_err(server_failure)
}

pub(super) fn server_failure(error: Error) -> anyhow::Error {
    if matches!(error, Error::Setting(_)) { bad_input(error) } else { error.into() }
}
