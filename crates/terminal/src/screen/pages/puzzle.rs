//! Puzzles, one after another.

use noughts_engine::coach::{Answer, Difficulty, Hint, Puzzle, PuzzleError, Verdict};
use noughts_play::wording::sentence;
use noughts_rules::{Cell, Game};

use super::coaching::show_hint;
use super::replay::Replay;
use crate::Puzzles;
use crate::puzzles::{answered, continued};
use crate::screen::action::Action;
use crate::screen::canvas::{ARROWS, CHOOSE, Canvas, HELP, HINT, MENU, PLAY};
use crate::screen::context::Context;
use crate::screen::page::{Next, Page};
use crate::screen::scene::{Scene, Stage};
use crate::screen::theme::Tone;
use crate::task::Task;
use crate::wording::taken;

const NEXT: (&str, Action) = ("Next puzzle", Action::NewGame);

/// What comes back from another thread.
enum Report {
    Made(Result<Puzzle, PuzzleError>),
    Judged(Puzzle, Cell, Answer),
    Hinted(Option<Hint>),
}

pub(in crate::screen) struct PuzzlePage {
    puzzles: Puzzles,
    /// The puzzle as it was set, and as it stands.
    puzzle: Option<(Puzzle, Puzzle)>,
    shown: Replay,
    stage: Stage,
    /// What is awaited, in words, and from where.
    work: Option<(&'static str, Task<Report>)>,
    answer: Option<Answer>,
    hint: Option<Hint>,
    refusal: Option<String>,
}

impl PuzzlePage {
    pub(in crate::screen) fn new(puzzles: Puzzles, context: &mut Context) -> PuzzlePage {
        let seed = context.setup.rng.u64(..);
        let task = Task::spawn(&context.setup, move |limits, report| {
            report(Report::Made(puzzles.make(seed, &limits.stop)));
        });
        PuzzlePage {
            puzzles,
            puzzle: None,
            shown: Replay::new(Game::new(puzzles.shape, puzzles.rule), 0, context),
            stage: Stage::new(puzzles.shape),
            work: Some(("Making a puzzle", task)),
            answer: None,
            hint: None,
            refusal: None,
        }
    }

    fn verdict(&self) -> Option<Verdict> {
        self.answer.as_ref().map(|answer| answer.verdict)
    }

    fn harder(&self) -> Option<Difficulty> {
        let mut from_here = Difficulty::ALL.iter().skip_while(|&&it| it != self.puzzles.difficulty);
        from_here.nth(1).copied()
    }

    fn buttons(&self) -> Vec<(&'static str, Action)> {
        let harder = self.harder().map(|_| ("A harder one", Action::Agreed));
        let menu = ("Menu", Action::Back);
        match self.verdict() {
            Some(Verdict::Solved) => [NEXT].into_iter().chain(harder).chain([menu]).collect(),
            Some(Verdict::Wrong) => vec![("Try again", Action::Undo), NEXT],
            _ if self.puzzle.is_none() && self.work.is_none() => vec![menu],
            _ => Vec::new(),
        }
    }

    /// Shows the puzzle as it stands, with nothing said of it.
    fn pose(&mut self, context: &Context) {
        (self.work, self.answer, self.hint) = (None, None, None);
        if let Some((_, puzzle)) = &self.puzzle {
            self.shown = Replay::new(continued(puzzle.game(), []), usize::MAX, context);
            self.stage.reveal(puzzle.game().last_move());
        }
    }

    fn play(&mut self, mut puzzle: Puzzle, cell: Cell, context: &Context) {
        if puzzle.game().position().get(cell).is_some() {
            self.refusal = Some(taken(puzzle.game().shape(), cell));
            return;
        }
        self.pose(context);
        self.shown = Replay::new(continued(puzzle.game(), [cell]), usize::MAX, context);
        let task = Task::spawn(&context.setup, move |limits, report| {
            if let Ok(answer) = puzzle.play(cell, &limits.stop) {
                report(Report::Judged(puzzle, cell, answer));
            }
        });
        self.work = Some(("Checking", task));
    }

