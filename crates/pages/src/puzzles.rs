//! The page of puzzles.
//!
//! An address names a puzzle by its day or its seed, and lists the moves tried in it. The server
//! stores nothing, and proves all of it again if it has to, so no address can make it claim a win
//! that is not there.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use askama::Template;
use noughts_api::{Refusal, Timestamp};
use noughts_engine::coach::{Answer, Difficulty, Puzzle, Verdict};
use noughts_rules::{Cell, Rule, Shape};
use serde::{Deserialize, Serialize};

use crate::board::{Board, Light};
use crate::coach::Advice;
use crate::frame::{Frame, Reload};
use crate::preferences::Confirm;
use crate::response::{Reply, Response, html, invalid, redirect};
use crate::search::Source;
use crate::visit::Visit;
use crate::{Finding, Host, Progress, Question};
use noughts_play::wording;

const DAY_IN_SECONDS: u64 = 24 * 60 * 60;

/// The query of the page. With no `game`, it is a daily puzzle.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Attempt {
    day: Option<u64>,
    game: Option<Shape>,
    rule: Option<Rule>,
    difficulty: Option<String>,
    seed: Option<u64>,
    /// The solver's own moves, with spaces between.
    moves: Option<String>,
    hint: Option<bool>,
    /// As in a game's [`View`](crate::view::View).
    chosen: Option<Cell>,
    wait: Option<bool>,
}

impl Attempt {
    fn address(&self) -> String {
        let query = serde_urlencoded::to_string(self).unwrap_or_default();
        format!("/puzzles{}{query}", if query.is_empty() { "" } else { "?" })
    }

    fn source(&self, now: Timestamp) -> Result<Source, Refusal> {
        let Some(shape) = self.game else {
            let today = now.unix_millis().unsigned_abs() / 1000 / DAY_IN_SECONDS;
            return Ok(Source::Daily(self.day.map_or(today, |day| day.min(today))));
        };
        let difficulty = self.difficulty.as_deref().map_or(Ok(Difficulty::Easy), str::parse);
        let (rule, seed) = (self.rule.unwrap_or_default(), self.seed.unwrap_or_default());
        Ok(Source::Seeded(shape, rule, difficulty.map_err(invalid)?, seed))
    }

    fn moves(&self) -> Result<Vec<Cell>, Refusal> {
        let words = self.moves.iter().flat_map(|moves| moves.split_whitespace());
        words.map(|word| word.parse().map_err(invalid)).collect()
    }

    /// The same puzzle, after `moves` and with nothing else asked.
    fn after(&self, moves: &[Cell]) -> Attempt {
        let words: Vec<String> = moves.iter().map(Cell::to_string).collect();
        let moves = (!words.is_empty()).then(|| words.join(" "));
        Attempt { moves, hint: None, chosen: None, wait: None, ..self.clone() }
    }
}

#[derive(Template)]
#[template(path = "puzzle.html")]
struct PuzzlePage {
    frame: Frame,
    /// The date of a daily puzzle.
    date: Option<String>,
    /// What the form for the next puzzle starts with.
    shape: Shape,
    rule: Rule,
    difficulty: Difficulty,
    board: Option<Board>,
    confirming: bool,
    ply: usize,
    status: String,
    answer: Option<Answer>,
    /// A hint, or why there is nothing to show yet.
    advice: Advice,
    hint_address: Option<String>,
    retry_address: Option<String>,
}

/// A puzzle as far as the moves tried in it have been judged.
#[derive(Default)]
struct Replay {
    puzzle: Option<Puzzle>,
    answer: Option<Answer>,
    /// The solver's moves; all but the last were right.
    moves: Vec<Cell>,
    /// The study that has yet to finish, or that failed.
    hold_up: Option<Progress>,
    /// The move that is being judged, which stays on the board meanwhile.
    awaited: Option<Cell>,
}

impl Replay {
    async fn new(
        visit: &Visit<'_, impl Host>,
        source: Source,
        moves: &[Cell],
        patient: bool,
    ) -> Replay {
        let mut replay = Replay::default();
        for tried in (0..=moves.len()).map(|length| &moves[..length]) {
            let question = Question::Puzzle(source, tried.to_vec());
            let progress = visit.ask(question, replay.puzzle.clone(), patient).await;
            let Some(Finding::Puzzle(puzzle, answer)) = progress.finding.as_deref() else {
                let awaited = tried.last().copied().filter(|_| progress.end.is_none());
                return Replay { hold_up: Some(progress), awaited, ..replay };
            };
            (replay.puzzle, replay.answer) = (Some(puzzle.clone()), answer.clone());
            replay.moves = tried.to_vec();
            if !replay.goes_on() {
                break;
            }
        }
        replay
    }

    fn verdict(&self) -> Option<Verdict> {
        self.answer.as_ref().map(|answer| answer.verdict)
    }

    fn goes_on(&self) -> bool {
        matches!(self.verdict(), None | Some(Verdict::Right))
    }

