//! Waiting for anyone who wants the same game.

use std::io::{self, IsTerminal};

use noughts_play::Player;

use super::command::Command;
use super::console::Console;
use super::dialogue::Dialogue;
use crate::controller::Controller;
use crate::online::Seeker;
use crate::session::Session;
use crate::setup::Setup;
use crate::wording::PAIRED;

const ADVICE: &str = "Type machine to play the machine meanwhile, or quit.";

/// Waits for an opponent on standard input and output, and then plays as [`join`](super::join) does.
pub fn seek(seeker: Seeker, mut setup: Setup) -> io::Result<()> {
    let (console, mut held) = (Console::new(&setup.waker), None);
    seeker.waker.forward_to(&setup.waker);
    console.say(format_args!("{}. {ADVICE}", seeker.description().replace('×', "x")))?;
    loop {
        if let Some(game) = seeker.outcome().transpose().map_err(io::Error::other)? {
            console.say(PAIRED)?;
            let mut dialogue = Dialogue::new(console, Controller::served(game, &setup), setup);
            dialogue.held = held;
            return dialogue.run();
        }
        let Some(typed) = console.input.wait(held.is_none(), None) else { continue };
        match typed.as_deref().map_or(Command::Quit, Command::parse) {
            Command::Quit => return console.say("You have stopped waiting."),
            Command::Machine => break,
            // A script's first move waits for its game.
            _ if !io::stdin().is_terminal() => held = Some(typed),
            _ => console.say(ADVICE)?,
        }
    }
    let machine = Player::Machine(setup.store.settings().level);
    let game =
        Controller::local(Session::against(machine, seeker.variant, None).into(), &mut setup);
    let mut dialogue = Dialogue::new(console, game, setup);
    dialogue.seeker = Some(seeker);
    dialogue.run()
}
