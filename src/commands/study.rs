use noughts_rules::record::Tree;
use noughts_terminal::screen::App;
use noughts_terminal::{Setup, Store, has_screen};

use crate::failure::bad_input;
use crate::options::{RecordOptions, SearchOptions};

const EXAMPLES: &str = "\
Examples:
  noughts study                                   list your studies, or start one
  noughts study --game gomoku --rule renju        an empty board
  noughts study --board xx./.o./... --to-move x   a position from a book
  noughts study openings.lib                      a library, or any other record

A study is kept in the data folder as it changes. The file that it came from stays as it is.";

/// Set up positions, try lines with the engine and write notes, in the full screen
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Draw with ASCII characters only
    #[arg(long)]
    ascii: bool,
    #[command(flatten)]
    source: RecordOptions,
    #[command(flatten)]
    search: SearchOptions,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        if !has_screen() {
            let advice = "use `noughts analyze --lines N`, or the browser with `noughts serve`";
            return Err(bad_input(format!(
                "a study needs the full screen of a terminal; {advice}"
            )));
        }
        let tree = (!self.source.is_blank()).then(|| self.tree()).transpose()?;
        let setup = Setup::new(Store::open(), self.search.limits(), fastrand::u64(..));
        Ok(App::studying(tree, setup.with_ascii(self.ascii)).run()?)
    }

    fn tree(&self) -> anyhow::Result<(Tree, Option<usize>)> {
        let record = match self.source.file()? {
            None => self.source.record()?,
            Some(file) => match file.trees()? {
                Some(games) => return file.pick(games),
                None => file.record()?,
            },
        };
        Ok((Tree::from(&record), None))
    }
}
