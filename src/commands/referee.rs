pub(super) mod archive;
pub(super) mod summary;
pub(super) mod terms;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use noughts_tournament::{Match, Player, Sprt};

use crate::failure::bad_input;
use crate::interrupt::stop_on_ctrl_c;
use crate::output::{say, say_json};
use crate::progress::ProgressLine;
use archive::Archive;
use terms::Terms;

const EXAMPLES: &str = "\
Examples:
  noughts match best random
  noughts match hard medium --game gomoku --games 100 --concurrency 2
  noughts match best ./pbrain-other --game gomoku --time 300ms --sgf games.sgf
  noughts match \"./new engine\" \"./old engine\" --game gomoku --time 50ms --sprt 0,20
  noughts match best best --game gomoku --threads 2,1

A limit is one value for both sides, or A's and B's with a comma between them.
Ctrl-C ends the match and reports the games so far.";

/// The most games of a sequential test, unless `--games` says otherwise.
const SPRT_GAMES: usize = 20_000;

/// Referee a match between levels or outside engines, and measure the difference in Elo
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A level (random, easy, medium, hard, best, auto), or the path or command of a Gomocup engine
    a: Player,
    /// The opponent, in the same way; results are given for A
    b: Player,
    /// How many games; each opening is played from both sides [default: 20, or 20000 with --sprt]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Stop once it is clear which of two differences in Elo is nearer the truth, as in 0,10
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Add every game to this SGF file
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// Print a line for each game on standard error
    #[arg(long)]
    verbose: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    terms: Terms,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let usual = if self.sprt.is_some() { SPRT_GAMES } else { Match::DEFAULT_GAMES };
        let mut contest = self
            .terms
            .match_of([&self.a, &self.b], self.games.map_or(usual, |games| games as usize))?;
        contest.sprt = self.sprt;
        let mut archive = self.sgf.as_deref().map(Archive::new).transpose()?;
        // Engines run in process groups of their own, so a signal that ended us would leave them.
        let stop = stop_on_ctrl_c()?;

        let started = Instant::now();
        let line = (!self.verbose).then(|| ProgressLine::new("playing the first game"));
        let mut saved = Ok(());
        let report = contest.run(&stop, |played, report| {
            let standing = summary::standing(&contest, report);
            if let Some(line) = &line {
                line.set(standing);
            } else {
                // A line that cannot be written is no reason to stop the match.
                let _ = writeln!(io::stderr(), "{}  {standing}", summary::game(played));
            }
            if let Some(Err(error)) =
                archive.as_mut().map(|archive| archive.add(&played.record.to_sgf()))
            {
                saved = Err(error);
                stop.stop();
            }
        });
        drop(line);
        let report = report.map_err(|error| bad_input(error.to_string()))?;
        if self.json {
            say_json(&summary::object(&contest, &report, started.elapsed()))?;
        } else {
            say(summary::text(&contest, &report))?;
        }
        saved
    }
}
