use clap_complete::Shell;

use crate::output::say;

const EXAMPLES: &str = "\
Examples:
  noughts completions bash > ~/.local/share/bash-completion/completions/noughts
  noughts completions fish > ~/.config/fish/completions/noughts.fish";

/// Print the script that lets a shell complete commands and flags
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The shell
    shell: Shell,
}

impl Args {
    pub(crate) fn run(self, mut cli: clap::Command) -> anyhow::Result<()> {
        // Straight to standard output, the generator would panic on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut cli, "noughts", &mut script);
        say(String::from_utf8_lossy(&script).trim_end())
    }
}