    fn receive(&mut self, report: Report, context: &mut Context) {
        match (report, &mut self.puzzle) {
            (Report::Made(Ok(puzzle)), _) => {
                self.stage = Stage::new(puzzle.game().shape());
                self.puzzle = Some((puzzle.clone(), puzzle));
                self.pose(context);
            }
            (Report::Made(Err(error)), _) => self.refusal = Some(sentence(error)),
            (Report::Judged(after, cell, answer), Some((_, puzzle))) => {
                let game = answered(puzzle.game(), cell, &answer);
                self.shown = Replay::new(game, puzzle.game().ply() + 1, context);
                self.stage.buttons.selected = 0;
                if answer.verdict == Verdict::Solved {
                    self.stage.finish(after.game().position(), context);
                }
                (*puzzle, self.answer) = (after, Some(answer));
            }
            (Report::Judged(..), None) => {}
            (Report::Hinted(hint), _) => {
                hint.iter().for_each(|hint| self.stage.point_at(hint.cell));
                self.hint = hint;
            }
        }
    }
}

impl Page for PuzzlePage {
    fn draw(&mut self, canvas: &mut Canvas, context: &mut Context) {
        let mut scene = Scene::new(&self.shown.game);
        scene.title += &match self.puzzles.daily {
            true => " · Today's puzzle".into(),
            false => format!(" · Puzzle · {}", self.puzzles.difficulty),
        };
        scene.headline = ("Puzzle".into(), Tone::Strong);
        if let Some((start, puzzle)) = &self.puzzle {
            scene.first_listed = start.game().ply();
            scene.headline = match self.verdict() {
                Some(Verdict::Solved) => ("Solved!".into(), Tone::Good),
                Some(Verdict::Wrong) => ("Not solved".into(), Tone::Bad),
                _ => (puzzle.task(), Tone::Mark(puzzle.solver())),
            };
            scene.board.inviting = scene.board.position() == puzzle.game().position();
        }
        if let Some(answer) = &self.answer {
            scene.message = (answer.message.clone(), Tone::Plain);
            scene.board.lit.extend(answer.cells.iter().filter(|_| !self.shown.is_running()));
        }
        self.hint.iter().for_each(|hint| show_hint(&mut scene, hint));
        if let Some((doing, _)) = &self.work {
            scene.message = (context.busy(doing), Tone::Faint);
        } else if let Some(refusal) = &self.refusal {
            scene.message = (refusal.clone(), Tone::Bad);
        }
        scene.buttons = self.buttons().into_iter().map(|button| button.0).collect();
        let next = ("n", "next", Action::NewGame);
        scene.keys = match scene.buttons.is_empty() {
            true => vec![ARROWS, PLAY, HINT, next, ("u", "start over", Action::Undo), MENU, HELP],
            false => vec![ARROWS, CHOOSE, next, MENU, HELP],
        };
        scene.draw(canvas, &mut self.stage);
    }

    fn handle(&mut self, action: Action, context: &mut Context) -> Next {
        if self.stage.skip(action) {
            return Next::Stay;
        }
        if self.shown.is_running() && action.is_deliberate() {
            self.shown.go_to(usize::MAX);
        }
        let buttons = self.buttons();
        let pressed = self.stage.buttons.steer_buttons(action, buttons.len());
        let action = pressed.map_or(action, |index| buttons[index].1);
        let Some((start, puzzle)) = self.puzzle.clone() else {
            return if action == Action::Back { Next::Close } else { Next::Stay };
        };
        self.refusal.take_if(|_| action.is_deliberate());
        match action {
            Action::Back => return Next::Close,
            Action::NewGame | Action::Agreed => {
                let mut puzzles = self.puzzles.after(&puzzle);
                let harder = self.harder().filter(|_| action == Action::Agreed);
                puzzles.difficulty = harder.unwrap_or(puzzles.difficulty);
                *self = PuzzlePage::new(puzzles, context);
            }
            Action::Undo => {
                if self.verdict() != Some(Verdict::Wrong) {
                    self.puzzle = Some((start.clone(), start));
                }
                self.pose(context);
            }
            Action::Hint if self.verdict() != Some(Verdict::Solved) => {
                self.pose(context);
                let task = Task::spawn(&context.setup, move |limits, report| {
                    report(Report::Hinted(puzzle.hint(&limits.stop)));
                });
                self.work = Some(("Looking for a hint", task));
            }
            _ if buttons.is_empty() => {
                if let Some(cell) = self.stage.steer(action).filter(|_| self.work.is_none()) {
                    self.play(puzzle, cell, context);
                }
            }
            _ => {}
        }
        Next::Stay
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
