//! Puzzles, one after another.

use std::io;

use noughts_engine::coach::{Puzzle, PuzzleError, Verdict};
use noughts_play::wording::sentence;
use noughts_rules::record::Record;
use noughts_rules::{Cell, Mark};

use super::command::{Command, empty_cell, not_a_cell};
use super::console::Console;
use super::phrases::{guide, move_prompt, name_in_ascii};
use crate::puzzles::answered;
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
pub fn solve(mut puzzles: Puzzles, mut setup: Setup) -> Result<(), PuzzlesError> {
    let console = Console::new(&setup.waker);
    let mut puzzle = puzzles.make(setup.rng.u64(..), &setup.limits.stop)?;
    let variant = puzzle.game().variant();
    console.say(format_args!("Puzzles: {}", name_in_ascii(variant)))?;
    guide(&console, variant.shape)?;
    console.say(HELP)?;
    while attempt(&console, &puzzle, &setup)? {
        puzzles = puzzles.after(&puzzle);
        puzzle = puzzles.make(setup.rng.u64(..), &setup.limits.stop)?;
    }
    Ok(console.say("Thanks for playing!")?)
}

fn pose(console: &Console, puzzle: &Puzzle) -> io::Result<()> {
    console.board(puzzle.game().position())?;
    console.say(sentence(puzzle.task()))
}

/// Returns whether another puzzle is wanted.
fn attempt(console: &Console, start: &Puzzle, setup: &Setup) -> io::Result<bool> {
    let mut puzzle = start.clone();
    pose(console, &puzzle)?;
    loop {
        let position = puzzle.game().position();
        match console.command(&move_prompt(position.shape(), puzzle.solver()))? {
            Command::Cell(text) => match empty_cell(position, &text) {
                Ok(cell) if judge(console, &mut puzzle, cell, setup)? => {
                    let answer = console.command("Another puzzle? (y/n): ")?;
                    return Ok(matches!(answer, Command::Yes | Command::Next));
                }
                Ok(_) => {}
                Err(refusal) => console.say(refusal)?,
            },
            Command::Hint => {
                let hint = puzzle.hint(&setup.limits.stop);
                hint.into_iter().try_for_each(|hint| console.say(format_args!("Hint: {hint}")))?;
            }
            Command::Board => {
                pose(console, &puzzle)?;
                console.board_in_words(position)?;
            }
            Command::Restart | Command::Undo(_) => {
                puzzle = start.clone();
                pose(console, &puzzle)?;
            }
            Command::Save(file) => {
                let record = Record::of_position(puzzle.game().clone());
                console.save(&record, &file)?;
            }
            Command::Next => return Ok(true),
            Command::Quit => return Ok(false),
            Command::Help => console.say(HELP)?,
            Command::Misused(usage) => console.say(usage)?,
            _ => console.say(not_a_cell(position))?,
        }
    }
}

/// Returns whether `cell` solved the puzzle.
fn judge(console: &Console, puzzle: &mut Puzzle, cell: Cell, setup: &Setup) -> io::Result<bool> {
    let before = puzzle.game().clone();
    let answer = puzzle.play(cell, &setup.limits.stop).map_err(io::Error::other)?;
    let after = answered(&before, cell, &answer);
    for (ply, &cell) in after.moves().iter().enumerate().skip(before.ply()) {
        console.say(format_args!(
            "{} plays {}.",
            Mark::after(ply),
            after.shape().cell_name(cell)
        ))?;
    }
    console.board(after.position())?;
    console.say(&answer.message)?;
    if answer.verdict == Verdict::Wrong {
        pose(console, puzzle)?;
    }
    Ok(answer.verdict == Verdict::Solved)
}
