//! A manager's commands, as they come in.

use std::io::{self, BufRead};
use std::sync::mpsc;
use std::time::Instant;

use noughts_engine::Stop;

use crate::wire;

/// The commands that lines of cells follow, up to `DONE`.
const WITH_CELLS: [&str; 4] = ["BOARD", "SWAP2BOARD", "YXBOARD", "YXQUERYDATABASEALL"];
/// A longer list has a cell twice, so the rest of it is not kept.
const MOST_CELLS: usize = noughts_rules::Shape::MAX_SIDE.pow(2) + 1;
/// How many commands may wait while the machine thinks.
const BACKLOG: usize = 256;

pub(super) struct Command {
    /// In upper case.
    pub(super) word: String,
    pub(super) rest: String,
    /// The lines between the command and its `DONE`.
    pub(super) cells: Vec<String>,
    /// Ends the thinking that this command calls for.
    pub(super) stop: Stop,
    pub(super) received: Instant,
}

/// The next command, or `None` at `END` or at the end of `input`.
pub(super) fn read(input: &mut impl BufRead, stop: &Stop) -> io::Result<Option<Command>> {
    let Some(line) = wire::read_line(input)? else { return Ok(None) };
    let ((word, rest), received) = (wire::split_word(&line), Instant::now());
    let mut cells = Vec::new();
    while WITH_CELLS.contains(&word.as_str()) {
        let Some(line) = wire::read_line(input)? else { return Ok(None) };
        match wire::split_word(&line).0.as_str() {
            "DONE" => break,
            "END" => return Ok(None),
            _ => cells.extend((cells.len() < MOST_CELLS).then_some(line)),
        }
    }
    let command = Command { word, rest: rest.to_owned(), cells, stop: stop.clone(), received };
    Ok(Some(command).filter(|command| command.word != "END"))
}

/// Reads on a thread of its own, so that `yxstop` can end the thinking of the commands before it.
pub(super) fn read_ahead(
    input: impl io::Read + Send + 'static,
) -> io::Result<impl Iterator<Item = io::Result<Command>>> {
    let (sender, commands) = mpsc::sync_channel(BACKLOG);
    std::thread::Builder::new().spawn(move || {
        let (mut input, mut stop) = (io::BufReader::new(input), Stop::default());
        while let Some(command) = read(&mut input, &stop).transpose() {
            if command.as_ref().is_ok_and(|command| command.word == "YXSTOP") {
                std::mem::take(&mut stop).stop();
            } else if sender.send(command).is_err() {
                break;
            }
        }
    })?;
    // A command that had to wait has its time from when its turn comes.
    Ok(commands.into_iter().map(|it| it.map(|it| Command { received: Instant::now(), ..it })))
}
