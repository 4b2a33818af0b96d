use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Context;
use indicatif::{DecimalBytes, HumanCount};
use noughts_engine::solver::{Certificate, Distance, Job, Progress, Report, Solution, Value};
use noughts_rules::{Mark, Position, printable};
use serde_json::json;

use crate::failure::bad_input;
use crate::interrupt::stop_on_ctrl_c;
use crate::options::{PositionOptions, SolveOptions, note};
use crate::output::{say, say_json};
use crate::progress::ProgressLine;

const EXAMPLES: &str = "\
Examples:
  noughts solve
  noughts solve --moves \"5 2\"
  noughts solve --game 6,5,4 --distance
  noughts solve --game 9,4,4 --threads 2 --time 1m --json
  noughts solve --game 8,8,5 --proof 8,8,5.proof --checkpoint work

There is no time limit unless one is given. Ctrl-C stops the search and prints what was proved.";

/// Prove who wins a position under perfect play
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Go on until the quickest win is proved too, which can take far longer
    #[arg(long)]
    distance: bool,
    /// Write a certificate of the result, which `noughts verify` checks
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Keep the work in this folder, and go on from what is there
    #[arg(long, value_name = "DIR")]
    checkpoint: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionOptions,
    #[command(flatten)]
    search: SolveOptions,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let game = self.position.game()?;
        let limits = self.search.limits().with_stop(stop_on_ctrl_c()?);
        let (mut job, start) = (Job::new(game.position(), &limits), Instant::now());
        (job.distance, job.certify) = (self.distance, self.proof.is_some());
        let earlier =
            self.checkpoint.as_deref().map_or(Ok(0), |folder| resume(&mut job, folder))?;
        self.proof.as_deref().map(check_writable).transpose()?;

        let Report { solution, certificate, save_error, .. } = run_with_progress(job, "solving");
        let written = certificate.zip(self.proof.as_deref()).map(|(it, path)| write(&it, path));
        let (time, bytes) = (start.elapsed(), written.as_ref().and_then(|it| it.as_ref().ok()));
        // A result is printed even if it cannot be kept.
        if self.json {
            let mut object = to_json(&solution, time);
            object["earlier_nodes"] = json!(earlier);
            object["proof_bytes"] = json!(bytes);
            say_json(&object)?;
        } else {
            say(to_text(&solution, time))?;
            if let Some((path, &bytes)) = self.proof.as_deref().zip(bytes) {
                let path = printable(&path.display().to_string()).to_string();
                say(format!("Wrote the certificate to {path} ({}).", DecimalBytes(bytes)))?;
            }
        }
        if self.proof.is_some() && written.is_none() {
            note("no certificate was written: the search stopped before it had one");
        }
        written.transpose()?;
        save_error.map_or(Ok(()), Err).context("cannot save the checkpoint")
    }
}

/// Returns the nodes of earlier runs.
fn resume(job: &mut Job, folder: &Path) -> anyhow::Result<u64> {
    let refuse =
        |error| bad_input(format!("cannot use {} as the checkpoint: {error}", folder.display()));
    let earlier = job.keep_in(folder).map_err(refuse)?;
    if earlier > 0 {
        note(format!("going on from the checkpoint, after {} positions", HumanCount(earlier)));
    }
    Ok(earlier)
}

/// Finds out before a long solve, and changes nothing.
fn check_writable(path: &Path) -> anyhow::Result<()> {
    if path == "-" {
        return Err(bad_input("--proof needs a file, since standard output has the result"));
    }
    let is_new = path.symlink_metadata().is_err();
    // Opening a pipe and closing it again would end its reader.
    if is_new || path.is_file() || path.is_dir() {
        let opened = File::options().create(true).append(true).open(path);
        opened.map_err(|error| bad_input(format!("cannot write {}: {error}", path.display())))?;
    }
    if is_new {
        fs::remove_file(path)?;
    }
    Ok(())
}

