//! Puzzles and lessons, one after another.

use noughts_engine::Limits;
use noughts_engine::coach::{Attempt, AttemptState, Exercise, Hint, PuzzleError};
use noughts_play::wording::sentence;
use noughts_rules::{Cell, Game};

use super::coaching::show_hint;
use super::replay::Replay;
use crate::screen::action::Action;
use crate::screen::canvas::{ARROWS, BACK, CHOOSE, Canvas, HELP, HINT, PLAY, STEP};
use crate::screen::context::Context;
use crate::screen::page::{Next, Page};
use crate::screen::scene::{Scene, Stage};
use crate::screen::theme::Tone;
use crate::task::Task;
use crate::wording::check_cell;

/// What comes back from another thread.
enum Report {
    Attempt(Result<Box<Attempt>, PuzzleError>),
    Hint(Box<Option<Hint>>),
}

pub(in crate::screen) struct PuzzlePage {
    exercise: Exercise,
    attempt: Option<Box<Attempt>>,
    /// Picks the puzzle after this one.
    seed: u64,
    shown: Replay,
    stage: Stage,
    /// What is awaited, in words, and from where.
    work: Option<(&'static str, Task<Report>)>,
    hint: Option<Hint>,
    refusal: Option<String>,
    /// What solving it has earned.
    earned: Option<String>,
}

impl PuzzlePage {
    pub(in crate::screen) fn new(exercise: Exercise, context: &mut Context) -> PuzzlePage {
        let mut page = PuzzlePage {
            exercise,
            attempt: None,
            seed: context.setup.rng.u64(..),
            shown: Replay::new(Game::from(exercise.variant()), 0, context),
            stage: Stage::new(exercise.variant().shape),
            work: None,
            hint: None,
            refusal: None,
            earned: None,
        };
        page.start("Making a puzzle", context, move |limits| {
            Report::Attempt(exercise.pose(limits).map(Box::new))
        });
        page
    }

    fn start(
        &mut self,
        doing: &'static str,
        context: &Context,
        work: impl FnOnce(&Limits) -> Report + Send + 'static,
    ) {
        let task = Task::spawn(&context.setup, move |limits, report| report(work(&limits)));
        self.work = Some((doing, task));
    }

    fn buttons(&self) -> Vec<(&'static str, Action)> {
        let menu = Some(("Back", Action::Back));
        let Some(attempt) = &self.attempt else {
            return menu.filter(|_| self.work.is_none()).into_iter().collect();
        };
        let next = attempt.next(self.seed).map(|(label, _)| (label, Action::NewGame));
        let harder = attempt.harder(self.seed).map(|(label, _)| (label, Action::Agreed));
        let buttons = match attempt.state() {
            AttemptState::Open => [None; 3],
            AttemptState::Failed => {
                [attempt.can_try_again().then_some(("Try again", Action::Undo)), next, menu]
            }
            AttemptState::Solved => [next, harder, menu],
        };
        buttons.into_iter().flatten().collect()
    }

    /// Shows `attempt`, and plays out the answer to the move that was just tried.
    fn show(&mut self, attempt: Box<Attempt>, context: &Context) {
        let from = attempt.tried().unwrap_or(usize::MAX);
        self.shown = Replay::new(attempt.game().clone(), from, context);
        (self.attempt, self.work, self.hint) = (Some(attempt), None, None);
        self.stage.buttons.selected = 0;
    }

    fn play(&mut self, mut attempt: Box<Attempt>, cell: Cell, context: &Context) {
        let mut game = attempt.game().clone();
        self.refusal = check_cell(game.position(), cell).err();
        if game.play(cell).is_err() {
            return;
        }
        (self.shown, self.hint) = (Replay::new(game, usize::MAX, context), None);
        self.start("Checking", context, move |limits| {
            Report::Attempt(attempt.play(cell, limits).map(|()| attempt))
        });
    }

    fn receive(&mut self, report: Report, context: &mut Context) {
        match report {
            Report::Attempt(Ok(attempt)) => {
                if attempt.state() == AttemptState::Solved {
                    self.stage.finish(attempt.game().position(), context);
                    self.earned =
                        context.setup.store.change_progress(|it| it.record_attempt(&attempt));
                }
                self.show(attempt, context);
            }
            Report::Attempt(Err(error)) => {
                self.refusal = Some(sentence(error));
                self.attempt.take().into_iter().for_each(|attempt| self.show(attempt, context));
            }
            Report::Hint(hint) => {
                hint.iter().for_each(|hint| self.stage.point_at(hint.cell));
                self.hint = *hint;
            }
        }
    }

    /// The number of the move that failed. What follows it can be stepped through.
    fn refuted_from(&self) -> Option<usize> {
        self.attempt.as_ref().filter(|it| it.state() == AttemptState::Failed)?.tried()
    }

