use noughts_rules::record::{self, ReadOptions, Record};

use crate::options::{RecordOptions, note};
use crate::output::say;

const EXAMPLES: &str = "\
Examples:
  noughts export --to sgf --moves \"5 1 9\" > game.sgf
  noughts export --to sgf --load gomocup.psq
  noughts export --to moves match.sgf --pick 3";

/// Write a game to standard output as SGF, psq or a list of moves
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Target,
    #[command(flatten)]
    source: RecordOptions,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Target {
    /// Keeps names, result, clocks, variations, K and rule, but no comments on moves
    Sgf,
    /// For Piskvork and Gomocup: the size and the moves
    Psq,
    /// The moves alone, on one line
    Moves,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let record = self.source.record()?;
        let text = match self.to {
            Target::Sgf => record.to_sgf(),
            Target::Psq => record.to_psq(),
            Target::Moves => record.to_move_list(),
        };
        note_what_is_lost(&record, &text);
        say(text.trim_end())
    }
}

fn note_what_is_lost(record: &Record, text: &str) {
    let (shape, rule) = (record.game.shape(), record.game.rule());
    let reread = record::read(text.as_bytes(), ReadOptions::default()).ok().map(|l| l.record);
    if reread.as_ref().is_none_or(|it| (it.game.shape(), it.game.rule()) != (shape, rule)) {
        note(format!("this format loses the game; read it with --game {shape} --rule {rule}"));
    }
    if record.setup > 0 && reread.is_none_or(|it| it.setup == 0) {
        note("this format holds only moves, so it gives the marks in an invented order");
    }
}
