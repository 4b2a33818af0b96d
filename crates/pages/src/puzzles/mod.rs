//! The page of a puzzle, or of a step of a lesson.
//!
//! An address names a puzzle by its day or its seed, and lists the moves tried in it. The host
//! stores none of that, and proves all of it again if it has to, so no address can make it claim a
//! win that is not there.

pub(crate) mod query;

use askama::Template;
use noughts_engine::coach::{Attempt, AttemptState, Difficulty, Exercise};
use noughts_play::{presets, wording};
use noughts_rules::{Cell, Rule, Shape};
use serde::Deserialize;

use self::query::Query;
use crate::address::read_cells;
use crate::advice::Advice;
use crate::board::{Board, Light};
use crate::frame::{Frame, Link, Reload, Step};
use crate::response::{Reply, html, redirect};
use crate::visit::Visit;
use crate::{Finding, Host, Progress, Question, dates};

#[derive(Template)]
#[template(path = "puzzle.html")]
struct PuzzlePage {
    frame: Frame,
    exercise: Exercise,
    /// As far as its moves have been judged; `None` until there is a position.
    attempt: Option<Attempt>,
    /// The exercise with those moves.
    here: Query,
    board: Option<Board>,
    /// How many moves are on the board.
    ply: usize,
    /// A hint, or why there is nothing to show yet.
    advice: Advice,
    /// What a solution has earned, or else what there is to beat.
    standing: Option<String>,
    /// Picks the next puzzle.
    seed: u64,
}

/// An exercise as far as the moves tried in it have been judged.
#[derive(Default)]
struct Replay {
    attempt: Option<Attempt>,
    /// How many of the moves that is.
    judged: usize,
    /// The search that has yet to finish, or that failed.
    hold_up: Option<Progress>,
}

impl Replay {
    async fn new(
        visit: &Visit<'_, impl Host>,
        exercise: Exercise,
        moves: &[Cell],
        patient: bool,
    ) -> Replay {
        let mut replay = Replay::default();
        for judged in 0..=moves.len() {
            let question = Question::Attempt(exercise, moves[..judged].to_vec());
            let progress = visit.ask(question, replay.attempt.clone(), patient).await;
            let Some(Finding::Attempt(attempt)) = progress.finding.as_deref() else {
                return Replay { hold_up: Some(progress), ..replay };
            };
            (replay.attempt, replay.judged) = (Some(attempt.clone()), judged);
            if attempt.state() != AttemptState::Open {
                break;
            }
        }
        replay
    }
}

pub(crate) async fn show(visit: &Visit<'_, impl Host>) -> Reply {
    let asked: Query = visit.query()?;
    if asked.lacks_seed() {
        return pick(visit.host, asked);
    }
    let (exercise, patient) = (asked.exercise(visit.host.now())?, asked.wait.is_some());
    let moves = read_cells(asked.moves.as_deref().unwrap_or_default())?;
    let Replay { mut attempt, judged, hold_up } =
        Replay::new(visit, exercise, &moves, patient).await;
    if let Some(failed) = attempt.as_mut().filter(|it| it.state() == AttemptState::Failed)
        && asked.again.is_some()
    {
        failed.try_again();
    }
    // A forbidden move is no answer, so the puzzle stays open.
    let foul = attempt
        .as_ref()
        .zip(moves.get(judged))
        .and_then(|(attempt, &cell)| Some((cell, wording::foul(attempt.game().position(), cell)?)));
    let (forbidden, notice) = foul.unzip();
    let hold_up = hold_up.filter(|_| forbidden.is_none());
    let is_open =
        hold_up.is_none() && attempt.as_ref().is_some_and(|it| it.state() == AttemptState::Open);
    let right_moves = attempt.as_ref().map(Attempt::right_moves).unwrap_or_default();
    let advice = match hold_up {
        Some(progress) => progress.into(),
        None if is_open && asked.hint.is_some() => {
            let question = Question::AttemptHint(exercise, right_moves.clone());
            visit.ask(question, attempt.clone(), patient).await.into()
        }
        None => Advice::default(),
    };

    // A move that is being judged stays on the board meanwhile.
    let awaited = moves.get(judged).copied().filter(|_| !is_open && advice.pending);
    let (mut board, ply) = attempt.as_ref().map(|it| lay_out(it, asked.ply, awaited)).unzip();
    if let Some(board) = &mut board {
        board.dress(visit.preferences.looks(), &[]);
        board.blame(forbidden);
        if is_open {
            board.open((Query::new(exercise, &right_moves).address(), Vec::new()));
        }
        board.confirm(visit.preferences.confirm, asked.chosen, is_open || awaited.is_some());
        advice.draw(board, 0);
    }
    let standing = match &attempt {
        Some(attempt) => count(visit, attempt, asked.played.is_some()).await,
        None => None,
    };
    let played = asked.played.filter(|_| advice.pending);
    let lasting = Query { chosen: None, wait: None, played, ..asked };
    let mut frame = Frame::new(exercise.title(), lasting.address(), visit.preferences.clone());
    frame.notice = notice.unwrap_or_default();
    let waiting = Query { wait: Some(true), ..lasting };
    frame.reload = advice.pending.then(|| Reload { seconds: 0, address: waiting.address() });
    let (here, seed) = (Query::new(exercise, &moves[..judged]), visit.host.random() >> 32);
    Ok(html(&PuzzlePage {
        frame,
        exercise,
        attempt,
        here,
        board,
        ply: ply.unwrap_or(0),
        advice,
        standing,
        seed,
    }))
}

