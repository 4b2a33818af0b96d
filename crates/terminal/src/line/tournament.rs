//! A tournament: waiting between its games, and playing each.

use std::io::{self, IsTerminal};

use super::command::Command;
use super::console::Console;
use super::dialogue::Dialogue;
use crate::controller::Controller;
use crate::online::{Bulletin, Follower, Update};
use crate::setup::Setup;

const ADVICE: &str = "Wait for your game, or type standings or quit.";

/// Follows a tournament on standard input and output until it is over, the person quits or input
/// ends. Each game is played as [`join`](super::join) plays one.
pub fn follow(follower: Follower, mut setup: Setup) -> io::Result<()> {
    let (mut console, mut held, mut shown) =
        (Console::new(&setup.waker), None, Bulletin::default());
    follower.waker.forward_to(&setup.waker);
    loop {
        match follower.update() {
            Some(Update::Game(game)) => {
                let mut dialogue = Dialogue::new(console, Controller::served(*game, &setup), setup);
                dialogue.held = held;
                let is_leaving =
                    dialogue.play_until(|game| game.is_deleted() || game.live().is_finished())?;
                (console, setup, held) = dialogue.into_parts();
                shown.words.clear();
                if is_leaving {
                    break;
                }
            }
            Some(Update::Bulletin(bulletin)) => {
                if shown.title.is_empty() {
                    console.say(bulletin.title.replace('×', "x"))?;
                }
                if bulletin.words != shown.words {
                    console.say(&bulletin.words)?;
                }
                shown = bulletin;
                if shown.is_last {
                    return table(&console, &shown);
                }
            }
            // Nothing is read before the first word from the server.
            None => match console.input.wait(held.is_none() && !shown.words.is_empty(), None) {
                None => {}
                Some(Some(line)) if line.eq_ignore_ascii_case("standings") => {
                    table(&console, &shown)?
                }
                Some(typed)
                    if typed
                        .as_deref()
                        .is_none_or(|line| Command::parse(line) == Command::Quit) =>
                {
                    break;
                }
                // A script's next move waits for its game.
                typed if !io::stdin().is_terminal() => held = typed,
                Some(_) => console.say(ADVICE)?,
            },
        }
    }
    console.say(format_args!("To come back: noughts join {}", follower.link))
}

fn table(console: &Console, bulletin: &Bulletin) -> io::Result<()> {
    bulletin.table.iter().try_for_each(|(line, is_own)| {
        console.say(format_args!("{line}{}", if *is_own { " (you)" } else { "" }))
    })
}