    /// The puzzle's board. A wrong move is shown on it with its refutation.
    fn board(&self) -> Option<(Board, usize)> {
        let mut game = self.puzzle.as_ref()?.game().clone();
        let wrong = self.moves.last().copied().filter(|_| self.verdict() == Some(Verdict::Wrong));
        if let (Some(wrong), Some(answer)) = (wrong, &self.answer) {
            let mut line = [wrong].into_iter().chain(answer.replies.iter().copied());
            let _ = line.try_for_each(|cell| game.play(cell).map(drop));
        }
        if let Some(cell) = self.awaited {
            let _ = game.play(cell);
        }
        // The order of the marks that set the puzzle up means nothing.
        let mut board = Board::new(game.position(), self.answer.as_ref().and(game.last_move()));
        if let Some(answer) = &self.answer {
            board.light(answer.cells.iter().copied(), Light::Concerned);
        }
        board.light(wrong, Light::Faulted);
        Some((board, game.ply()))
    }
}

pub(crate) async fn show(visit: &Visit<'_, impl Host>) -> Reply {
    let asked: Attempt = visit.query()?;
    if asked.game.is_some() && asked.seed.is_none() {
        return Ok(pick(visit.host, asked));
    }
    let (source, patient) = (asked.source(visit.host.now())?, asked.wait.is_some());
    let replay = Replay::new(visit, source, &asked.moves()?, patient).await;
    let open = replay.puzzle.clone().filter(|_| replay.goes_on() && replay.hold_up.is_none());
    let advice: Advice = match (&replay.hold_up, open.clone()) {
        (Some(progress), _) => progress.clone().into(),
        (None, Some(puzzle)) if asked.hint.is_some() => {
            let question = Question::PuzzleHint(source, replay.moves.clone());
            visit.ask(question, Some(puzzle), patient).await.into()
        }
        _ => Advice::default(),
    };

    // Links name the day, so that midnight does not change a puzzle that is under way.
    let (day, difficulty) = match source {
        Source::Daily(day) => (Some(day), Difficulty::Easy),
        Source::Seeded(_, _, difficulty, _) => (None, difficulty),
    };
    let here = Attempt { day, ..asked.after(&replay.moves) };
    let (mut board, ply) = replay.board().unzip();
    if let Some(board) = &mut board {
        if open.is_some() {
            board.open(here.address(), Vec::new());
        }
        board.confirm(visit.preferences.confirm, asked.chosen, replay.goes_on());
        advice.draw(board, 0);
    }
    let game = replay.puzzle.as_ref().map(Puzzle::game);
    let status = match (&replay.puzzle, replay.verdict()) {
        (_, Some(Verdict::Solved)) => "Solved!".to_owned(),
        (_, Some(Verdict::Wrong)) => "Wrong move".to_owned(),
        (Some(puzzle), _) => puzzle.task(),
        (None, _) if advice.pending => "Finding a puzzle…".to_owned(),
        (None, _) => "No puzzle".to_owned(),
    };
    let right_moves =
        replay.moves.split_last().filter(|_| replay.verdict() == Some(Verdict::Wrong));
    let confirming = visit.preferences.confirm == Confirm::On;
    let title = if day.is_some() { "Daily puzzle" } else { "Puzzle" };
    let lasting = Attempt { chosen: None, wait: None, ..asked };
    let mut frame = Frame::new(title, lasting.address(), visit.preferences.clone());
    frame.reload = advice.pending.then(|| Reload {
        seconds: 0,
        address: Attempt { wait: Some(true), ..lasting.clone() }.address(),
    });
    Ok(html(&PuzzlePage {
        frame,
        date: day.map(date),
        shape: game.map_or(lasting.game.unwrap_or_default(), |game| game.shape()),
        rule: game.map_or(lasting.rule.unwrap_or_default(), |game| game.rule()),
        difficulty,
        board,
        confirming,
        ply: ply.unwrap_or(0),
        status,
        advice,
        hint_address: open.map(|_| Attempt { hint: Some(true), ..here.clone() }.address()),
        retry_address: right_moves.map(|(_, right)| here.after(right).address()),
        answer: replay.answer.clone(),
    }))
}

fn date(day: u64) -> String {
    let start: SystemTime = UNIX_EPOCH + Duration::from_secs(day * DAY_IN_SECONDS);
    Timestamp::from(start).to_string().chars().take_while(|&c| c != 'T').collect()
}

impl PuzzlePage {
    /// The boards to choose from: those with names, and this one.
    fn shapes(&self) -> Vec<Shape> {
        let mut shapes: Vec<Shape> =
            noughts_play::presets::boards().map(|(_, shape)| shape).collect();
        if !shapes.contains(&self.shape) {
            shapes.push(self.shape);
        }
        shapes
    }

    fn is_solved(&self) -> bool {
        self.answer.as_ref().is_some_and(|answer| answer.verdict == Verdict::Solved)
    }
}

/// Leads to a new puzzle of the kind that was chosen.
pub(crate) fn pick(host: &impl Host, kind: Attempt) -> Response {
    let (game, seed) = (Some(kind.game.unwrap_or_default()), Some(host.random() >> 32));
    redirect(&Attempt { game, seed, day: None, ..kind.after(&[]) }.address())
}

#[derive(Deserialize)]
struct Pressed {
    cell: Option<Cell>,
    choose: Option<Cell>,
}

pub(crate) fn play(visit: &Visit<'_, impl Host>) -> Reply {
    let (attempt, pressed): (Attempt, Pressed) = (visit.query()?, visit.form()?);
    let mut moves = attempt.moves()?;
    moves.extend(pressed.cell);
    Ok(redirect(&Attempt { chosen: pressed.choose, ..attempt.after(&moves) }.address()))
}
