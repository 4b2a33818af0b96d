//! What the server says of a tournament.

use std::fmt;
use std::time::Duration;

use noughts_play::tournament::{self as play, Presence};
use noughts_rules::{Level, Opening, Outcome, PlayerName, Rule, Shape, TimeControl, Variant};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Stage, System, TournamentId, code_of};
use crate::{GameId, schema};

/// All that anyone may know of a tournament: the answer to `GET /api/tournaments/{id}`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Tournament {
    /// Its name in links.
    #[schema(value_type = schema::GameId)]
    pub id: TournamentId,
    /// Six letters and digits that can stand for the id.
    pub code: String,
    /// Grows with each change.
    pub version: u64,
    /// What the organiser calls it.
    pub name: String,
    /// How players are paired.
    #[schema(value_type = schema::System)]
    pub system: System,
    /// How many games each pair plays.
    pub games: usize,
    /// The board.
    #[schema(value_type = schema::Shape)]
    pub game: Shape,
    /// Which runs win.
    #[schema(value_type = schema::Rule)]
    pub rule: Rule,
    /// How games open.
    #[schema(value_type = schema::Opening)]
    pub opening: Opening,
    /// The clock of each game.
    #[schema(value_type = Option<schema::TimeControl>)]
    pub clock: Option<TimeControl>,
    /// The most time for a first move, and with no clock, for any move.
    pub move_limit_ms: u64,
    /// How far it has come.
    #[schema(value_type = schema::Stage)]
    pub status: Stage,
    /// Whether the next round waits for the organiser.
    pub paused: bool,
    /// The latest round; 0 before the first.
    pub round: usize,
    /// How many rounds there will be, if nobody else comes or goes.
    pub rounds: usize,
    /// Best first.
    pub standings: Vec<Standing>,
    /// Those who came late, and have yet to be admitted.
    #[schema(value_type = Vec<schema::PlayerName>)]
    pub waiting: Vec<PlayerName>,
    /// Every game and bye so far, oldest first.
    pub pairings: Vec<Pairing>,
}

/// One line of the table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Standing {
    /// From 1. Players whom no tie-break parts share one.
    pub rank: usize,
    /// Whose.
    #[schema(value_type = schema::PlayerName)]
    pub name: PlayerName,
    /// One for a win or a Swiss bye, and a half for a draw.
    pub points: f64,
    /// Games won.
    pub wins: u32,
    /// Games drawn.
    pub draws: u32,
    /// Games lost.
    pub losses: u32,
    /// Rounds with no opponent.
    pub byes: u32,
    /// The points of all their opponents.
    pub buchholz: f64,
    /// The points of the opponent in each win, and half of them in each draw.
    pub sonneborn_berger: f64,
    /// The level, if this is the machine.
    #[schema(value_type = Option<schema::Level>)]
    pub machine: Option<Level>,
    /// Whether they are paired no more.
    pub left: bool,
}

/// A game, or a bye.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Pairing {
    /// From 1.
    pub round: usize,
    /// Who moves first. Under swap2 they may end up with the other mark.
    #[schema(value_type = schema::PlayerName)]
    pub x: PlayerName,
    /// Their opponent, or `None` for a bye.
    #[schema(value_type = Option<schema::PlayerName>)]
    pub o: Option<PlayerName>,
    /// Where they play, or `None` for a bye.
    #[schema(value_type = Option<schema::GameId>)]
    pub game: Option<GameId>,
    /// Which of `x` and `o` has won, or `draw`.
    #[schema(value_type = Option<schema::Outcome>)]
    pub result: Option<Outcome>,
    /// Whether the result is the organiser's, and not the game's.
    pub declared: bool,
}

/// The answer to creating or joining a tournament.
#[derive(Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Entry {
    /// The organiser's secret, or the one that holds a player's seat in each of their games. A
    /// request that already carried a token gets the same back.
    pub token: String,
    /// The tournament.
    pub tournament: Tournament,
}

/// What a token is in a tournament: the short answer to `GET /api/tournaments/{id}/place`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Place {
    /// The tournament's.
    pub version: u64,
    /// The tournament's.
    #[schema(value_type = schema::Stage)]
    pub status: Stage,
    /// The name that the token has joined under.
    #[schema(value_type = Option<schema::PlayerName>)]
    pub name: Option<PlayerName>,
    /// The game that it has to play now.
    #[schema(value_type = Option<schema::GameId>)]
    pub game: Option<GameId>,
    /// Whether it is the organiser's.
    pub organiser: bool,
    /// Only for the organiser: the names under which someone can now take a seat over.
    #[schema(value_type = Vec<schema::PlayerName>)]
    pub released: Vec<PlayerName>,
}

/// What a game's state says of the tournament that it is a part of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Fixture {
    /// The tournament's.
    #[schema(value_type = schema::GameId)]
    pub id: TournamentId,
    /// The tournament's.
    pub name: String,
    /// From 1.
    pub round: usize,
    /// How long the player to move has before the move limit ends the game, where that applies.
    pub move_due_ms: Option<u64>,
}

impl Entry {
    /// Says that `token` has a part in `tournament`.
    pub fn new(token: String, tournament: Tournament) -> Entry {
        Entry { token, tournament }
    }
}

/// Leaves out the token, so that it cannot reach a log.
impl fmt::Debug for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entry").field("tournament", &self.tournament).finish_non_exhaustive()
    }
}

impl Fixture {
    /// Of `round` of the tournament `id`.
    #[doc(hidden)]
    pub fn new(
        id: TournamentId,
        name: String,
        round: usize,
        move_due: Option<Duration>,
    ) -> Fixture {
        Fixture { id, name, round, move_due_ms: move_due.map(|left| left.as_millis() as u64) }
    }
}

impl Tournament {
    /// What `state` shows of itself. `games` has a place for each of its pairings.
    #[doc(hidden)]
    pub fn project(
        (id, version, name): (TournamentId, u64, String),
        (variant, clock, move_limit): (Variant, Option<TimeControl>, Duration),
        state: &play::Tournament,
        games: &[Option<GameId>],
    ) -> Tournament {
        let name_of = |player: usize| state.entrants[player].name.clone();
        let standing = |line: play::Standing| Standing {
            rank: line.rank,
            name: name_of(line.player),
            points: line.points(),
            wins: line.wins,
            draws: line.draws,
            losses: line.losses,
            byes: line.byes,
            buchholz: line.buchholz(),
            sonneborn_berger: line.sonneborn_berger(),
            machine: state.entrants[line.player].level,
            left: state.entrants[line.player].presence != Presence::Present,
        };
        let pairing = |(&play::Pairing { round, x, o, result, declared }, &game)| Pairing {
            round,
            x: name_of(x),
            o: o.map(name_of),
            game,
            result,
            declared,
        };
        let waiting = state.entrants.iter().filter(|it| it.presence == Presence::Waiting);
        Tournament {
            id,
            code: code_of(id),
            version,
            name,
            system: state.system,
            games: 1 + usize::from(state.two_games),
            game: variant.shape,
            rule: variant.rule,
            opening: variant.opening,
            clock,
            move_limit_ms: move_limit.as_millis() as u64,
            status: state.stage,
            paused: state.paused,
            round: state.round(),
            rounds: state.planned_rounds(),
            standings: state.standings().into_iter().map(standing).collect(),
            waiting: waiting.map(|it| it.name.clone()).collect(),
            pairings: state.pairings.iter().zip(games).map(pairing).collect(),
        }
    }

    /// Which game is played.
    pub fn variant(&self) -> Variant {
        Variant::new(self.game, self.rule).with_opening(self.opening)
    }
}
