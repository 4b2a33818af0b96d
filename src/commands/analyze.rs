use std::time::{Duration, Instant};

use noughts_engine::coach::{Label, Reason};
use noughts_engine::solver::{Analysis, MoveValue, Solver, Value};
use noughts_rules::{Cell, Mark};
use noughts_terminal::diagram;
use serde_json::json;

use super::solve::{effort, value_json, verdict};
use crate::interrupt::stop_on_ctrl_c;
use crate::options::{PositionOptions, SearchOptions};
use crate::output::{say, say_json};
use crate::progress::ProgressLine;

const DEFAULT_TIME: Duration = Duration::from_secs(5);
/// How many of the best moves are explained under the board.
const EXPLAINED: usize = 9;

const EXAMPLES: &str = "\
Examples:
  noughts analyze --moves \"1 5 9\"
  noughts analyze --game 6,5,4 --time 20s
  noughts analyze --board xo./.x./... --json

The moves share the time equally. Ctrl-C stops the search and prints what was proved.";

/// Prove the value of every legal move; takes up to 5s unless told otherwise
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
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
        let mut limits = self.search.limits().with_stop(stop_on_ctrl_c()?);
        limits.time.get_or_insert(DEFAULT_TIME);
        let (line, start) = (ProgressLine::new("analysing"), Instant::now());
        let mut solver = Solver::new();
        let analysis = solver.analyze(game.position(), &limits, |partial| {
            let proved = partial.moves.iter().filter(|entry| entry.value.outcome().is_some());
            line.set(format!(
                "analysing: {} of {} moves proved",
                proved.count(),
                partial.moves.len()
            ));
        });
        let time = start.elapsed();
        drop(line);
        if self.json { say_json(&to_json(&analysis, time)) } else { say(to_text(&analysis, time)) }
    }
}

fn reason(analysis: &Analysis, entry: &MoveValue) -> String {
    Reason::of_value(&analysis.position, entry.cell, entry.value).to_string()
}

fn to_json(analysis: &Analysis, time: Duration) -> serde_json::Value {
    let moves = analysis.moves.iter().map(|entry| {
        let mut object = value_json(entry.value);
        object["cell"] = json!(entry.cell);
        object["reason"] = json!(reason(analysis, entry));
        object
    });
    let mut object = value_json(analysis.value);
    object["to_move"] = json!(analysis.position.to_move());
    object["moves"] = moves.collect();
    object["nodes"] = json!(analysis.nodes);
    object["seconds"] = json!(time.as_secs_f64());
    object
}

fn to_text(analysis: &Analysis, time: Duration) -> String {
    let position = &analysis.position;
    let mut lines = vec![verdict(position, analysis.value), String::new()];
    let mover = Mark::after(position.ply());
    let cell_label = |cell: Cell| match analysis.moves.iter().find(|entry| entry.cell == cell) {
        Some(entry) => Label::short_of(entry.value, mover),
        None => position.get(cell).map_or(".".into(), |mark| mark.to_string()),
    };
    lines.push(diagram(position.shape(), cell_label));
    if !analysis.moves.is_empty() {
        lines.extend(legend(analysis, mover));
        lines.push(String::new());
        lines.extend(best_moves(analysis, mover));
        lines.push(effort(analysis.nodes, time));
    }
    lines.join("\n").trim_end().into()
}

/// Explains the kinds of label that are on the board.
fn legend(analysis: &Analysis, mover: Mark) -> Vec<String> {
    let values: Vec<Value> = analysis.moves.iter().map(|entry| entry.value).collect();
    let mut lines = vec![format!("For {mover}: W2 wins in 2 moves, D draws, L2 loses in 2 moves.")];
    let open = Label::unfinished_legend(&values, mover);
    lines.extend(open.map(|open| format!("Not finished: {open}. More --time may prove more.")));
    lines
}

/// The proved moves, best first, with a reason each. A loss is left out while any move is open.
fn best_moves(analysis: &Analysis, mover: Mark) -> Vec<String> {
    let all_proved = analysis.moves.iter().all(|entry| entry.value.outcome().is_some());
    let place = |entry: &MoveValue| match entry.value {
        Value::Win(winner, distance) if winner == mover => Some((0, distance.at_most())),
        Value::Draw => Some((1, 0)),
        Value::Win(_, distance) if all_proved => Some((2, usize::MAX - distance.at_most())),
        _ => None,
    };
    let mut moves: Vec<_> = analysis.moves.iter().filter(|entry| place(entry).is_some()).collect();
    let centre = analysis.position.shape().centre();
    let off_centre =
        |cell: Cell| cell.column().abs_diff(centre.column()) + cell.row().abs_diff(centre.row());
    moves.sort_by_key(|entry| (place(entry), off_centre(entry.cell)));
    moves.truncate(EXPLAINED);
    let name = |entry: &MoveValue| analysis.position.shape().cell_name(entry.cell);
    let width = moves.iter().map(|entry| name(entry).len()).max().unwrap_or_default();
    let row = |entry: &&MoveValue| {
        format!(
            "{:width$}  {:3} {}",
            name(entry),
            Label::short_of(entry.value, mover),
            reason(analysis, entry)
        )
    };
    let blank = (!moves.is_empty()).then(String::new);
    moves.iter().map(row).chain(blank).collect()
}
