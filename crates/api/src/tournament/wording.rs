//! A tournament in the words that the pages and the terminal share.

use std::time::Duration;

use noughts_play::wording::{clock_name, count, game_name, time_left};
use noughts_rules::{Mark, Outcome, PlayerName};

use super::{Fixture, Pairing, Stage, Standing, System, Tournament};

#[doc(hidden)]
impl Tournament {
    /// `Swiss, Gomoku, Blitz (5m+3s)`.
    pub fn terms(&self) -> String {
        let system = if self.system == System::Swiss { "Swiss" } else { "Round robin" };
        let mut parts = vec![system.to_owned(), game_name(self.variant())];
        parts.extend((self.games > 1).then(|| "two games a round".to_owned()));
        let limit =
            || format!("up to {} a move", time_left(Duration::from_millis(self.move_limit_ms)));
        parts.push(self.clock.map_or_else(limit, clock_name));
        parts.join(", ")
    }

    /// How far it has come, with no full stop.
    pub fn headline(&self) -> String {
        let round = format!("{} of {}", self.round, self.rounds);
        let winners: Vec<_> = self.standings.iter().take_while(|line| line.rank == 1).collect();
        match (self.status, &winners[..]) {
            (Stage::Open, _) => format!("{} so far", count(self.standings.len(), "player")),
            (Stage::Finished, [winner]) => format!("{} wins the tournament", winner.name),
            (Stage::Finished, [a, b]) => format!("{} and {} share first place", a.name, b.name),
            (Stage::Finished, _) => format!("{} players share first place", winners.len()),
            _ if self.open_games() == 0 => format!("Paused after round {round}"),
            _ => format!("Round {round}"),
        }
    }

    /// Where `name` stands and what they wait for, in sentences, while they have no game to play.
    pub fn outlook(&self, name: &PlayerName) -> String {
        let is_over = self.status == Stage::Finished;
        let line = match self.standing(name) {
            _ if self.waiting.contains(name) && !is_over => {
                return "The tournament has begun. Ask the organiser to let you in.".into();
            }
            Some(line) => line,
            None => return "You are not in this tournament.".into(),
        };
        let latest =
            self.pairings.iter().rfind(|it| it.has(name)).filter(|it| it.round == self.round);
        let next = match self.status {
            Stage::Open => {
                return "You are in. Your first game opens by itself when the organiser starts."
                    .into();
            }
            Stage::Finished => "",
            _ if line.left => " You are not paired any more.",
            _ if self.round == self.rounds => " The last games are still being played.",
            _ if self.paused => " The organiser has paused the next round.",
            _ => " Your next game opens by itself when this round is over.",
        };
        let bye = match latest.filter(|it| it.o.is_none() && !is_over) {
            Some(_) if self.system == System::Swiss => {
                "You sit this round out, and it counts as won. "
            }
            Some(_) => "You sit this round out. ",
            None => "",
        };
        let (verb, points) =
            (if is_over { "finished in" } else { "are in" }, count(line.points, "point"));
        format!(
            "{bye}You {verb} place {} of {}, with {points}.{next}",
            line.rank,
            self.standings.len()
        )
    }

    /// The first tie-break of `line`.
    pub fn tie_break(&self, line: &Standing) -> f64 {
        if self.system == System::Swiss { line.buchholz } else { line.sonneborn_berger }
    }

    /// What [`Tournament::tie_break`] is, as a sentence.
    pub fn tie_break_meaning(&self) -> &'static str {
        match self.system {
            System::Swiss => "The tie-break is the points of all of a player's opponents.",
            _ => "The tie-break is the points of those whom a player beat, and half for a draw.",
        }
    }

    /// The line of `name` in the table.
    pub fn standing(&self, name: &PlayerName) -> Option<&Standing> {
        self.standings.iter().find(|line| line.name == *name)
    }

    /// How many games have yet to end.
    pub fn open_games(&self) -> usize {
        self.pairings.iter().filter(|it| it.game.is_some() && it.result.is_none()).count()
    }
}

#[doc(hidden)]
impl Pairing {
    /// Whether `name` is one of its two.
    pub fn has(&self, name: &PlayerName) -> bool {
        self.x == *name || self.o.as_ref() == Some(name)
    }

    /// `1–0`, `½–½`, `bye` or `playing`.
    pub fn score(&self) -> &'static str {
        match (self.result, &self.o) {
            (_, None) => "bye",
            (None, _) => "playing",
            (Some(Outcome::Win(Mark::X)), _) => "1–0",
            (Some(Outcome::Win(Mark::O)), _) => "0–1",
            (Some(Outcome::Draw), _) => "½–½",
        }
    }
}

#[doc(hidden)]
impl Fixture {
    /// `Class 7b, round 2`.
    pub fn title(&self) -> String {
        format!("{}, round {}", self.name, self.round)
    }
}
