use noughts_engine::coach::{Course, Difficulty};
use noughts_terminal::{PuzzleKind, Puzzles};

use super::play::ViewOptions;

const EXAMPLES: &str = "\
Examples:
  noughts learn          learn to never lose at tic-tac-toe, from your next lesson
  noughts learn gomoku   gomoku's threes and fours
  noughts learn fork     one lesson again";

/// Take short lessons on the board
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A course (classic or gomoku), or one of its lessons [default: the next to do]
    #[arg(value_parser = course_or_lesson)]
    lesson: Option<PuzzleKind>,
    #[command(flatten)]
    view: ViewOptions,
}

fn course_or_lesson(text: &str) -> Result<PuzzleKind, String> {
    let named = Course::ALL.into_iter().find(|course| text.parse() == Ok(course.variant().shape));
    named
        .map_or_else(|| text.parse().map(PuzzleKind::Lesson), |it| Ok(PuzzleKind::Course(Some(it))))
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let puzzles = Puzzles::new(Default::default(), Default::default(), Difficulty::Easy);
        let kind = self.lesson.unwrap_or(PuzzleKind::Course(None));
        super::puzzle::solve(puzzles.with_kind(kind), &self.view, fastrand::u64(..))
    }
}
