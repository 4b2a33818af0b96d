//! The lifetime scores and the player's progress, in lines of text.

use std::io;

use super::command::Command;
use super::console::Console;
use super::phrases::name_in_ascii;
use crate::store::Store;
use crate::wording::RESET_PROGRESS;

/// Shows what `command` asks for, after clearing it if that is asked and confirmed.
pub(super) fn obey(console: &Console, store: &mut Store, command: &Command) -> io::Result<()> {
    match command {
        Command::ResetScores if console.confirm("Clear all lifetime scores?")? => {
            store.reset_scores()
        }
        Command::ResetProgress if console.confirm(RESET_PROGRESS)? => store.reset_progress(),
        _ => {}
    }
    if matches!(command, Command::Progress | Command::ResetProgress) {
        let rows = store.progress().summary(name_in_ascii);
        return rows.iter().try_for_each(|(what, how)| console.say(format_args!("{what}: {how}")));
    }
    let tallies = store.scores();
    if tallies.is_empty() {
        return console.say("No games have been finished yet.");
    }
    tallies.iter().try_for_each(|tally| {
        let (game, players) = (name_in_ascii(tally.fixture.variant()), tally.fixture.players());
        let (won, lost, drawn) = (tally.wins, tally.losses, tally.draws);
        console.say(format_args!("{game}, {players}: won {won}, lost {lost}, drawn {drawn}"))
    })
}
