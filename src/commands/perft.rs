use noughts_rules::perft;
use serde_json::json;

use crate::options::PositionOptions;
use crate::output::{say, say_json};

const EXAMPLES: &str = "\
Examples:
  noughts perft 9
  noughts perft 5 --game 4,4,3 --json";

/// Count the move sequences of exactly a given length
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The number of moves; a finished game is not extended
    depth: usize,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionOptions,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let nodes = perft(self.position.game()?.position(), self.depth);
        if self.json {
            say_json(&json!({ "depth": self.depth, "nodes": nodes }))
        } else {
            say(nodes)
        }
    }
}
