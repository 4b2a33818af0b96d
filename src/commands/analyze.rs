use std::time::{Duration, Instant};

use noughts_engine::coach::{Analyst, Label, Line, Lines, Reason};
use noughts_engine::solver::{Analysis, MoveValue, Value};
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

/// The share of the time that goes on proving every move; the lines have the rest.
const PROOF_SHARE: f64 = 0.9;
/// The same, when lines are asked for.
const PROOF_SHARE_WITH_LINES: f64 = 0.15;

const EXAMPLES: &str = "\
Examples:
  noughts analyze --moves \"1 5 9\"
  noughts analyze --game 6,5,4 --time 20s
  noughts analyze --game gomoku --moves h8i9j8 --lines 3
  noughts analyze --board xo./.x./... --json

The moves share the time equally; with --lines, most of it goes to the lines. Ctrl-C stops the
search and prints what was found.";

/// Prove the value of every legal move, and find the best lines; takes up to 5s unless told otherwise
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// How many of the best lines to find, from 1 to 5 [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=Lines::MOST as i64))]
    lines: Option<u8>,
    #[command(flatten)]
    position: PositionOptions,
    #[command(flatten)]
    search: SearchOptions,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let game = self.position.game()?;
        let limits = self.search.limits().with_stop(stop_on_ctrl_c()?);
        let allowed = limits.time.unwrap_or(DEFAULT_TIME);
        let share = if self.lines.is_some() { PROOF_SHARE_WITH_LINES } else { PROOF_SHARE };
        let (line, start) = (ProgressLine::new("analysing"), Instant::now());
        let mut analyst = Analyst::default();
        let proving = limits.clone().with_time(allowed.mul_f64(share));
        let mut analysis = analyst.solver().analyze(game.position(), &proving, |partial| {
            let proved = partial.moves.iter().filter(|entry| entry.value.outcome().is_some());
            line.set(format!(
                "analysing: {} of {} moves proved",
                proved.count(),
                partial.moves.len()
            ));
        });
        let rest = limits.with_time(allowed.saturating_sub(start.elapsed()));
        let count = self.lines.map_or(1, usize::from);
        let found = analyst.lines_from(&mut analysis, count, &rest, |found| {
            line_rows(found).into_iter().take(1).for_each(|best| line.set(best));
        });
        analysis.nodes += found.nodes;
        let time = start.elapsed();
        drop(line);
        if self.json {
            return say_json(&to_json(&analysis, &found, time));
        }
        // Unasked, a line is shown only where the proofs do not name the move to play.
        let shows_lines = self.lines.is_some() || !found.lines.iter().all(Line::is_proved);
        say(to_text(&analysis, shows_lines.then_some(&found), time))
    }
}

fn reason(analysis: &Analysis, entry: &MoveValue) -> String {
    Reason::of_value(&analysis.position, entry.cell, entry.value).to_string()
}

fn to_json(analysis: &Analysis, found: &Lines, time: Duration) -> serde_json::Value {
    let moves = analysis.moves.iter().map(|entry| {
        let mut object = value_json(entry.value);
        object["cell"] = json!(entry.cell);
        object["reason"] = json!(reason(analysis, entry));
        object
    });
    let lines = found.lines.iter().map(|line| {
        let mut object = value_json(line.value);
        object["moves"] = json!(line.moves);
        object["estimate"] = json!((f64::from(line.estimate) * 1e3).round() / 1e3);
        object["depth"] = json!(line.depth);
        object
    });
    let mut object = value_json(analysis.value);
    object["lines"] = lines.collect();
    object["to_move"] = json!(analysis.position.to_move());
    object["moves"] = moves.collect();
    object["nodes"] = json!(analysis.nodes);
    object["seconds"] = json!(time.as_secs_f64());
    object
}

fn to_text(analysis: &Analysis, found: Option<&Lines>, time: Duration) -> String {
    let position = &analysis.position;
    let mut lines = vec![verdict(position, analysis.value), String::new()];
    let mover = position.mover();
    let cell_label = |cell: Cell| match analysis.moves.iter().find(|entry| entry.cell == cell) {
        Some(entry) => Label::short_of(entry.value, mover),
        None => position.get(cell).map_or(".".into(), |mark| mark.to_string()),
    };
    lines.push(diagram(position.shape(), cell_label));
    if !analysis.moves.is_empty() {
        lines.extend(legend(analysis, mover));
        lines.push(String::new());
        lines.extend(best_moves(analysis, mover));
        if let Some(found) = found {
            lines.extend(line_rows(found));
            let estimates = !found.lines.iter().all(Line::is_proved);
            lines.extend(estimates.then(|| Lines::LEGEND.into()));
            lines.push(String::new());
        }
        lines.push(effort(analysis.nodes, time));
    }
    lines.join("\n").trim_end().into()
}

/// A row for each line: `1. X 62%  depth 14  h8 i9 j10`.
fn line_rows(found: &Lines) -> Vec<String> {
    let width = |text: fn(&Line) -> String| found.lines.iter().map(|it| text(it).len()).max();
    let [left, right] = [Line::verdict, Line::basis].map(|text| width(text).unwrap_or_default());
    let row = |(number, line): (usize, &Line)| {
        let moves = line.text(found.position.shape());
        format!("{number}. {:left$}  {:right$}  {moves}", line.verdict(), line.basis())
    };
    (1..).zip(&found.lines).map(row).collect()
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
