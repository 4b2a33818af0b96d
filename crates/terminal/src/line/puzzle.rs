//! Puzzles, one after another.

use std::io;

use noughts_engine::coach::{Attempt, AttemptState, Exercise, PuzzleError};
use noughts_play::wording::sentence;
use noughts_rules::record::Record;

use super::command::{Command, empty_cell, not_a_cell};
use super::console::Console;
use super::phrases::{guide, move_prompt, name_in_ascii};
use super::scores;
use crate::{Puzzles, Setup};

const HELP: &str = "Other commands: hint, board, restart, next, progress, save FILE, help, quit.";

/// Why puzzles could not be played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzlesError {
    /// The board yields none.
    #[error(transparent)]
    NoPuzzle(#[from] PuzzleError),
    /// Standard output failed.
    #[error("cannot write")]
    Io(#[from] io::Error),
}

/// Sets puzzles on standard input and output until the person quits or input ends.
pub fn solve(puzzles: Puzzles, mut setup: Setup) -> Result<(), PuzzlesError> {
    let console = Console::new(&setup.waker);
    let (mut exercise, mut board) = (puzzles.first(&mut setup), None);
    loop {
        let (mut attempt, variant) = (exercise.pose(&setup.limits)?, exercise.variant());
        let is_lesson = matches!(exercise, Exercise::Lesson(_));
        if board.replace(variant) != Some(variant) {
            let what = if is_lesson { "Lessons" } else { "Puzzles" };
            console.say(format_args!("{what}: {}", name_in_ascii(variant)))?;
            guide(&console, variant.shape)?;
            console.say(HELP)?;
        }
        if !matches!(exercise, Exercise::Win(..)) {
            console.say(format_args!("{}, {}.", exercise.title(), attempt.subtitle()))?;
        }
        match try_to_solve(&console, &mut attempt, &mut setup)? {
            Some(next) => exercise = next,
            None => return Ok(console.say("Thanks for playing!")?),
        }
    }
}

/// The board, the moves that answered the last one tried, and what the coach says of it.
fn show(console: &Console, attempt: &Attempt) -> io::Result<()> {
    let game = attempt.game();
    let numbers = attempt.tried().into_iter().flat_map(|first| first..=game.ply());
    numbers.filter_map(|number| attempt.caption(number)).try_for_each(|it| console.say(it))?;
    console.board(game.position())?;
    console.say(attempt.announcement())
}

/// Returns the next exercise, if one is wanted.
fn try_to_solve(
    console: &Console,
    attempt: &mut Attempt,
    setup: &mut Setup,
) -> Result<Option<Exercise>, PuzzlesError> {
    let seed = setup.rng.u64(..);
    show(console, attempt)?;
    while attempt.state() != AttemptState::Solved && attempt.can_try_again() {
        console.notices(&mut setup.store)?;
        if attempt.state() == AttemptState::Failed {
            attempt.try_again();
            show(console, attempt)?;
        }
        let position = attempt.game().position();
        match console.command(&move_prompt(position.shape(), attempt.player()))? {
            Command::Cell(text) => match empty_cell(position, &text) {
                Ok(cell) => {
                    attempt.play(cell, &setup.limits)?;
                    show(console, attempt)?;
                }
                Err(refusal) => console.say(refusal)?,
            },
            Command::Hint if !attempt.has_hints() => {
                console.say("There are no hints in a streak.")?
            }
            Command::Hint => {
                let hint = attempt.hint(&setup.limits);
                hint.into_iter().try_for_each(|hint| console.say(format_args!("Hint: {hint}")))?;
            }
            Command::Board => {
                console.board(position)?;
                console.say(sentence(attempt.headline()))?;
                console.board_in_words(position)?;
            }
            Command::Restart | Command::Undo(_) => {
                attempt.restart();
                show(console, attempt)?;
            }
            Command::Save(file) => {
                console.save(&Record::of_position(attempt.game().clone()), &file)?
            }
            Command::Next => match attempt.next(seed) {
                Some((_, next)) => return Ok(Some(next)),
                None => console.say("Solve this one first.")?,
            },
            command @ (Command::Progress | Command::ResetProgress) => {
                scores::obey(console, &mut setup.store, &command)?
            }
            Command::Quit => return Ok(None),
            Command::Help => console.say(HELP)?,
            Command::Misused(usage) => console.say(usage)?,
            _ => console.say(not_a_cell(position))?,
        }
    }
    let news = setup.store.change_progress(|progress| progress.record_attempt(attempt));
    news.iter().try_for_each(|news| console.say(news))?;
    console.notices(&mut setup.store)?;
    let Some((words, next)) = attempt.next(seed) else { return Ok(None) };
    let is_puzzle = attempt.state() == AttemptState::Solved && !matches!(next, Exercise::Lesson(_));
    let question = if is_puzzle { "Another puzzle" } else { words };
    let answer = console.command(&format!("{question}? (y/n): "))?;
    Ok(matches!(answer, Command::Yes | Command::Next).then_some(next))
}
