use std::io;

use noughts_rules::Level;
use noughts_tournament::Brain;

use crate::options::{SearchOptions, SeedOption};

const EXAMPLES: &str = "\
Examples:
  printf 'START 15\\nTURN 7,7\\nEND\\n' | noughts engine
  noughts match --game gomoku \"noughts engine --level hard\" medium

Tournament managers such as Piskvork and c-gomoku-cli look for a program named pbrain-NAME. Copy or
link this one to pbrain-noughts, and it runs this command when given no arguments. The time and
threads that a manager sends replace --time and --threads.";

/// Speak the Gomocup protocol on standard input and output
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// How well to play: random, easy, medium, hard or best, or auto at its starting strength
    #[arg(long, default_value_t = Level::Best)]
    level: Level,
    #[command(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    search: SearchOptions,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let mut brain = Brain::new(self.level, self.seed.seed(), self.search.limits());
        Ok(brain.serve_stoppable(io::stdin(), io::stdout().lock())?)
    }
}
