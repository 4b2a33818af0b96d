use std::path::PathBuf;

use anyhow::Context;

use crate::output::say;

const EXAMPLES: &str = "\
Examples:
  noughts man | man -l -
  noughts man --folder ~/.local/share/man/man1";

/// Print the manual page, or write one for each command
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Write noughts.1, noughts-play.1 and so on into this folder
    #[arg(long)]
    folder: Option<PathBuf>,
}

impl Args {
    pub(crate) fn run(self, cli: clap::Command) -> anyhow::Result<()> {
        if let Some(folder) = self.folder {
            let written = std::fs::create_dir_all(&folder)
                .and_then(|()| clap_mangen::generate_to(cli, &folder));
            return written.with_context(|| format!("cannot write to {}", folder.display()));
        }
        let mut page = Vec::new();
        clap_mangen::Man::new(cli).render(&mut page)?;
        say(String::from_utf8_lossy(&page).trim_end())
    }
}
