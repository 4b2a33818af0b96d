use noughts_engine::Machine;
use noughts_rules::Level;
use serde_json::json;

use crate::failure::bad_input;
use crate::options::{PositionOptions, SearchOptions, SeedOption};
use crate::output::{say, say_json};

const EXAMPLES: &str = "\
Examples:
  noughts move --moves \"1 5 9\"
  noughts move --board xo./.x./... --level medium
  noughts move --game gomoku --moves h8i9j10 --time 2s --json";

/// Print the machine's move in a position; best thinks for up to 1s unless told otherwise
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// How well to play: random, easy, medium, hard or best, or auto at its starting strength
    #[arg(long, default_value_t = Level::Best)]
    level: Level,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    position: PositionOptions,
    #[command(flatten)]
    search: SearchOptions,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let game = self.position.game()?;
        let mut machine = Machine::new(self.level, self.seed.seed());
        let cell = machine.choose(game.position(), &self.search.limits());
        let cell = cell.ok_or_else(|| bad_input("the game is over; give an earlier position"))?;
        if self.json { say_json(&json!({ "cell": cell })) } else { say(cell) }
    }
}
