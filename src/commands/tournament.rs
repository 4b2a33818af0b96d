mod field;
mod journal;
mod table;

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use noughts_play::wording::count;
use noughts_tournament::{Contestant, RoundRobin};

use super::referee::archive::Archive;
use super::referee::terms::Terms;
use crate::failure::bad_input;
use crate::interrupt::stop_on_ctrl_c;
use crate::options::note;
use crate::output::{say, say_json};
use crate::progress::ProgressLine;
use journal::{Entry, Journal};
use table::Table;

const EXAMPLES: &str = "\
Examples:
  noughts tournament easy medium hard --games 20
  noughts tournament --starter > bots/ada.py
  noughts tournament bots medium --game 7,7,4 --csv table.csv --sgf games.sgf --logs logs

After Ctrl-C or a kill, the same command goes on where it stopped.";

const STARTER: &str = include_str!("../../bots/starter.py");

/// Play a round robin of levels and programs, and rate them
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Levels, Gomocup engines (a path or a command), Python files, or folders of programs
    #[arg(value_name = "PLAYER", required_unless_present = "starter")]
    players: Vec<String>,

    /// How many games each two play; each opening is played from both sides
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u16).range(1..=10_000))]
    games: u16,

    /// Write the standings to this file, for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,

    /// Add every game to this SGF file, once the last has ended
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,

    /// Write NAME.log in this folder for each program, with every game that it forfeited
    #[arg(long, value_name = "FOLDER")]
    logs: Option<PathBuf>,

    /// Start from the first game, even if this tournament was stopped before
    #[arg(long)]
    afresh: bool,

    /// Print a bot in Python, to change and to enter
    #[arg(long, exclusive = true)]
    starter: bool,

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
        if self.starter {
            return say(STARTER.trim_end());
        }
        let mut event = self.round_robin()?;
        let mut archive = self.sgf.as_deref().map(Archive::new).transpose()?;
        self.check_outputs()?;
        let mut journal = Journal::open(&mut event, self.terms.given_seed(), self.afresh);
        self.play(&event, &mut journal)?;

        let table = Table::new(&event, journal.entries());
        self.csv.iter().try_for_each(|path| write(path, &table.csv()))?;
        if let Some(folder) = &self.logs {
            table.logs().iter().try_for_each(|(name, text)| write(&folder.join(name), text))?;
        }
        let (object, text) = (table.object(), table.text());
        if journal.entries().len() < event.games() {
            note("the tournament is not over; the same command goes on from here");
        } else {
            if let Some(archive) = &mut archive {
                journal.entries().iter().try_for_each(|entry| archive.add(&entry.sgf))?;
            }
            journal.remove();
        }
        if self.json { say_json(&object) } else { say(text) }
    }

    fn round_robin(&self) -> anyhow::Result<RoundRobin> {
        if self.terms.is_uneven() {
            return Err(bad_input("in a tournament all have the same limits; give each one value"));
        }
        let field = field::read(&self.players)?;
        let terms = self.terms.match_of([&field[0].player, &field[1].player], self.games.into())?;
        let mut contestants: Vec<Contestant> = Vec::new();
        for entrant in field {
            let mut contestant = terms.contestants[0].clone();
            (contestant.player, contestant.label) = (entrant.player, Some(entrant.name));
            // A slip of the organiser's is an error. What is wrong in a folder is its author's loss.
            if !entrant.is_from_folder {
                contestant.try_launch().map_err(bad_input)?;
            }
            contestants.push(contestant);
        }
        Ok(RoundRobin { terms, contestants })
    }

    /// Finds out before the games, and not after them, that their results cannot be written.
    fn check_outputs(&self) -> anyhow::Result<()> {
        let refuse =
            |path: &Path, error| bad_input(format!("cannot write to {}: {error}", path.display()));
        if let Some(path) = &self.csv {
            fs::File::options()
                .create(true)
                .append(true)
                .open(path)
                .map_err(|it| refuse(path, it))?;
        }
        self.logs
            .iter()
            .try_for_each(|path| fs::create_dir_all(path).map_err(|it| refuse(path, it)))
    }

    fn play(&self, event: &RoundRobin, journal: &mut Journal) -> anyhow::Result<()> {
        let done: HashSet<_> = journal.entries().iter().map(|it| (it.pair, it.number)).collect();
        let (stop, total) = (stop_on_ctrl_c()?, event.games());
        if !done.is_empty() {
            note(format!(
                "going on after {} of {total}; --afresh starts again",
                count(done.len(), "game")
            ));
        }
        let line = (!self.verbose).then(|| ProgressLine::new(format!("{}/{total}", done.len())));
        event.run(
            &stop,
            |pair, number| done.contains(&(pair, number)),
            |pair, played| {
                let entry = Entry::new(event, pair, &played);
                let words = entry.describe(event);
                journal.add(entry);
                let words = format!("{}/{total}  {words}", journal.entries().len());
                match &line {
                    Some(line) => line.set(words),
                    // A line that cannot be written is no reason to stop.
                    None => drop(writeln!(io::stderr(), "{words}")),
                }
            },
        );
        Ok(())
    }
}

fn write(path: &Path, text: &str) -> anyhow::Result<()> {
    fs::write(path, text).with_context(|| format!("cannot write to {}", path.display()))
}
