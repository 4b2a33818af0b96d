use noughts_engine::coach::{self, Judgement, Review, ReviewedMove};
use noughts_rules::record::Record;
use noughts_rules::{Game, Outcome};
use noughts_terminal::diagram;
use serde_json::{Value, json};

use super::show;
use crate::failure::bad_input;
use crate::interrupt::stop_on_ctrl_c;
use crate::options::{RecordOptions, SearchOptions};
use crate::output::{say, say_json};
use crate::progress::ProgressLine;

const EXAMPLES: &str = "\
Examples:
  noughts review --moves \"5 2 1 9 7 4 3\"
  noughts review game.sgf
  noughts review --load gomocup.psq --time 30s --json

Moves are marked ?? (loses), ? (misses a win) or ?! (doubtful, by estimate only).";

const WIDTH: usize = 80;
const GRAPH_HEIGHT: usize = 11;

/// Judge each move of a game and find the one that decided it, within 10s unless told otherwise
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: RecordOptions,
    #[command(flatten)]
    search: SearchOptions,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let record = self.source.record()?;
        if (record.setup > 0 || record.game.is_set_up()) && record.setup >= record.game.ply() {
            let advice = "give --moves or a saved game, or use analyze";
            return Err(bad_input(format!("a board has no order of moves to review; {advice}")));
        }
        let limits = self.search.limits().with_stop(stop_on_ctrl_c()?);
        let line = ProgressLine::new("Reviewing");
        let review = coach::review_record(&record, &limits, |so_far| {
            let proved = so_far.moves.iter().filter(|played| played.after.is_some()).count();
            line.set(format!(
                "{}, {proved} of {} moves proved",
                so_far.status(),
                so_far.moves.len()
            ));
        });
        drop(line);
        if self.json { say_json(&object(&review)) } else { say(text(&record, &review)) }
    }
}

fn object(review: &Review) -> Value {
    let result = |outcome: Option<Outcome>| outcome.map_or("unknown".into(), |it| it.to_string());
    let entry = |played: &ReviewedMove| {
        let judgement = match played.judgement {
            Judgement::Kept => "kept",
            Judgement::MissedWin => "missed_win",
            Judgement::Losing => "losing",
            Judgement::Doubtful => "doubtful",
            _ => "unproved",
        };
        json!({
            "number": played.number,
            "mark": played.mark,
            "cell": played.cell,
            "before": result(played.before),
            "after": result(played.after),
            "judgement": judgement,
            "better": played.better,
            "comment": played.comment,
            "line": played.line,
            "standing": (f64::from(played.standing) * 100.0).round() / 100.0,
        })
    };
    json!({
        "moves": review.moves.iter().map(entry).collect::<Vec<_>>(),
        "decisive": review.decisive,
        "retry": review.retry,
        "summary": review.summary,
    })
}

/// The sections come with the most telling last, where a terminal leaves it in view.
fn text(record: &Record, review: &Review) -> String {
    let game = &record.game;
    let mut sections = vec![format!("{}\n{}", show::heading(record), show::standing(record))];
    if !review.moves.is_empty() {
        let rows: Vec<String> = review.moves.iter().map(row).collect();
        sections.push(format!("Move        Best play  Comment\n{}", rows.join("\n")));
    }
    if !game.shape().is_numbered() && !review.moves.is_empty() {
        let graph = review.graph(WIDTH, GRAPH_HEIGHT).join("\n");
        sections.push(format!("{graph}\n        {}", Review::GRAPH_LEGEND));
    }
    let mut told: Vec<usize> = review.focus().into_iter().chain(review.decisive).collect();
    told.dedup();
    sections.extend(
        told.into_iter().flat_map(|number| review.numbered(number)).map(|it| board(game, it)),
    );
    sections.extend(review.summary.iter().map(|paragraph| textwrap::fill(paragraph, WIDTH)));
    sections.extend(review.retry.map(|ply| retry(game, ply)));
    sections.join("\n\n")
}

fn row(played: &ReviewedMove) -> String {
    let ReviewedMove { number, mark, .. } = played;
    let start = format!("{number:>3} {mark} {:<5} {:<9}  ", played.notation(), played.outlook());
    let indent = " ".repeat(start.len());
    let options = textwrap::Options::new(WIDTH).initial_indent(&start).subsequent_indent(&indent);
    textwrap::fill(&played.comment, options)
}

/// The board at a move of the story. A numbered board shows its cells' numbers, which the text refers
/// to; a larger one shows the win that the move allowed.
fn board(game: &Game, played: &ReviewedMove) -> String {
    let mut game = game.clone();
    game.go_to(played.number);
    let (position, shape) = (game.position(), game.shape());
    let shows_line = played.judgement == Judgement::Losing && !shape.is_numbered();
    let line = if shows_line { played.line.as_slice() } else { &[] };
    let better = if played.before.is_some() { played.better.as_slice() } else { &[] };
    let label = |cell| {
        let text = match (position.get(cell), line.iter().position(|&step| step == cell)) {
            (Some(mark), _) => mark.to_string(),
            (None, Some(step)) => (step + 1).to_string(),
            (None, None) if shape.is_numbered() => shape.cell_name(cell),
            (None, None) => ".".into(),
        };
        let flag = if better.contains(&cell) { "*" } else { " " };
        let flag = if cell == played.cell { "?" } else { flag };
        match text.as_str() {
            _ if shape.is_numbered() => text + flag,
            "." if flag == "*" => flag.into(),
            _ => flag.trim().to_owned() + &text,
        }
    };
    let mut legend = format!("After move {}, marked ?.", played.number);
    if !better.is_empty() {
        legend += " A * marks what was better.";
    }
    if !line.is_empty() {
        legend +=
            &format!(" The numbers show how {} wins, with the odd ones.", played.mark.other());
    }
    let drawn = diagram(shape, label);
    format!("{}\n\n{}", textwrap::fill(&legend, WIDTH), drawn.trim_end())
}

/// The command that resumes the game after `ply` moves, with the machine on the other side.
fn retry(game: &Game, ply: usize) -> String {
    let machine = game.mover_at(ply).other().to_string().to_lowercase();
    let mut command = format!("noughts play --{machine} best");
    if game.shape() != Default::default() {
        command += &format!(" --game {}", game.shape());
    }
    if game.rule() != Default::default() {
        command += &format!(" --rule {}", game.rule());
    }
    if game.is_set_up() {
        let mut kept = game.clone();
        kept.go_to(ply);
        let mover = game.mover_at(ply).to_string().to_lowercase();
        command += &format!(" --board {} --to-move {mover}", kept.position());
    } else if ply > 0 {
        command += " --moves ";
        command.extend(game.moves()[..ply].iter().map(ToString::to_string));
    }
    format!("To try again from move {}:\n  {command}", ply + 1)
}
