//! The coach's searches, which outlast the request that starts them.
//!
//! A page shows whatever a study has found so far, and is fetched again until the study is done.
//! Everyone who asks the same question shares one study, and one that nobody asks after is stopped.
//! Answers are kept for a while, so that stepping through a review costs nothing. They are only a
//! cache: another server, or this one after a restart, works them out again.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use noughts_api::Refusal;
use noughts_engine::Limits;
use noughts_engine::coach::{Answer, Hint, Overlay, Puzzle, Review};
use noughts_rules::{Cell, Position};
use tokio::sync::watch;

use super::frame::Visit;
use super::puzzles::Source;

/// The most studies that are remembered.
const CAPACITY: usize = 512;
/// A busy server gives a search less time, so its answer should not stand for ever.
const LIFETIME: Duration = Duration::from_secs(15 * 60);
/// How long a search goes on with nobody asking after it.
const ABANDONED_AFTER: Duration = Duration::from_secs(3);
/// How long a request waits if it can ask again, which is enough for small boards; and if not.
const SHORT_WAIT: Duration = Duration::from_millis(150);
const LONG_WAIT: Duration = Duration::from_secs(20);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Question {
    Hint(Position),
    Overlay(Position),
    /// The final position, the moves that led to it, and how many of them only set it up.
    Review(Position, Vec<Cell>, usize),
    /// A puzzle after these moves by its solver.
    Puzzle(Source, Vec<Cell>),
    PuzzleHint(Source, Vec<Cell>),
}

pub(super) enum Finding {
    Hint(Option<Hint>),
    Overlay(Overlay),
    Review(Review),
    /// A puzzle, and what came of the last move tried in it.
    Puzzle(Puzzle, Option<Answer>),
}

/// How far a study has come.
#[derive(Clone, Default)]
pub(super) struct Progress {
    pub(super) finding: Option<Arc<Finding>>,
    /// `None` while it runs.
    pub(super) end: Option<Result<(), Refusal>>,
}

#[derive(Clone, Default)]
pub(super) struct Studies(Arc<Mutex<HashMap<Question, Study>>>);

/// Its search stops once this and every waiting request have let go of `progress`.
struct Study {
    progress: watch::Receiver<Progress>,
    report: watch::Sender<Progress>,
    started: Instant,
    asked: Instant,
    /// The browser tab that asked last.
    tab: Option<u64>,
}

impl Study {
    fn is_worth_keeping(&self) -> bool {
        match self.progress.borrow().end {
            None => self.report.receiver_count() > 1 || self.asked.elapsed() < ABANDONED_AFTER,
            Some(Ok(())) => self.started.elapsed() < LIFETIME,
            Some(Err(_)) => false,
        }
    }

    fn is_running(&self) -> bool {
        self.progress.borrow().end.is_none()
    }
}

impl Studies {
    fn lock(&self) -> MutexGuard<'_, HashMap<Question, Study>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The study of `question`, and the means to report on it if it has yet to be started.
    fn find(
        &self,
        question: Question,
        tab: Option<u64>,
    ) -> (watch::Receiver<Progress>, Option<watch::Sender<Progress>>) {
        let now = Instant::now();
        let mut studies = self.lock();
        if let Some(study) = studies.get_mut(&question) {
            (study.asked, study.tab) = (now, tab);
            let progress = study.progress.clone();
            if !study.is_worth_keeping() {
                // A refusal is told once, and the next request tries again.
                studies.remove(&question);
            }
            return (progress, None);
        }
        // A tab shows one thing at a time, so what it asked before is no longer wanted.
        studies.retain(|_, study| !(tab.is_some() && study.tab == tab && study.is_running()));
        if studies.len() >= CAPACITY {
            let oldest = studies.values().map(|study| study.asked).min();
            studies.retain(|_, study| Some(study.asked) != oldest);
        }
        let (report, progress) = watch::channel(Progress::default());
        studies.insert(
            question,
            Study {
                progress: progress.clone(),
                report: report.clone(),
                started: now,
                asked: now,
                tab,
            },
        );
        (progress, Some(report))
    }

    /// Returns once nobody wants the study that `report` belongs to.
    async fn abandonment(&self, report: &watch::Sender<Progress>) {
        while tokio::time::timeout(ABANDONED_AFTER / 2, report.closed()).await.is_err() {
            self.lock().retain(|_, study| study.is_worth_keeping());
        }
    }
}

/// What is known of `question`. If nobody has asked it, `search` is started on the server's pool,
/// with `time` to spend and a way to report early findings. A `patient` caller waits for the end.
pub(super) async fn ask<Search>(
    visit: &Visit,
    question: Question,
    time: Duration,
    patient: bool,
    search: Search,
) -> Progress
where
    Search: FnOnce(&Limits, &dyn Fn(Finding)) -> Result<Finding, Refusal> + Send + 'static,
{
    let (mut progress, report) = visit.studies.find(question, visit.tab);
    if let Some(report) = report {
        let Visit { app, caller, studies, .. } = visit.clone();
        tokio::spawn(async move {
            let early = report.clone();
            let show = move |found| early.send_modify(|it| it.finding = Some(Arc::new(found)));
            let searching =
                app.games.analyse(&caller, time, move |limits| search(limits, &show).map(show));
            tokio::select! {
                end = searching => report.send_modify(|it| it.end = Some(end.flatten())),
                () = studies.abandonment(&report) => {}
            }
        });
    }
    let wait = if patient { LONG_WAIT } else { SHORT_WAIT };
    let _ = tokio::time::timeout(wait, progress.wait_for(|it| it.end.is_some())).await;
    progress.borrow().clone()
}

#[cfg(test)]
mod tests {
    use noughts_rules::{Game, Rule, Shape};

    use super::*;

    fn question(moves: &str) -> Question {
        let game = Game::from_moves(Shape::GOMOKU, Rule::Freestyle, moves).unwrap();
        Question::Overlay(game.position().clone())
    }

    #[test]
    fn two_tabs_with_one_question_share_a_study() {
        let studies = Studies::default();
        assert!(studies.find(question("h8"), Some(1)).1.is_some());
        assert!(studies.find(question("h8"), Some(2)).1.is_none());
    }

    #[test]
    fn a_new_question_stops_the_same_tabs_last_one_and_no_other() {
        let studies = Studies::default();
        let own = studies.find(question("h8"), Some(1)).1.unwrap();
        let other = studies.find(question("h9"), Some(2)).1.unwrap();
        studies.find(question("h8 i9"), Some(1));
        assert!(own.is_closed());
        assert!(!other.is_closed());
    }

    #[test]
    fn the_number_of_studies_is_bounded() {
        let studies = Studies::default();
        let empty = Position::new(Shape::CLASSIC, Rule::Freestyle);
        for setup in 0..2 * CAPACITY {
            studies.find(Question::Review(empty.clone(), Vec::new(), setup), None);
        }
        assert!(studies.lock().len() <= CAPACITY);
    }
}
