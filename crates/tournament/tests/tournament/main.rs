//! Both ends of the Gomocup protocol, and whole matches.
#![cfg(test)]

mod brain;
#[cfg(unix)]
mod forfeits;
mod matches;
mod yixin;

use noughts_engine::Stop;
use noughts_tournament::{Contestant, Match, Played, Report};

fn contest(shape: &str, a: &str, b: &str, games: usize) -> Match {
    let sides = [a, b].map(|player| Contestant::new(player.parse().unwrap()));
    let mut contest = Match::new(shape.parse().unwrap(), Default::default(), sides);
    contest.games = games;
    contest
}

/// The report, and the games in the order of their numbers.
fn play(contest: &Match) -> (Report, Vec<Played>) {
    let mut games = Vec::new();
    let report = contest.run(&Stop::default(), |played, _| games.push(played.clone())).unwrap();
    games.sort_by_key(|played| played.number);
    (report, games)
}
