//! A game as a row.

use std::time::Duration;

use noughts_api::{GameId, State};
use serde::Serialize;

use super::Fault;
use super::stored_game::StoredGame;
use crate::token::Key;

/// How long the server that began the machine's turn has before any other may take it over.
pub(super) const MACHINE_LEASE: Duration = Duration::from_secs(3);

/// `x_key`, `o_key`, `creator_key` and `state`.
pub(super) type Columns = (Option<String>, Option<String>, String, String);

pub(super) fn read((x_key, o_key, creator_key, state): Columns) -> Result<StoredGame, Fault> {
    let keys = [x_key.map(Key), o_key.map(Key)];
    Ok(StoredGame { state: serde_json::from_str(&state)?, keys, creator: Key(creator_key) })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Waiting,
    Playing,
    Finished,
}

impl Phase {
    pub(super) fn of(state: &State) -> Phase {
        match (state.status.is_over(), state.open_seat()) {
            (true, _) => Phase::Finished,
            (false, Some(_)) => Phase::Waiting,
            (false, None) => Phase::Playing,
        }
    }

    pub(super) fn as_str(self) -> &'static str {
        match self {
            Phase::Waiting => "waiting",
            Phase::Playing => "playing",
            Phase::Finished => "finished",
        }
    }
}

/// The columns that every change writes.
#[derive(Serialize)]
pub(super) struct Update<'a> {
    id: GameId,
    version: u64,
    machine_due: Option<i64>,
    changed_at: i64,
    state: &'a State,
}

impl Update<'_> {
    pub(super) fn new(state: &State, changed_at: i64) -> Update<'_> {
        let machine_due = state.machine_to_move().map(|_| lease_from(changed_at));
        Update { id: state.id, version: state.version, machine_due, changed_at, state }
    }
}

pub(super) fn lease_from(now: i64) -> i64 {
    now + MACHINE_LEASE.as_millis() as i64
}

/// Every column but `seq`.
#[derive(Serialize)]
pub(super) struct Whole<'a> {
    phase: &'static str,
    listed: bool,
    x_key: Option<&'a Key>,
    o_key: Option<&'a Key>,
    creator_key: &'a Key,
    #[serde(flatten)]
    update: Update<'a>,
}

impl Whole<'_> {
    pub(super) fn new(stored: &StoredGame, changed_at: i64) -> Whole<'_> {
        Whole {
            phase: Phase::of(&stored.state).as_str(),
            listed: stored.state.listed,
            x_key: stored.keys[0].as_ref(),
            o_key: stored.keys[1].as_ref(),
            creator_key: &stored.creator,
            update: Update::new(&stored.state, changed_at),
        }
    }
}