    fn explain(&self, scene: &mut Scene, attempt: &Attempt) {
        let tone = match attempt.state() {
            AttemptState::Open => Tone::Mark(attempt.player()),
            AttemptState::Failed => Tone::Bad,
            AttemptState::Solved => Tone::Good,
        };
        scene.title += &format!(" · {}", attempt.subtitle());
        scene.first_listed = attempt.setup();
        scene.headline = (attempt.headline(), tone);
        scene.message = (attempt.message().into(), Tone::Plain);
        let more = match attempt.state() {
            AttemptState::Open => None,
            AttemptState::Failed => attempt.caption(self.shown.game.ply()),
            AttemptState::Solved => self.earned.clone(),
        };
        scene.message.0 += &more.map(|more| format!("\n\n{more}")).unwrap_or_default();
        if scene.board.position() == attempt.game().position() {
            scene.board.inviting = attempt.state() == AttemptState::Open;
            scene.board.lit.extend(attempt.cells());
        }
    }
}

impl Page for PuzzlePage {
    fn draw(&mut self, canvas: &mut Canvas, context: &mut Context) {
        let mut scene = Scene::new(&self.shown.game);
        scene.title += &format!(" · {}", self.exercise.title());
        scene.headline = (self.exercise.title().into(), Tone::Strong);
        self.attempt.iter().for_each(|attempt| self.explain(&mut scene, attempt));
        self.hint.iter().for_each(|hint| show_hint(&mut scene, hint));
        if let Some((doing, _)) = &self.work {
            scene.message = (context.busy(doing), Tone::Faint);
        } else if let Some(refusal) = &self.refusal {
            scene.message = (refusal.clone(), Tone::Bad);
        }
        scene.buttons = self.buttons().into_iter().map(|button| button.0).collect();
        let attempt = self.attempt.as_ref();
        scene.keys = match scene.buttons.is_empty() {
            true => vec![ARROWS, PLAY, ("u", "start over", Action::Undo)],
            false if self.refuted_from().is_some() => vec![STEP, CHOOSE],
            false => vec![ARROWS, CHOOSE],
        };
        scene.keys.extend(attempt.filter(|it| it.has_hints()).map(|_| HINT));
        let next = attempt.and_then(|it| it.next(self.seed));
        scene
            .keys
            .extend(next.map(|_| ("n", "next", Action::NewGame)).into_iter().chain([BACK, HELP]));
        scene.draw(canvas, &mut self.stage);
    }

    fn handle(&mut self, action: Action, context: &mut Context) -> Next {
        if self.stage.skip(action) {
            return Next::Stay;
        }
        let Some(action) = self.stage.type_cell(action) else { return Next::Stay };
        if let Some(first) = self.refuted_from().filter(|_| action != Action::MoveList)
            && let Some(ply) = self.stage.seek(action.as_step(), &self.shown.game)
        {
            self.shown.go_to(ply.max(first));
            return Next::Stay;
        }
        if self.shown.is_running() && action.is_deliberate() {
            self.shown.go_to(usize::MAX);
        }
        let buttons = self.buttons();
        let pressed = self.stage.buttons.steer_buttons(action, buttons.len());
        let action = pressed.map_or(action, |index| buttons[index].1);
        let Some(mut attempt) = self.attempt.clone() else {
            return if action == Action::Back { Next::Close } else { Next::Stay };
        };
        self.refusal.take_if(|_| action.is_deliberate());
        match action {
            Action::Back => return Next::Close,
            Action::NewGame | Action::Agreed => {
                let harder = attempt.harder(self.seed).filter(|_| action == Action::Agreed);
                if let Some((_, exercise)) = harder.or(attempt.next(self.seed)) {
                    *self = PuzzlePage::new(exercise, context);
                }
            }
            Action::Undo if attempt.can_try_again() => {
                attempt.try_again();
                self.show(attempt, context);
            }
            Action::Hint if attempt.has_hints() => {
                if attempt.state() == AttemptState::Failed {
                    attempt.try_again();
                }
                self.show(attempt.clone(), context);
                self.shown.go_to(usize::MAX);
                self.start("Looking for a hint", context, move |it| {
                    Report::Hint(attempt.hint(it).into())
                });
            }
            _ if buttons.is_empty() => {
                if let Some(cell) = self.stage.steer(action).filter(|_| self.work.is_none()) {
                    self.play(attempt, cell, context);
                }
            }
            _ => {}
        }
        Next::Stay
    }

    fn takes_text(&self) -> bool {
        self.stage.is_typing()
    }

    fn tick(&mut self, context: &mut Context) {
        if let Some(report) = self.work.as_ref().and_then(|(_, task)| task.latest()) {
            self.work = None;
            self.receive(report, context);
        }
        self.shown.tick(&mut self.stage, context);
        self.stage.animate(context);
    }
}
