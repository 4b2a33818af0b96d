use noughts_engine::coach::{Course, Difficulty, Exercise, Lesson, Step, today};
use noughts_rules::{Rule, Shape, Variant};

use crate::setup::Setup;

/// Which puzzles to set.
#[derive(Clone, Copy, Debug)]
pub struct Puzzles {
    variant: Variant,
    difficulty: Difficulty,
    kind: PuzzleKind,
    daily: bool,
}

/// What a run of puzzles asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzleKind {
    /// A win in so many moves.
    Win,
    /// The only move that holds.
    Defence,
    /// Ever harder ones, on boards of their own, until the first mistake.
    Streak,
    /// The first lesson still to do, of this course or else of any.
    Course(Option<Course>),
    /// A lesson, from this step.
    Lesson(Step),
}

impl Puzzles {
    /// An endless supply for one board.
    pub fn new(shape: Shape, rule: Rule, difficulty: Difficulty) -> Puzzles {
        Puzzles {
            variant: Variant::new(shape, rule),
            difficulty,
            kind: PuzzleKind::Win,
            daily: false,
        }
    }

    /// Whether to begin with today's puzzle, which is the same for everyone and has its own board.
    #[must_use]
    pub fn with_daily(self, daily: bool) -> Puzzles {
        Puzzles { daily, ..self }
    }

    /// Asks for something other than wins.
    #[doc(hidden)]
    #[must_use]
    pub fn with_kind(self, kind: PuzzleKind) -> Puzzles {
        Puzzles { kind, ..self }
    }

    pub(crate) fn first(self, setup: &mut Setup) -> Exercise {
        let seed = setup.rng.u64(..);
        match self.kind {
            _ if self.daily => Exercise::Daily(today()),
            PuzzleKind::Win => Exercise::Win(self.variant, self.difficulty, seed),
            PuzzleKind::Defence => Exercise::Defence(self.variant, self.difficulty, seed),
            PuzzleKind::Streak => Exercise::Streak(seed, 0),
            PuzzleKind::Lesson(step) => Exercise::Lesson(step),
            PuzzleKind::Course(wanted) => {
                let courses =
                    Course::ALL.into_iter().filter(|&it| wanted.is_none_or(|wanted| wanted == it));
                let (lessons, progress) =
                    (courses.flat_map(Course::lessons), setup.store.progress());
                let next = lessons.min_by_key(|&lesson| progress.has_done(lesson));
                Exercise::Lesson(next.map(Lesson::first_step).expect("a course has lessons"))
            }
        }
    }
}
