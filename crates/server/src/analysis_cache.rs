//! The coach's searches, which outlast the request that starts them.
//!
//! A page shows whatever an analysis has found so far, and is fetched again until the analysis is done.
//! One that nobody asks after is stopped. Clients share an analysis only once it is done: until then
//! it stands in its own client's queue, and may be refused for that client's sake.
//! Answers are kept for a while, so that stepping through a review costs nothing. They are only a
//! cache: another server, or this one after a restart, works them out again.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use noughts_pages::{Progress, Question, Search};
use tokio::sync::watch;

use crate::caller::Caller;
use crate::games::Games;
use crate::quotas::Client;
use crate::search_pool::Work;

/// The most analyses that are remembered.
const CAPACITY: usize = 512;
/// A busy server gives a search less time, so its answer should not stand for ever.
const LIFETIME: Duration = Duration::from_secs(15 * 60);
/// How long a search goes on with nobody asking after it.
const ABANDONED_AFTER: Duration = Duration::from_secs(3);
/// How long a request waits if it can ask again, which is enough for small boards; and if not.
const SHORT_WAIT: Duration = Duration::from_millis(150);
const LONG_WAIT: Duration = Duration::from_secs(20);

#[derive(Clone, Default)]
pub(crate) struct AnalysisCache(Arc<Mutex<HashMap<(Question, Client), Analysis>>>);

/// Its search stops once this and every waiting request have let go of `progress`.
struct Analysis {
    progress: watch::Receiver<Progress>,
    report: watch::Sender<Progress>,
    started: Instant,
    asked: Instant,
    /// The browser tab that asked last.
    tab: Option<u64>,
}

impl Analysis {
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

impl AnalysisCache {
    fn lock(&self) -> MutexGuard<'_, HashMap<(Question, Client), Analysis>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The analysis of `question`, and the means to report on it if it has yet to be started.
    fn find(
        &self,
        question: Question,
        client: Client,
        tab: Option<u64>,
    ) -> (watch::Receiver<Progress>, Option<watch::Sender<Progress>>) {
        let now = Instant::now();
        let mut analyses = self.lock();
        let is_answer = |(asked, analysis): &(&(Question, Client), &Analysis)| {
            matches!(analysis.progress.borrow().end, Some(Ok(()))) && asked.0 == question
        };
        let owner = analyses.iter().find(is_answer).map_or(client, |(asked, _)| asked.1);
        let question = (question, owner);
        if let Some(analysis) = analyses.get_mut(&question) {
            (analysis.asked, analysis.tab) = (now, tab);
            let progress = analysis.progress.clone();
            if !analysis.is_worth_keeping() {
                // A refusal is told once, and the next request tries again.
                analyses.remove(&question);
            }
            return (progress, None);
        }
        // A tab shows one thing at a time, so what it asked before is no longer wanted.
        analyses
            .retain(|_, analysis| !(tab.is_some() && analysis.tab == tab && analysis.is_running()));
        if analyses.len() >= CAPACITY {
            let oldest = analyses.values().map(|analysis| analysis.asked).min();
            analyses.retain(|_, analysis| Some(analysis.asked) != oldest);
        }
        let (report, progress) = watch::channel(Progress::default());
        analyses.insert(
            question,
            Analysis {
                progress: progress.clone(),
                report: report.clone(),
                started: now,
                asked: now,
                tab,
            },
        );
        (progress, Some(report))
    }

    /// Returns once nobody wants the analysis that `report` belongs to.
    async fn abandonment(&self, report: &watch::Sender<Progress>) {
        while tokio::time::timeout(ABANDONED_AFTER / 2, report.closed()).await.is_err() {
            self.lock().retain(|_, analysis| analysis.is_worth_keeping());
        }
    }

    /// What is known of a question. If nobody has asked it, its search is started on the pool.
    pub(crate) async fn ask(&self, games: &Games, caller: &Caller, search: Search) -> Progress {
        let wait = if search.patient { LONG_WAIT } else { SHORT_WAIT };
        let (mut progress, report) = self.find(search.question.clone(), caller.client, search.tab);
        if let Some(report) = report {
            let (cache, games, caller) = (self.clone(), games.clone(), caller.clone());
            tokio::spawn(async move {
                let early = report.clone();
                let show = move |found| early.send_modify(|it| it.finding = Some(Arc::new(found)));
                let searching =
                    games.analyse(&caller, work(&search.question), search.time(), move |limits| {
                        search.run(limits, &show).map(show)
                    });
                tokio::select! {
                    end = searching => report.send_modify(|it| it.end = Some(end.flatten())),
                    () = cache.abandonment(&report) => {}
                }
            });
        }
        let _ = tokio::time::timeout(wait, progress.wait_for(|it| it.end.is_some())).await;
        progress.borrow().clone()
    }
}

fn work(question: &Question) -> Work {
    match question {
        Question::Hint(_) | Question::Swap2Hint(..) => Work::Hint,
        Question::Overlay(_) | Question::Review(..) | Question::Lines(..) => Work::Review,
        _ => Work::Fixed,
    }
}

#[cfg(test)]
mod tests {
    use noughts_rules::{Game, Rule, Shape, Variant};

    use super::*;

    const CLIENT: Client = Client::NOBODY;

    fn question(moves: &str) -> Question {
        let game = Game::from_moves(Shape::GOMOKU, Rule::Freestyle, moves).unwrap();
        Question::Overlay(game.position().clone())
    }

    #[test]
    fn another_client_shares_an_analysis_only_once_it_is_done() {
        let cache = AnalysisCache::default();
        let [second, third] = [2, 3].map(|host| std::net::IpAddr::from([192, 0, 2, host]).into());
        let first = cache.find(question("h8"), CLIENT, None).1.unwrap();
        assert!(cache.find(question("h8"), second, None).1.is_some());
        first.send_modify(|progress| progress.end = Some(Ok(())));
        assert!(cache.find(question("h8"), third, None).1.is_none());
    }

    #[test]
    fn two_tabs_with_one_question_share_an_analysis() {
        let cache = AnalysisCache::default();
        assert!(cache.find(question("h8"), CLIENT, Some(1)).1.is_some());
        assert!(cache.find(question("h8"), CLIENT, Some(2)).1.is_none());
    }

    #[test]
    fn a_new_question_stops_the_same_tabs_last_one_and_no_other() {
        let cache = AnalysisCache::default();
        let own = cache.find(question("h8"), CLIENT, Some(1)).1.unwrap();
        let other = cache.find(question("h9"), CLIENT, Some(2)).1.unwrap();
        cache.find(question("h8 i9"), CLIENT, Some(1));
        assert!(own.is_closed());
        assert!(!other.is_closed());
    }

    #[test]
    fn the_number_of_analyses_is_bounded() {
        let cache = AnalysisCache::default();
        for setup in 0..2 * CAPACITY {
            cache.find(Question::Review(Variant::CLASSIC, Vec::new(), setup, None), CLIENT, None);
        }
        assert!(cache.lock().len() <= CAPACITY);
    }
}
