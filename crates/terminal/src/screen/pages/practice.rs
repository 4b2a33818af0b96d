//! The courses and the kinds of puzzle.

use noughts_engine::PlayerProgress;
use noughts_engine::coach::{Course, Difficulty};
use noughts_play::wording::game_name;
use ratatui::layout::Rect;

use super::puzzle::PuzzlePage;
use crate::puzzles::{PuzzleKind, Puzzles};
use crate::screen::action::{Action, Target};
use crate::screen::canvas::{ARROWS, BACK, CHOOSE, Canvas, centred};
use crate::screen::context::Context;
use crate::screen::list::{List, next_of};
use crate::screen::page::{Next, Page};
use crate::screen::row::{Row, fitted};

const WIDTH: usize = 44;
const DETAIL_WIDTH: usize = 16;

/// A list of everything there is to practise, or of one course's lessons.
pub(super) struct Practice {
    title: &'static str,
    entries: Vec<(&'static str, PuzzleKind)>,
    list: List,
    difficulty: Difficulty,
    progress: PlayerProgress,
}

impl Practice {
    pub(super) const TITLE: &str = "Lessons and puzzles";

    pub(super) fn new(context: &mut Context) -> Practice {
        let courses = Course::ALL.map(|course| (course.title(), PuzzleKind::Course(Some(course))));
        let puzzles = [
            ("Puzzles", PuzzleKind::Win),
            ("Defence puzzles", PuzzleKind::Defence),
            ("Puzzle streak", PuzzleKind::Streak),
        ];
        Practice::of(Practice::TITLE, [&courses[..], &puzzles].concat(), context)
    }

    fn of(
        title: &'static str,
        entries: Vec<(&'static str, PuzzleKind)>,
        context: &mut Context,
    ) -> Practice {
        let (list, progress) = Default::default();
        let mut page = Practice { title, entries, list, difficulty: Difficulty::Medium, progress };
        page.resume(context);
        page
    }

    fn kind(&self) -> PuzzleKind {
        self.entries[self.list.selected].1
    }

    fn is_done(&self, kind: PuzzleKind) -> bool {
        matches!(kind, PuzzleKind::Lesson(step) if self.progress.has_done(step.lesson()))
    }

    fn row(&self, index: usize, width: usize, canvas: &Canvas) -> Row {
        let ((label, kind), theme) = (self.entries[index], canvas.theme);
        if width < WIDTH - 4 {
            return self.list.item(index, label, width, theme);
        }
        let start = self.list.item(index, label, width - DETAIL_WIDTH, theme);
        let detail = match kind {
            PuzzleKind::Win | PuzzleKind::Defence => {
                return start.then(self.list.value(
                    index,
                    &self.difficulty.to_string(),
                    DETAIL_WIDTH,
                    theme,
                ));
            }
            PuzzleKind::Streak => format!("best {}", self.progress.best_streak()),
            PuzzleKind::Course(Some(course)) => self.progress.course_standing(course),
            _ => if self.is_done(kind) { "done" } else { "" }.into(),
        };
        let style = self.list.style(index, theme.faint, theme);
        start.link(fitted(&format!("  {detail}"), DETAIL_WIDTH), style, Target::Item(index))
    }

    fn description(&self, context: &Context) -> String {
        let board = game_name(context.settings.variant().with_opening(Default::default()));
        match self.kind() {
            PuzzleKind::Win => format!("{board}. Find the win in a given number of moves."),
            PuzzleKind::Defence => format!("{board}. Find the only move that holds."),
            PuzzleKind::Streak => {
                "Each is harder than the last. One mistake ends the streak.".into()
            }
            PuzzleKind::Course(_) => "Short lessons, played on the board.".into(),
            PuzzleKind::Lesson(_) => "Take them in any order, as often as you like.".into(),
        }
    }
}

impl Page for Practice {
    fn draw(&mut self, canvas: &mut Canvas, context: &mut Context) {
        let body = canvas.page(self.title, &[ARROWS, CHOOSE, BACK]);
        let below = if body.height >= 10 { 3 } else { 0 };
        let whole = centred(body, body.width.into(), self.entries.len() + usize::from(below));
        let area =
            centred(Rect { height: whole.height - below, ..whole }, WIDTH, self.entries.len());
        let shown = self.list.window(self.entries.len(), area.height.into());
        let rows: Vec<Row> = shown.map(|at| self.row(at, area.width.into(), canvas)).collect();
        canvas.rows(area, &rows);
        canvas.footnote(whole, below, &self.description(context));
    }

    fn handle(&mut self, action: Action, context: &mut Context) -> Next {
        let confirmed = self.list.steer(action, self.entries.len()).is_some();
        match (action, self.kind()) {
            (Action::Back, _) => Next::Close,
            (
                Action::Move(step, 0) | Action::Click(Target::Arrow(_, step)),
                PuzzleKind::Win | PuzzleKind::Defence,
            ) => {
                self.difficulty = next_of(Difficulty::ALL, self.difficulty, step);
                Next::Stay
            }
            _ if !confirmed => Next::Stay,
            (_, PuzzleKind::Course(Some(course))) => {
                let lessons =
                    course.lessons().map(|it| (it.title(), PuzzleKind::Lesson(it.first_step())));
                Next::open(Practice::of(course.title(), lessons.collect(), context))
            }
            (_, kind) => {
                let puzzles =
                    Puzzles::new(context.settings.game, context.settings.rule, self.difficulty);
                Next::open(PuzzlePage::new(
                    puzzles.with_kind(kind).first(&mut context.setup),
                    context,
                ))
            }
        }
    }

    /// A course's highlight goes to the first lesson that is still to do.
    fn resume(&mut self, context: &mut Context) {
        self.progress = context.setup.store.progress();
        if self.is_done(self.kind()) {
            let next = self.entries.iter().position(|entry| !self.is_done(entry.1));
            self.list.selected = next.unwrap_or(self.list.selected);
        }
    }
}