/// Puts what the person has `played` in their progress, and says where that stands.
async fn count(visit: &Visit<'_, impl Host>, attempt: &Attempt, played: bool) -> Option<String> {
    if played && attempt.state() == AttemptState::Solved {
        match visit.host.change_progress(|progress| progress.record_attempt(attempt)).await {
            Ok(None) => {}
            Ok(news) => return news,
            Err(refusal) => return Some(format!("Your progress was not saved: {refusal}.")),
        }
    }
    let progress = visit.progress().await;
    let days = progress.days_in_a_row(dates::day_of(visit.host.now()));
    match (attempt.exercise(), progress.best_streak()) {
        (Exercise::Daily(_), _) if days > 0 => Some(wording::count(days, "day") + " in a row."),
        (Exercise::Streak(..), best @ 1..) => Some(format!("Your best streak is {best}.")),
        _ => None,
    }
}

/// The board, and how many moves are on it. A refutation opens at its first move, and is numbered.
fn lay_out(attempt: &Attempt, step: Option<usize>, awaited: Option<Cell>) -> (Board, usize) {
    let mut game = attempt.game().clone();
    let failed = attempt.tried().filter(|_| attempt.state() == AttemptState::Failed);
    if let Some(tried) = failed {
        game.go_to(step.unwrap_or(tried + 1).max(tried));
    }
    if let Some(cell) = awaited {
        let _ = game.play(cell);
    }
    // The order of the marks that set the position up means nothing.
    let mut board =
        Board::new(game.position(), game.last_move().filter(|_| game.ply() > attempt.setup()));
    if step.is_none() {
        board.light(attempt.cells().iter().copied(), Light::Concerned);
    }
    board.light(attempt.wrong_move(), Light::Faulted);
    board.number(failed.map_or(&[], |tried| &game.moves()[tried - 1..]));
    (board, game.ply())
}

impl PuzzlePage {
    fn is(&self, state: AttemptState) -> bool {
        self.attempt.as_ref().is_some_and(|attempt| attempt.state() == state)
    }

    fn subtitle(&self) -> String {
        match self.exercise {
            Exercise::Daily(day) => dates::date(day),
            _ => self.attempt.as_ref().map(Attempt::subtitle).unwrap_or_default(),
        }
    }

    fn status(&self) -> String {
        match &self.attempt {
            Some(attempt) => attempt.headline(),
            None if self.advice.pending => "Finding a puzzle…".to_owned(),
            None => "No puzzle".to_owned(),
        }
    }

    /// The steps through a refutation, if it has any.
    fn steps(&self) -> Option<[Step; 4]> {
        let attempt = self.attempt.as_ref().filter(|_| self.is(AttemptState::Failed))?;
        let (first, last) = (attempt.tried()?, attempt.game().ply());
        let address = |ply| Query { ply: Some(ply), ..self.here.clone() }.address();
        (last > first + 1).then(|| Step::all(first..=last, self.ply, address))
    }

    fn caption(&self) -> Option<String> {
        self.steps().and(self.attempt.as_ref()?.caption(self.ply))
    }

    /// What can be done next, each with its id.
    fn ways_on(&self) -> Vec<(&'static str, Link)> {
        let Some(attempt) = &self.attempt else { return Vec::new() };
        let link = |label: &str, address| Link { label: label.to_owned(), address, current: false };
        let onward = |(label, exercise)| link(label, Query::new(exercise, &[]).address());
        let next = attempt.next(self.seed).map(onward);
        let ways = match attempt.state() {
            AttemptState::Open => {
                let query =
                    Query { hint: Some(true), ..Query::new(self.exercise, &attempt.right_moves()) };
                vec![(
                    "ask-hint",
                    attempt.has_hints().then(|| link("Hint", query.address() + "#advice")),
                )]
            }
            AttemptState::Failed if attempt.can_try_again() => {
                let query = Query { again: Some(true), ..self.here.clone() };
                vec![("next-step", Some(link("Try again", query.address())))]
            }
            AttemptState::Failed => vec![("next-step", next)],
            AttemptState::Solved => vec![
                ("next-step", next.or(Some(link("Back to the courses", "/learn".to_owned())))),
                ("harder", attempt.harder(self.seed).map(onward)),
            ],
        };
        ways.into_iter().filter_map(|(id, link)| Some((id, link?))).collect()
    }

    fn is_lesson(&self) -> bool {
        matches!(self.exercise, Exercise::Lesson(_))
    }

    fn is_defence(&self) -> bool {
        matches!(self.exercise, Exercise::Defence(..))
    }

    /// The boards to choose from: those with names, and this one.
    fn shapes(&self) -> Vec<Shape> {
        let mut shapes: Vec<Shape> = presets::boards().map(|(_, shape)| shape).collect();
        let own = self.exercise.variant().shape;
        shapes.extend((!shapes.contains(&own)).then_some(own));
        shapes
    }
}

/// Leads to a new puzzle of the kind that was chosen.
pub(crate) fn pick(host: &impl Host, kind: Query) -> Reply {
    let exercise = kind.seeded(host.random() >> 32).exercise(host.now())?;
    Ok(redirect(&Query::new(exercise, &[]).address()))
}

#[derive(Deserialize)]
struct Pressed {
    cell: Option<Cell>,
    choose: Option<Cell>,
}

pub(crate) fn play(visit: &Visit<'_, impl Host>) -> Reply {
    let (query, pressed): (Query, Pressed) = (visit.query()?, visit.form()?);
    let mut moves = read_cells(query.moves.as_deref().unwrap_or_default())?;
    moves.extend(pressed.cell);
    let next = Query::new(query.exercise(visit.host.now())?, &moves);
    Ok(redirect(
        &Query { chosen: pressed.choose, played: pressed.cell.map(|_| true), ..next }.address(),
    ))
}
