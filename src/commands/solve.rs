use std::time::{Duration, Instant};

use indicatif::HumanCount;
use noughts_engine::solver::{Distance, Progress, Solution, Solver, Value};
use noughts_rules::{Mark, Position};
use serde_json::json;

use crate::interrupt::stop_on_ctrl_c;
use crate::options::{PositionOptions, SearchOptions};
use crate::output::{say, say_json};
use crate::progress::ProgressLine;

const EXAMPLES: &str = "\
Examples:
  noughts solve
  noughts solve --moves \"5 2\"
  noughts solve --game 6,5,4 --distance
  noughts solve --game 9,4,4 --threads 2 --time 1m --json

There is no time limit unless one is given. Ctrl-C stops the search and prints what was proved.";

/// Prove who wins a position under perfect play
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Go on until the quickest win is proved too, which can take far longer
    #[arg(long)]
    distance: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionOptions,
    #[command(flatten)]
    search: SearchOptions,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let game = self.position.game()?;
        let limits = self.search.limits().with_stop(stop_on_ctrl_c()?);
        let line = ProgressLine::new("solving");
        let progress = |progress: Progress| {
            let nodes = HumanCount(progress.nodes);
            line.set(match progress.value {
                Value::Unknown => format!("solving: {nodes} positions"),
                value => format!("solving: {nodes} positions; so far, {value}"),
            });
        };
        let (mut solver, start) = (Solver::new(), Instant::now());
        let solution = if self.distance {
            solver.solve_distance(game.position(), &limits, progress)
        } else {
            solver.solve(game.position(), &limits, progress)
        };
        let time = start.elapsed();
        drop(line);
        if self.json { say_json(&to_json(&solution, time)) } else { say(to_text(&solution, time)) }
    }
}

fn to_json(solution: &Solution, time: Duration) -> serde_json::Value {
    let mut object = value_json(solution.value);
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
    let held = Mark::BOTH.into_iter().filter(|&mark| value.rules_out_win_for(mark));
    json!({
        "result": value.outcome().map_or("unknown".into(), |outcome| outcome.to_string()),
        "plies": value.plies(),
        "plies_at_most": at_most,
        "cannot_win": held.collect::<Vec<_>>(),
    })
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
