//! A tournament as the JSON in its row. A field may be added with a default; any other change needs
//! a new format, and a reader for this one.

use std::time::Duration;

use noughts_api::GameId;
use noughts_play::tournament::{Entrant, Pairing, Presence, Stage, System, Tournament};
use noughts_rules::{Level, Opening, Outcome, PlayerName, Rule, Shape, TimeControl, Variant};
use serde::de::Error;
use serde::{Deserialize, Serialize};

use super::StoredTournament;
use crate::token::Key;

#[derive(Serialize, Deserialize)]
enum Format {
    #[serde(rename = "1")]
    First,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Presence", rename_all = "lowercase")]
enum StoredPresence {
    Waiting,
    Present,
    Left,
}

/// The name, the level, the key, the presence, and whether the seat is released.
#[derive(Serialize, Deserialize)]
struct StoredEntrant(
    PlayerName,
    Option<Level>,
    Option<String>,
    #[serde(with = "StoredPresence")] Presence,
    bool,
);

/// The round, `x`, `o`, the game, the result, and whether that was declared.
#[derive(Serialize, Deserialize)]
struct StoredPairing(usize, usize, Option<usize>, Option<GameId>, Option<Outcome>, bool);

#[derive(Serialize, Deserialize)]
struct Document {
    format: Format,
    id: GameId,
    version: u64,
    name: String,
    variant: (Shape, Rule, Opening),
    clock: Option<TimeControl>,
    move_limit_ms: u64,
    system: System,
    rounds: Option<usize>,
    two_games: bool,
    seed: u64,
    stage: Stage,
    paused: bool,
    entrants: Vec<StoredEntrant>,
    pairings: Vec<StoredPairing>,
}

pub(super) fn write(stored: &StoredTournament) -> serde_json::Result<String> {
    let Tournament { system, rounds, two_games, seed, stage, paused, ref entrants, ref pairings } =
        stored.state;
    let entrant = |Entrant { name, level, key, presence, released }| {
        StoredEntrant(name, level, key, presence, released)
    };
    let pairing = |(it, &game): (&Pairing, _)| {
        StoredPairing(it.round, it.x, it.o, game, it.result, it.declared)
    };
    serde_json::to_string(&Document {
        format: Format::First,
        id: stored.id,
        version: stored.version,
        name: stored.name.clone(),
        variant: (stored.variant.shape, stored.variant.rule, stored.variant.opening),
        clock: stored.clock,
        move_limit_ms: stored.move_limit.as_millis() as u64,
        system,
        rounds,
        two_games,
        seed,
        stage,
        paused,
        entrants: entrants.iter().cloned().map(entrant).collect(),
        pairings: pairings.iter().zip(&stored.games).map(pairing).collect(),
    })
}

pub(super) fn read(organiser: String, json: &str) -> serde_json::Result<StoredTournament> {
    let document: Document = serde_json::from_str(json)?;
    let Document {
        system,
        rounds,
        two_games,
        seed,
        stage,
        paused,
        variant: (shape, rule, opening),
        ..
    } = document;
    let entrant = |StoredEntrant(name, level, key, presence, released)| Entrant {
        name,
        level,
        key,
        presence,
        released,
    };
    let pairing = |StoredPairing(round, x, o, game, result, declared)| {
        (Pairing { round, x, o, result, declared }, game)
    };
    let entrants: Vec<_> = document.entrants.into_iter().map(entrant).collect();
    let (pairings, games): (Vec<_>, _) = document.pairings.into_iter().map(pairing).unzip();
    if pairings.iter().any(|it| it.x.max(it.o.unwrap_or(0)) >= entrants.len()) {
        return Err(Error::custom("a pairing names a player who is not in its tournament"));
    }
    Ok(StoredTournament {
        id: document.id,
        version: document.version,
        name: document.name,
        organiser: Key(organiser),
        variant: Variant::new(shape, rule).with_opening(opening),
        clock: document.clock,
        move_limit: Duration::from_millis(document.move_limit_ms),
        state: Tournament { system, rounds, two_games, seed, entrants, pairings, stage, paused },
        games,
    })
}
