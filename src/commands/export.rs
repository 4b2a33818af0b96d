use std::io::{self, IsTerminal, Write};

use noughts_engine::coach;
use noughts_play::{Looks, study::Study};
use noughts_rules::printable;
use noughts_rules::record::{Export, Format, MAX_BYTES, Record};

use crate::failure::bad_input;
use crate::options::{RecordOptions, note};

const EXAMPLES: &str = "\
Examples:
  noughts export --to sgf --moves \"5 1 9\" > game.sgf
  noughts export --to sgf openings.lib > openings.sgf
  noughts export --to lib book.sgf > book.lib
  noughts export --to moves match.sgf --pick 3
  noughts export --to svg --stones --rows-up game.psq > diagram.svg

What a format cannot hold is named on standard error first.";

/// Write a game to standard output as SGF, RenLib, psq, a list of moves or a diagram
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Target,
    /// In a diagram, draw black and white stones
    #[arg(long)]
    stones: bool,
    /// In a diagram, put row 1 at the bottom, as renju books do
    #[arg(long)]
    rows_up: bool,
    #[command(flatten)]
    source: RecordOptions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Target {
    /// Keeps everything, and without --pick every game of a file
    Sgf,
    /// For RenLib: the variations, comments and labels
    #[value(alias = "renlib")]
    Lib,
    /// For Piskvork and Gomocup: the size, the rule, the moves and the result
    Psq,
    /// The moves alone, on one line
    Moves,
    /// A picture of the position, with numbered moves
    Svg,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        if self.to == Target::Lib && io::stdout().is_terminal() {
            return Err(bad_input("a library is not text; send it to a file with > book.lib"));
        }
        let bytes = self.bytes()?;
        if bytes.len() > MAX_BYTES {
            note("this is written whole, but at over 64 MB it is too large to be read here again");
        }
        let mut out = io::stdout().lock();
        if out.is_terminal() {
            let text = String::from_utf8_lossy(&bytes);
            text.lines().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
        } else {
            out.write_all(&bytes)?;
        }
        Ok(out.flush()?)
    }

    fn bytes(&self) -> anyhow::Result<Vec<u8>> {
        let Some(file) = self.source.file()? else { return self.of_record(&self.source.record()?) };
        // A whole tree is not played, so that a book with passes or illegal moves passes through.
        let games = if matches!(self.to, Target::Sgf | Target::Lib) { file.trees()? } else { None };
        match (games, self.to) {
            (None, _) => self.of_record(&file.record()?),
            (Some(games), Target::Sgf) if games.len() > 1 && !file.is_picked() => {
                Ok(games.to_sgf().into())
            }
            (Some(games), to) => {
                let (tree, _) = file.pick(games)?;
                let format = if to == Target::Sgf { Format::Sgf } else { Format::RenLib };
                Ok(announced(tree.export(format, tree.root()).map_err(bad_input)?))
            }
        }
    }

    fn of_record(&self, record: &Record) -> anyhow::Result<Vec<u8>> {
        let format = match self.to {
            Target::Sgf => Format::Sgf,
            Target::Lib => Format::RenLib,
            Target::Psq => Format::Psq,
            Target::Moves => Format::Moves,
            Target::Svg => {
                let (tree, node) = coach::tree_of(record, &record.game, None);
                let mut study = Study::new(tree);
                study.go_to(node);
                return Ok(study
                    .diagram(Looks { stones: self.stones, numbers: true, upward: self.rows_up })
                    .into());
            }
        };
        Ok(announced(record.export(format).map_err(bad_input)?))
    }
}

fn announced(export: Export) -> Vec<u8> {
    export.dropped_in_words().inspect(|words| note(format!("this format drops {words}")));
    export.bytes
}
