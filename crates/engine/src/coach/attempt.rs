//! A player's try at an exercise, from the task to the solution.

use noughts_rules::{Cell, Game, Mark, MoveError};

use super::phrases::count;
use super::puzzle::{Examiner, Finding, Ruling, winning_task};
use super::{Difficulty, Exercise, Hint, PuzzleError, continued, reason};
use crate::Limits;

/// What an [`Attempt`] waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttemptState {
    /// The player's move.
    Open,
    /// [`Attempt::try_again`]. Meanwhile the board shows the move failing.
    Failed,
    /// Nothing.
    Solved,
}

/// An exercise and the moves tried in it, with all that a view shows and says. The same moves give
/// the same attempt on every machine, so a server need store none.
#[derive(Clone, Debug)]
pub struct Attempt {
    exercise: Exercise,
    game: Game,
    /// The ply and the moves left to win in, at each of the player's turns so far.
    turns: Vec<(usize, usize)>,
    /// What was found of the move just tried.
    finding: Option<Finding>,
    message: String,
    cells: Vec<Cell>,
}

impl Attempt {
    pub(super) fn new(exercise: Exercise, game: Game, wins_in: usize) -> Attempt {
        let turns = vec![(game.ply(), wins_in)];
        Attempt { exercise, game, turns, finding: None, message: String::new(), cells: Vec::new() }
    }

    /// What is being tried.
    pub fn exercise(&self) -> Exercise {
        self.exercise
    }

    /// What to put after the exercise's title: a puzzle's true difficulty.
    pub fn subtitle(&self) -> String {
        self.difficulty().to_string()
    }

    fn difficulty(&self) -> Difficulty {
        Difficulty::of_win(self.turns[0].1, self.game.shape())
    }

    /// What to show, with the cursor at its end. After a failure it holds the refutation.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How many of the first moves only set up the position. Their order means nothing.
    pub fn setup(&self) -> usize {
        self.turns[0].0
    }

    /// The player's side.
    pub fn player(&self) -> Mark {
        Mark::after(self.setup())
    }

    /// The player's moves that stand: all but a failed one.
    pub fn right_moves(&self) -> Vec<Cell> {
        let end =
            if self.state() == AttemptState::Failed { self.turn().0 } else { self.game.ply() };
        self.game.moves()[self.setup()..end].iter().copied().step_by(2).collect()
    }

    /// What it waits for.
    pub fn state(&self) -> AttemptState {
        match self.finding {
            None | Some(Finding::Right(_)) => AttemptState::Open,
            Some(Finding::Slower(_) | Finding::Wrong) => AttemptState::Failed,
            Some(Finding::Solved) => AttemptState::Solved,
        }
    }

    /// The number of the move just tried. A view steps from there to the end of the game.
    pub fn tried(&self) -> Option<usize> {
        let is_answered = matches!(self.finding?, Finding::Right(_));
        Some(self.turns[self.turns.len() - 1 - usize::from(is_answered)].0 + 1)
    }

    /// The move that failed.
    pub fn wrong_move(&self) -> Option<Cell> {
        (self.state() == AttemptState::Failed).then(|| self.game.moves()[self.turn().0])
    }

    /// The cells that the message concerns, for a view to light up.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The task, or how it ended: a few words with no full stop.
    pub fn headline(&self) -> String {
        match self.finding {
            None | Some(Finding::Right(_)) => winning_task(self.player(), self.turn().1),
            Some(Finding::Slower(_)) => "Nearly".into(),
            Some(Finding::Wrong) => "Not that one".into(),
            Some(Finding::Solved) => "Solved!".into(),
        }
    }

    /// What to say under the headline, which it never repeats. It may be empty.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The headline and the message as one text, to print or to read aloud.
    pub fn announcement(&self) -> String {
        let (headline, message) = (self.headline(), &self.message);
        let text = match self.state() {
            AttemptState::Open => format!("{message} {headline}."),
            AttemptState::Failed => format!("{headline}. {message}"),
            AttemptState::Solved => format!("{headline} {message}"),
        };
        text.trim().into()
    }

    /// The move with this number and what it does, for stepping through a refutation.
    pub fn caption(&self, number: usize) -> Option<String> {
        let (ply, mut before) = (number.checked_sub(1)?, self.game.clone());
        let &cell = self.game.moves().get(ply)?;
        before.go_to(ply);
        let (mark, name) = (Mark::after(ply), before.shape().cell_name(cell));
        Some(format!("{mark} plays {name}. {}", reason(before.position(), cell, None)))
    }

    /// Judges the player's move and answers it; after a failure, in place of the move that failed.
    /// A win must come in the moves that the task names. An error changes nothing, and `limits`
    /// work as in [`Exercise::pose`].
    pub fn play(&mut self, cell: Cell, limits: &Limits) -> Result<(), PuzzleError> {
        if self.state() == AttemptState::Solved {
            return Err(MoveError::GameOver.into());
        }
        let (before, moves) = (self.at_turn(), self.turn().1);
        let mut examiner = Examiner::new(limits);
        let Ruling { finding, replies, message, cells } =
            examiner.judge_attack(before.position(), cell, moves)?;
        examiner.check()?;
        self.game = continued(&before, &[&[cell], &replies[..]].concat());
        self.message = match finding {
            Finding::Right(left) => {
                self.turns.push((self.game.ply(), left));
                format!("Right! {message}")
            }
            Finding::Slower(_) => {
                format!("That wins too, but more slowly. Find the win in {}.", count(moves, "move"))
            }
            Finding::Solved | Finding::Wrong => message,
        };
        (self.finding, self.cells) = (Some(finding), cells);
        Ok(())
    }

    /// Takes back the move that failed, or if none did, every move.
    pub fn try_again(&mut self) {
        if self.state() != AttemptState::Failed {
            self.turns.truncate(1);
        }
        self.game = self.at_turn();
        (self.finding, self.message, self.cells) = (None, "Try again.".into(), Vec::new());
    }

    /// Takes back every move.
    pub fn restart(&mut self) {
        self.turns.truncate(1);
        self.try_again();
    }

    /// A right move at the player's latest turn; `None` once it is solved.
    pub fn hint(&self, limits: &Limits) -> Option<Hint> {
        let moves = Some(self.turn().1).filter(|_| self.state() != AttemptState::Solved)?;
        Examiner::new(limits).winning_hint(self.at_turn().position(), moves)
    }

    /// What to offer next, with the words for its button. `seed` picks a new puzzle.
    pub fn next(&self, seed: u64) -> Option<(&'static str, Exercise)> {
        Some(("Next puzzle", Exercise::Win(self.game.variant(), self.exercise.difficulty(), seed)))
    }

    /// A harder puzzle on the same board, if there is one, with the words for its button.
    pub fn harder(&self, seed: u64) -> Option<(&'static str, Exercise)> {
        let harder = Difficulty::ALL.iter().find(|&&it| it > self.exercise.difficulty())?;
        Some(("A harder one", Exercise::Win(self.game.variant(), *harder, seed)))
    }

    fn turn(&self) -> (usize, usize) {
        self.turns[self.turns.len() - 1]
    }

    /// The game at the player's latest turn.
    fn at_turn(&self) -> Game {
        let mut game = self.game.clone();
        game.go_to(self.turn().0);
        continued(&game, &[])
    }
}
