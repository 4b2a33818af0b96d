use std::io::{self, BufWriter, Write};

use noughts_play::{presets, wording};
use noughts_rules::record::{Collection, Record};
use noughts_rules::{Cell, Mark, Outcome, Shape, Variant};
use noughts_terminal::diagram;
use serde::Serializer;
use serde_json::json;

use crate::failure::bad_input;
use crate::options::RecordOptions;
use crate::output::{say, say_json};

const EXAMPLES: &str = "\
Examples:
  noughts show --moves \"5 1 9\"
  noughts show --board xo./.x./..o --json
  noughts show game.sgf
  noughts show --board xx./.../... --to-move o
  noughts show match.sgf --list
  noughts show match.sgf --pick 3
  echo h8i9j10 | noughts show -";

/// Draw a position or a saved game
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// List the games of a file, with the numbers that --pick takes
    #[arg(long, conflicts_with_all = ["moves", "board", "pick"])]
    list: bool,
    #[command(flatten)]
    source: RecordOptions,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        if self.list {
            let file = self.source.file()?.ok_or_else(|| bad_input("--list needs a file"))?;
            return list(&file.collection()?, self.json);
        }
        let record = self.source.record()?;
        if self.json { say_json(&object(&record)) } else { say(description(&record)) }
    }
}

fn list(games: &Collection, json: bool) -> anyhow::Result<()> {
    let summaries = (0..games.len()).map(|index| (index + 1, games.summary(index)));
    let mut out = BufWriter::new(io::stdout().lock());
    if json {
        // One game at a time, as a database may have a hundred thousand.
        let entries = summaries.map(|(number, summary)| match summary {
            Ok(it) => json!({
                "number": number, "x": it.names[0], "o": it.names[1], "title": it.title,
                "event": it.event, "date": it.date, "result": it.result, "moves": it.moves,
                "game": it.shape,
            }),
            Err(error) => json!({ "number": number, "error": error.to_string() }),
        });
        write!(out, "{{\"games\":")?;
        serde_json::Serializer::new(&mut out).collect_seq(entries).map_err(io::Error::from)?;
        writeln!(out, "}}")?;
    } else {
        let digits = games.len().to_string().len();
        for (number, summary) in summaries {
            let words = summary
                .map_or_else(|error| format!("cannot be read: {error}"), |it| it.to_string());
            writeln!(out, "{number:>digits$}  {words}")?;
        }
    }
    Ok(out.flush()?)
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
        "setup": record.setup.min(record.game.ply()),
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
        let heading = if record.setup > 0 || record.game.is_set_up() {
            "Moves after the set-up"
        } else {
            "Moves"
        };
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
        let turn = format!("{} to move.", who(position.mover()));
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
