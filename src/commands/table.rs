use std::fs;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::{Duration, Instant};

use indicatif::HumanCount;
use noughts_engine::solver::{Job, Report, Solution, Value};
use noughts_rules::{Position, Rule, Shape, Variant};
use serde_json::json;

use super::solve::{cannot_win, result_name, run_with_progress, to_json, write};
use crate::failure::bad_input;
use crate::interrupt::stop_on_ctrl_c;
use crate::options::{RULE_HELP, SolveOptions, note};
use crate::output::{say, say_json};

/// For each board, where neither time nor nodes are given.
const DEFAULT_TIME: Duration = Duration::from_secs(10);

const EXAMPLES: &str = "\
Examples:
  noughts table 3-8,3-5,3-4
  noughts table 5-9,5-7,5 --nodes 1000000 --csv > values.csv
  noughts table 4-7,4,4 6,6,5 --rule exact --proofs certificates

Each board gets 10 s, unless --time or --nodes is given. Ctrl-C ends the table at the board in hand.";

/// Solve a range of empty boards, and print a table of their values
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// WIDTH,HEIGHT,K, where each is a number or a range, as in 3-8,3-5,4
    #[arg(required = true, value_name = "GAMES")]
    games: Vec<Games>,
    #[arg(long, help = RULE_HELP)]
    rule: Option<Rule>,
    /// Write a certificate for each settled board into this folder
    #[arg(long, value_name = "DIR")]
    proofs: Option<PathBuf>,
    /// Print comma-separated values
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SolveOptions,
}

/// The games of some ranges in which a line fits, by k, then height, then width.
#[derive(Clone, Debug)]
struct Games(Vec<Shape>);

impl FromStr for Games {
    type Err = String;

    fn from_str(text: &str) -> Result<Games, String> {
        if let Ok(shape) = text.parse() {
            return Ok(Games(vec![shape]));
        }
        let range = |text: &str| -> Option<RangeInclusive<usize>> {
            let (first, last) =
                text.split_once('-').or(text.split_once("..")).unwrap_or((text, text));
            let (first, last) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
            (1 <= first && first <= last && last <= Shape::MAX_SIDE).then_some(first..=last)
        };
        let ranges: Option<Vec<_>> = text.split(',').map(range).collect();
        let Some([widths, heights, ks]) = ranges.as_deref() else {
            let most = Shape::MAX_SIDE;
            return Err(format!(
                "give WIDTH,HEIGHT,K, each a number or a rising range from 1 to {most}, as in 3-8,3-5,4"
            ));
        };
        let mut shapes = Vec::new();
        for k in ks.clone() {
            for height in heights.clone() {
                shapes.extend(widths.clone().filter_map(|width| Shape::new(width, height, k).ok()));
            }
        }
        if shapes.is_empty() {
            Err("no line that long fits on any of these boards".into())
        } else {
            Ok(Games(shapes))
        }
    }
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let rule = self.rule.unwrap_or_default();
        let shapes = self.games.iter().flat_map(|games| &games.0);
        let variants = shapes.map(|&shape| Variant::new(shape, rule).checked().map_err(bad_input));
        let variants = variants.collect::<anyhow::Result<Vec<_>>>()?;
        if let Some(folder) = &self.proofs {
            fs::create_dir_all(folder)
                .map_err(|error| bad_input(format!("cannot make {}: {error}", folder.display())))?;
        }
        let mut limits = self.search.limits().with_stop(stop_on_ctrl_c()?);
        limits.time = limits.time.or(limits.nodes.is_none().then_some(DEFAULT_TIME));

        if self.csv {
            say("width,height,k,rule,result,cannot_win,nodes,seconds")?;
        } else if !self.json {
            say(format!("{:<10}{:<24}{:>15}{:>10}", "game", "value", "positions", "seconds"))?;
        }
        let mut rows = Vec::new();
        for variant in variants.into_iter().take_while(|_| !limits.stop.is_stopped()) {
            let (mut job, start) = (Job::new(&Position::from(variant), &limits), Instant::now());
            job.certify = self.proofs.is_some();
            let Report { solution, certificate, .. } =
                run_with_progress(job, &format!("solving {}", variant.shape));
            let mut bytes = None;
            if let Some(folder) =
                self.proofs.as_ref().filter(|_| solution.value.outcome().is_some())
            {
                let path = folder.join(format!("{}-{rule}.proof", variant.shape));
                bytes = certificate.map(|it| write(&it, &path)).transpose()?;
                if bytes.is_none() {
                    note(format!(
                        "the search stopped before it had a certificate for {}",
                        variant.shape
                    ));
                }
            }
            if self.json {
                let mut row = to_json(&solution, start.elapsed());
                row["proof_bytes"] = json!(bytes);
                rows.push(row);
            } else {
                say(if self.csv { to_csv } else { to_text }(&solution, start.elapsed()))?;
            }
        }
        if self.json { say_json(&json!({ "games": rows })) } else { Ok(()) }
    }
}

fn to_text(solution: &Solution, time: Duration) -> String {
    let value = match solution.value {
        Value::CannotWin(_) => format!("unknown; {}", solution.value),
        value => value.to_string(),
    };
    let (shape, nodes) = (solution.position.shape(), HumanCount(solution.nodes).to_string());
    format!("{shape:<10}{value:<24}{nodes:>15}{:>10.3}", time.as_secs_f64())
}

/// No field has a comma or a quote in it.
fn to_csv(solution: &Solution, time: Duration) -> String {
    let (position, value) = (&solution.position, solution.value);
    let (result, held) = (result_name(value), cannot_win(value).join(" "));
    let (shape, rule, nodes) = (position.shape(), position.rule(), solution.nodes);
    format!("{shape},{rule},{result},{held},{nodes},{:.3}", time.as_secs_f64())
}