/// Returns the size of the file.
pub(super) fn write(certificate: &Certificate, path: &Path) -> anyhow::Result<u64> {
    let write = || {
        File::create(path).and_then(|file| certificate.write(&file).and_then(|()| file.metadata()))
    };
    Ok(write().with_context(|| format!("cannot write {}", path.display()))?.len())
}

pub(super) fn run_with_progress(job: Job, title: &str) -> Report {
    let line = ProgressLine::new(title);
    job.run(&mut |Progress { value, nodes, .. }| {
        line.set(match value {
            Value::Unknown => format!("{title}: {} positions", HumanCount(nodes)),
            value => format!("{title}: {} positions; so far, {value}", HumanCount(nodes)),
        });
    })
}

pub(super) fn to_json(solution: &Solution, time: Duration) -> serde_json::Value {
    let (mut object, position) = (value_json(solution.value), &solution.position);
    object["game"] = json!(position.shape());
    object["rule"] = json!(position.rule());
    object["board"] = json!(position.to_string());
    object["to_move"] = json!(position.to_move());
    object["version"] = json!(env!("CARGO_PKG_VERSION"));
    object["best"] = json!(solution.best);
    object["line"] = json!(solution.line);
    object["nodes"] = json!(solution.nodes);
    object["seconds"] = json!(time.as_secs_f64());
    object
}

fn to_text(solution: &Solution, time: Duration) -> String {
    let mut lines = vec![verdict(&solution.position, solution.value)];
    if !solution.line.is_empty() {
        let mut end = solution.position.clone();
        let ends = solution.line.iter().any(|&cell| end.play(cell).is_ok_and(|s| s.is_over()));
        let names: Vec<_> = solution.line.iter().map(|&cell| end.shape().cell_name(cell)).collect();
        lines.push(format!("Best line: {}{}", names.join(" "), if ends { "" } else { " ..." }));
    }
    if solution.position.to_move().is_some() {
        lines.push(effort(solution.nodes, time));
    }
    lines.join("\n")
}

/// The fields that say what was proved of a position or a move.
pub(super) fn value_json(value: Value) -> serde_json::Value {
    let at_most = match value {
        Value::Win(_, distance) => Some(distance.at_most()),
        _ => None,
    };
    json!({
        "result": result_name(value),
        "plies": value.plies(),
        "plies_at_most": at_most,
        "cannot_win": cannot_win(value),
    })
}

/// The result as a program reads it.
pub(super) fn result_name(value: Value) -> String {
    value.outcome().map_or("unknown".into(), |outcome| outcome.to_string())
}

/// The sides that are proved to have no win, as a program reads them.
pub(super) fn cannot_win(value: Value) -> Vec<String> {
    let held = Mark::BOTH.into_iter().filter(|&mark| value.rules_out_win_for(mark));
    held.map(|mark| mark.to_string().to_lowercase()).collect()
}

/// What was proved of a position, as a sentence. A win is counted in the winner's own moves.
pub(super) fn verdict(position: &Position, value: Value) -> String {
    let Some(mover) = position.to_move() else { return format!("The game is over: {value}.") };
    let proved = match value {
        Value::Unknown => "unknown. Nothing was proved before the search stopped".into(),
        Value::CannotWin(_) => format!("unknown, but {value}. The search stopped there"),
        Value::Draw => "a draw with perfect play".into(),
        Value::Win(_, distance) => {
            let bound = if matches!(distance, Distance::AtMost(_)) { "at most " } else { "" };
            let moves = distance.at_most().div_ceil(2);
            format!("{value} in {bound}{moves} move{}", if moves == 1 { "" } else { "s" })
        }
    };
    format!("{mover} to move: {proved}.")
}

pub(super) fn effort(nodes: u64, time: Duration) -> String {
    let plural = if nodes == 1 { "" } else { "s" };
    format!("Searched {} position{plural} in {:.3} s.", HumanCount(nodes), time.as_secs_f64())
}
