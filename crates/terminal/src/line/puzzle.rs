//! Puzzles, one after another.

use std::io;

use noughts_engine::coach::{Attempt, AttemptState, PuzzleError};
use noughts_play::wording::sentence;
use noughts_rules::record::Record;

use super::command::{Command, empty_cell, not_a_cell};
use super::console::Console;
use super::phrases::{guide, move_prompt, name_in_ascii};
use crate::{Puzzles, Setup};

const HELP: &str = "Other commands: hint, board, restart, next, save FILE, help, quit.";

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
    let mut attempt = puzzles.first(setup.rng.u64(..)).pose(&setup.limits)?;
    let variant = attempt.game().variant();
    console.say(format_args!("Puzzles: {}", name_in_ascii(variant)))?;
    guide(&console, variant.shape)?;
    console.say(HELP)?;
    while try_to_solve(&console, &mut attempt, &setup)?
        && let Some((_, next)) = attempt.next(setup.rng.u64(..))
    {
        attempt = next.pose(&setup.limits)?;
    }
    Ok(console.say("Thanks for playing!")?)
}

/// The board, the moves that answered the last one tried, and what the coach says of it.
fn show(console: &Console, attempt: &Attempt) -> io::Result<()> {
    let game = attempt.game();
    let numbers = attempt.tried().into_iter().flat_map(|first| first..=game.ply());
    numbers.filter_map(|number| attempt.caption(number)).try_for_each(|it| console.say(it))?;
    console.board(game.position())?;
    console.say(attempt.announcement())
}

/// Returns whether another puzzle is wanted.
fn try_to_solve(
    console: &Console,
    attempt: &mut Attempt,
    setup: &Setup,
) -> Result<bool, PuzzlesError> {
    show(console, attempt)?;
    while attempt.state() != AttemptState::Solved {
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
            Command::Next => return Ok(true),
            Command::Quit => return Ok(false),
            Command::Help => console.say(HELP)?,
            Command::Misused(usage) => console.say(usage)?,
            _ => console.say(not_a_cell(position))?,
        }
    }
    Ok(matches!(console.command("Another puzzle? (y/n): ")?, Command::Yes | Command::Next))
}
