//! Spending a review's time where it tells the most.
//!
//! Every pass works back from the end of the game. Late positions are the easy ones, and the
//! solver's table carries each proof over to the position before.

use std::time::Duration;

use noughts_rules::record::Record;
use web_time::Instant;

use super::timeline::Timeline;
use crate::coach::after;
use crate::coach::best_line::play_out;
use crate::coach::budget::SharedBudget;
use crate::solver::{Solver, Value};
use crate::{Candidate, Estimator, Limits};

/// Leaves a slow machine room to finish within ten seconds.
const USUAL_TIME: Duration = Duration::from_secs(8);
const REPORT_EVERY: Duration = Duration::from_millis(100);
/// A report on a long game takes a while to write, so the work between two takes this many times as
/// long.
const WORK_PER_REPORT: u32 = 20;

/// How much of the budget may be used by the end of each pass.
const SURVEY_ENDS: f64 = 0.12;
const ESTIMATES_END: f64 = 0.4;
const PROOFS_END: f64 = 0.75;
const ALTERNATIVES_END: f64 = 0.94;

/// The most nodes for a position in the first pass, and for an estimate. They keep a short game
/// from taking all the time that a long one may.
const SURVEY_NODES: u64 = 50_000;
const ESTIMATE_NODES: u64 = 150_000;
/// The shares of the budget that one attempt at a proof gets, round by round.
const ROUNDS: [f64; 7] = [0.002, 0.004, 0.008, 0.016, 0.032, 0.064, 0.128];
/// A position is worth an attempt if its estimate is this far from level.
const LOPSIDED: f32 = 0.35;
/// How many of the search's favourites are tried as ways out of an unproved position.
const CANDIDATES: usize = 3;
/// The most nodes spent on each step of a winning line.
const LINE_NODES: u64 = 100_000;

pub(super) struct Reviewer<'a> {
    timeline: Timeline,
    budget: SharedBudget,
    solver: Solver,
    estimator: Estimator,
    report: &'a mut dyn FnMut(&Timeline, f32),
    next_report: Instant,
}

