use noughts_engine::Limits;
use noughts_engine::coach::Difficulty;
use noughts_rules::{Rule, Shape, Variant};
use noughts_terminal::line::{self, PuzzlesError};
use noughts_terminal::screen::App;
use noughts_terminal::{PuzzleKind, Puzzles, Store};

use super::play::ViewOptions;
use crate::failure::bad_input;
use crate::options::{RULE_HELP, SeedOption};

const EXAMPLES: &str = "\
Examples:
  noughts puzzle                                  tic-tac-toe
  noughts puzzle --game gomoku --difficulty hard  longer wins, on a large board
  noughts puzzle --defence                        find the only move that holds
  noughts puzzle --streak                         ever harder, until your first mistake
  noughts puzzle --daily                          today's puzzle, the same for everyone";

/// Solve puzzles: X to play and win in N
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// WIDTH,HEIGHT,K as in 7,6,4, or classic or gomoku
    #[arg(long, default_value = "classic")]
    game: Shape,
    #[arg(long, default_value_t, hide_default_value = true, help = RULE_HELP)]
    rule: Rule,
    /// easy, medium or hard
    #[arg(long, default_value = "medium")]
    difficulty: Difficulty,
    /// Begin with today's puzzle, which has a board and a difficulty of its own
    #[arg(long, conflicts_with_all = ["game", "rule", "difficulty"])]
    daily: bool,
    /// Find the only move that holds
    #[arg(long, alias = "defense", conflicts_with = "daily")]
    defence: bool,
    /// Solve ever harder puzzles, on boards of their own, until your first mistake
    #[arg(long, conflicts_with_all = ["game", "rule", "difficulty", "daily", "defence"])]
    streak: bool,
    #[command(flatten)]
    view: ViewOptions,
    #[command(flatten)]
    seed: SeedOption,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        Variant::new(self.game, self.rule).checked().map_err(bad_input)?;
        let puzzles = Puzzles::new(self.game, self.rule, self.difficulty).with_daily(self.daily);
        let kind = match (self.defence, self.streak) {
            (true, _) => PuzzleKind::Defence,
            (_, true) => PuzzleKind::Streak,
            _ => PuzzleKind::Win,
        };
        solve(puzzles.with_kind(kind), &self.view, self.seed.seed())
    }
}

pub(super) fn solve(puzzles: Puzzles, view: &ViewOptions, seed: u64) -> anyhow::Result<()> {
    let setup = view.setup(Store::open(), Limits::default(), seed);
    if view.is_full_screen() {
        return Ok(App::solving(puzzles, setup).run()?);
    }
    line::solve(puzzles, setup).map_err(|error| match error {
        PuzzlesError::NoPuzzle(cause) => bad_input(cause),
        other => other.into(),
    })
}
