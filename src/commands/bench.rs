use serde_json::json;

use crate::output::{say, say_json};

const EXAMPLES: &str = "\
Examples:
  noughts bench
  noughts bench --json";

/// Time a fixed search, whose node count is the same on every machine
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let bench = noughts_engine::bench();
        let (nodes, seconds) = (bench.nodes, bench.time.as_secs_f64());
        let speed = (nodes as f64 / seconds) as u64;
        if self.json {
            say_json(&json!({ "nodes": nodes, "seconds": seconds, "nodes_per_second": speed }))
        } else {
            say(format!("{nodes} nodes in {seconds:.2} s: {speed} nodes a second"))
        }
    }
}