impl<'a> Reviewer<'a> {
    pub(super) fn new(
        record: &Record,
        limits: &Limits,
        report: &'a mut dyn FnMut(&Timeline, f32),
    ) -> Reviewer<'a> {
        Reviewer {
            budget: SharedBudget::new(limits, USUAL_TIME),
            timeline: Timeline::new(&record.game, record.unjudged(), record.ending),
            solver: Solver::new(),
            estimator: Estimator::default(),
            report,
            next_report: Instant::now() + REPORT_EVERY,
        }
    }

    pub(super) fn run(mut self) -> Timeline {
        if !self.timeline.moves.is_empty() {
            self.survey();
            self.estimate();
            self.prove();
            self.find_alternatives();
            self.find_line();
        }
        self.timeline
    }

    /// Reports progress if it is time to, and says whether the pass that lasts until `end` goes on.
    fn goes_on(&mut self, end: f64) -> bool {
        let now = Instant::now();
        if now >= self.next_report {
            (self.report)(&self.timeline, self.budget.used().min(0.99) as f32);
            self.next_report = Instant::now() + REPORT_EVERY.max(now.elapsed() * WORK_PER_REPORT);
        }
        self.budget.used() < end
    }

    fn solve(&mut self, at: usize, limits: &Limits) {
        let solution = self.solver.solve(&self.timeline.moments[at].position, limits, |_| ());
        self.timeline.learn(at, solution.value);
        if let Some(best) = solution.best {
            self.timeline.learn_move(at, best, solution.value);
        }
    }

    /// A short look at every position, which is all that a small board needs.
    fn survey(&mut self) {
        for at in (0..self.timeline.moments.len()).rev() {
            // Falling behind must not cost the positions that come last their look.
            if self.goes_on(ESTIMATES_END) {
                let fair = SURVEY_ENDS / self.timeline.moments.len() as f64;
                let share = fair.max((SURVEY_ENDS - self.budget.used()) / (at + 1) as f64);
                let limits = self.budget.take(share).capped(SURVEY_NODES);
                self.solve(at, &limits);
            }
        }
    }

    fn open_moments(&self) -> Vec<usize> {
        let moments = &self.timeline.moments;
        (0..moments.len()).rev().filter(|&at| moments[at].is_open()).collect()
    }

    fn estimate(&mut self) {
        let open = self.open_moments();
        for (done, &at) in open.iter().enumerate() {
            if self.goes_on(PROOFS_END) {
                let limits =
                    self.budget.split(ESTIMATES_END, open.len() - done).capped(ESTIMATE_NODES);
                let position = &self.timeline.moments[at].position;
                let estimate = self.estimator.estimate(position, 1, &limits, |_| ());
                self.timeline.guess(at, estimate.candidates.first().copied());
            }
        }
    }

    /// Longer and longer attempts on the positions that are likely to yield: those next to a proved
    /// one, and those that the search thinks are won. The one before the decisive move counts most.
    fn prove(&mut self) {
        for share in ROUNDS {
            for at in self.open_moments() {
                let moments = &self.timeline.moments;
                let borders_proof = [at.wrapping_sub(1), at + 1]
                    .into_iter()
                    .any(|near| moments.get(near).is_some_and(|near| !near.is_open()));
                let lopsided =
                    moments[at].favourite.is_some_and(|it| (it.chance - 0.5).abs() > LOPSIDED);
                let promising = borders_proof || lopsided || at + 1 == moments.len();
                if moments[at].is_open() && promising && self.goes_on(PROOFS_END) {
                    let weight =
                        if self.timeline.turning_points().decisive == Some(at) { 3.0 } else { 1.0 };
                    let share = (share * weight).min(PROOFS_END - self.budget.used());
                    let limits = self.budget.take(share);
                    self.solve(at, &limits);
                }
            }
        }
    }

    /// Finds what else could have been played wherever the game turned.
    fn find_alternatives(&mut self) {
        for at in (0..self.timeline.moves.len()).rev() {
            if !self.timeline.turns(at) || !self.goes_on(ALTERNATIVES_END) {
                continue;
            }
            let others = (0..at).filter(|&at| self.timeline.turns(at)).count();
            let parts = if self.timeline.turning_points().decisive == Some(at) {
                others.min(1)
            } else {
                others
            } + 1;
            let share = (ALTERNATIVES_END - self.budget.used()) / parts as f64;
            if self.timeline.moments[at].is_open() {
                self.find_ways_out(at, share);
            } else {
                self.find_keepers(at, share);
            }
        }
    }

    /// Finds the moves that keep a proved result. An analysis would go on to every distance, so it
    /// is run in growing steps until the results are in.
    fn find_keepers(&mut self, at: usize, share: f64) {
        for step in [1.0, 3.0, 12.0] {
            let limits = self.budget.take(share * step / 16.0);
            let analysis =
                self.solver.analyze(&self.timeline.moments[at].position, &limits, |_| ());
            analysis.moves.iter().for_each(|it| self.timeline.learn_move(at, it.cell, it.value));
            let moment = &self.timeline.moments[at];
            let mover = moment.mover();
            let is_won = moment.is_won_by(mover);
            let is_told = |value: Value| {
                value.outcome().is_some() || (is_won && value.rules_out_win_for(mover))
            };
            if analysis.moves.iter().all(|it| is_told(it.value)) || !self.goes_on(ALTERNATIVES_END)
            {
                break;
            }
        }
    }

    /// Finds promising moves that the solver cannot refute, where the one played has been.
    fn find_ways_out(&mut self, at: usize, share: f64) {
        let (played, position) =
            (self.timeline.moves[at], self.timeline.moments[at].position.clone());
        let limits = self.budget.take(share / 2.0);
        let mut candidates =
            self.estimator.estimate(&position, CANDIDATES, &limits, |_| ()).candidates;
        let last_resort = candidates.first().copied();
        candidates.retain(|candidate| {
            let Some(next) = after(&position, candidate.cell).filter(|_| candidate.cell != played)
            else {
                return false;
            };
            let limits = self.budget.take(share / 2.0 / CANDIDATES as f64);
            let value = self.solver.solve(&next, &limits, |_| ()).value;
            !matches!(value, Value::Win(winner, _) if Some(winner) != position.to_move())
        });
        let hopeless = last_resort.map(|candidate| Candidate { chance: 0.0, ..candidate });
        let favourite = candidates.first().copied().or(hopeless);
        let best = favourite.map_or(0.0, |favourite| favourite.chance);
        let near_best = candidates.iter().filter(|candidate| candidate.chance >= best * 0.8);
        self.timeline.moments[at].good_moves = near_best.map(|candidate| candidate.cell).collect();
        self.timeline.guess(at, favourite);
    }

    /// Plays out the win that the decisive move allowed or missed, or that was there when the game
    /// was cut short. It follows the game for as long as that was best play, since those are the
    /// moves that the player has seen.
    fn find_line(&mut self) {
        let decisive = self.timeline.turning_points().decisive;
        let is_won = matches!(self.timeline.end().value, Value::Win(..));
        let end =
            self.timeline.early_ending().filter(|_| is_won).map(|_| self.timeline.moves.len());
        let Some(at) = decisive.map(|at| self.timeline.won_side_of(at)).or(end) else { return };
        let limits = self.budget.split(1.0, 3).capped(LINE_NODES);
        let start =
            self.solver.solve_distance(&self.timeline.moments[at].position, &limits, |_| ());
        self.timeline.learn(at, start.value);

        let played = (at..self.timeline.moves.len()).take_while(|&at| self.timeline.is_in_step(at));
        let played = played.map(|at| self.timeline.moves[at]).collect();
        let (start, budget) = (&mut self.timeline.moments[at], &mut self.budget);
        let limits = || budget.split(1.0, 3).capped(LINE_NODES);
        start.line = play_out(&mut self.solver, &start.position, played, limits);
    }
}
