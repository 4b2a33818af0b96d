//! The flow of a game, driven as an interface drives it.

#![cfg(test)]

mod clocks;
mod offers;
mod random;
mod rewinding;
mod study;
mod swap2;
mod tournaments;
mod words;

use noughts_play::{Action, ActionError, Event, LiveGame, Moment, Player, Situation};
use noughts_rules::record::Record;
use noughts_rules::{Game, Level, Mark, Variant};

const MACHINE: Player = Player::Machine(Level::Medium);

fn person(name: &str) -> Player {
    Player::Person(name.parse().ok())
}

fn at(seconds: u64) -> Moment {
    Moment::from_millis(1000 * seconds)
}

/// Tic-tac-toe; an empty `clock` is none.
fn seated(players: [Option<Player>; 2], one_device: bool, clock: &str) -> LiveGame {
    let record = Record::new(Game::from(Variant::CLASSIC)).with_clock(clock.parse().ok());
    LiveGame::new(record, Situation::new(players, one_device), at(0))
}

fn on_two_devices(clock: &str) -> LiveGame {
    seated([Some(person("Ada")), Some(person("Bo"))], false, clock)
}

fn on_one_device(clock: &str) -> LiveGame {
    seated([Some(person("Ada")), Some(person("Bo"))], true, clock)
}

fn against_the_machine(clock: &str) -> LiveGame {
    seated([Some(person("Ada")), Some(MACHINE)], false, clock)
}

fn act(game: &mut LiveGame, by: Mark, action: Action) -> Result<Vec<Event>, ActionError> {
    game.apply(game.seat(by), action, at(0))
}

/// Plays the cells of these numbers, all at `now`, and returns the last move's events.
fn play(game: &mut LiveGame, cells: &str, now: Moment) -> Vec<Event> {
    let mut events = Vec::new();
    for cell in cells.split_whitespace() {
        let cell = game.game().shape().parse_cell(cell).expect("a cell");
        let seat = game.seat(game.actor(game.game().ply()));
        events = game.apply(seat, Action::Move(cell), now).expect("a legal move");
    }
    events
}

fn moves(game: &LiveGame) -> String {
    game.game().moves().iter().map(|&cell| game.game().shape().cell_name(cell)).collect()
}

/// What `events` tell the player of `viewer`.
fn told(game: &LiveGame, events: &[Event], viewer: Mark) -> String {
    events.iter().flat_map(|event| game.tell(event, Some(viewer))).collect::<Vec<_>>().join(" ")
}
