use noughts_play::{presets, wording};
use noughts_rules::record::Record;
use noughts_rules::{Cell, Mark, Outcome, Shape, Variant};
use noughts_terminal::diagram;
use serde_json::json;

use crate::options::RecordOptions;
use crate::output::{say, say_json};

const EXAMPLES: &str = "\
Examples:
  noughts show --moves \"5 1 9\"
  noughts show --board xo./.x./..o --json
  noughts show game.sgf
  noughts show match.sgf --pick 3
  echo h8i9j10 | noughts show -";

/// Draw a position or a saved game
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: RecordOptions,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let record = self.source.record()?;
        if self.json { say_json(&object(&record)) } else { say(description(&record)) }
    }
}

fn object(record: &Record) -> serde_json::Value {
    let position = record.game.position();
    let shape = position.shape();
    json!({
        "width": shape.width(),
        "height": shape.height(),
        "k": shape.k(),
        "rule": position.rule(),
        "opening": position.variant().opening,
        "moves": record.game.moves(),
        "setup": record.setup.min(position.ply()),
        "board": position.to_string(),
        "status": position.status(),
        "to_move": position.to_move(),
        "winning_lines": position.winning_lines(),
        "forbidden": position.forbidden_cells().collect::<Vec<_>>(),
        "x": record.name(Mark::X),
        "o": record.name(Mark::O),
        "declared": record.ending.map(|ending| ending.outcome()),
        "ending": record.termination(),
    })
}

fn description(record: &Record) -> String {
    let position = record.game.position();
    let mut lines = vec![heading(record)];
    let label = |cell| position.get(cell).map_or(".".into(), |mark| mark.to_string());
    lines.extend([String::new(), diagram(position.shape(), label)]);
    let played = record.game.moves().get(record.setup..).unwrap_or_default();
    if !played.is_empty() {
        let heading = if record.setup > 0 { "Moves after the set-up" } else { "Moves" };
        lines.push(format!("{heading}: {}", names(position.shape(), played)));
    }
    let forbidden: Vec<Cell> = position.forbidden_cells().collect();
    if !forbidden.is_empty() {
        lines.push(format!("Forbidden to X: {}", names(position.shape(), &forbidden)));
    }
    lines.push(standing(record));
    lines.join("\n")
}

/// The game, its players and any remark, a line each.
pub(super) fn heading(record: &Record) -> String {
    let mut lines = vec![title(record.game.variant())];
    let named = |mark| Some(format!("{mark}: {}", record.name(mark)?));
    lines.extend(Mark::BOTH.into_iter().filter_map(named));
    lines.extend(record.clocks.map(|clocks| {
        let [x, o] = clocks.left.map(wording::time_left);
        format!("Clock: {}, with {x} left to X and {o} to O", clocks.control)
    }));
    lines.extend(record.comment.clone());
    lines.join("\n")
}

fn title(variant: Variant) -> String {
    let shape = variant.shape;
    let game = format!("{}x{}, {}", shape.width(), shape.height(), wording::winning_run(variant));
    match (shape, presets::board_name(shape)) {
        (Shape::CLASSIC, Some(name)) => name.into(),
        (Shape::GOMOKU, Some(name)) => format!("{name}: {game}"),
        _ => game,
    }
}

/// Who has won, or whose turn it is.
pub(super) fn standing(record: &Record) -> String {
    let position = record.game.position();
    let who = |mark| record.name(mark).map_or(format!("{mark}"), |name| format!("{name} ({mark})"));
    let Some((outcome, why)) = position.status().outcome().zip(record.termination()) else {
        let turn = format!("{} to move.", who(Mark::after(position.ply())));
        return record
            .ending
            .map_or(turn.clone(), |end| format!("{turn} The record says that {end}."));
    };
    let result = wording::result(outcome, why, who);
    let lines = position.winning_lines();
    let lines: Vec<_> = lines.iter().map(|line| names(position.shape(), line)).collect();
    match outcome {
        Outcome::Win(_) => format!("{result} with {}.", lines.join(" and ")),
        Outcome::Draw => format!("{result}."),
    }
}

fn names(shape: Shape, cells: &[Cell]) -> String {
    cells.iter().map(|&cell| shape.cell_name(cell)).collect::<Vec<_>>().join(" ")
}
