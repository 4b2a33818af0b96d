//! Each token's progress, and how a game against `auto` reads and moves it.

use std::collections::{BTreeSet, HashMap};

use noughts_engine::PlayerProgress;

use super::connection::{Connection, Fault, Value};
use super::sql;
use super::stored_game::StoredGame;
use crate::token::Key;

/// The progress of some tokens, locked until the transaction ends. Each has what was read, and
/// what has become of it.
#[derive(Default)]
pub(super) struct LockedProgress(HashMap<Key, (PlayerProgress, PlayerProgress)>);

impl LockedProgress {
    /// Any games must be locked first, so that transactions cannot deadlock.
    pub(super) async fn lock(
        connection: &mut Connection,
        keys: BTreeSet<Key>,
    ) -> Result<LockedProgress, Fault> {
        if keys.is_empty() {
            return Ok(LockedProgress::default());
        }
        let keys = serde_json::to_string(&keys)?;
        let rows: Vec<(String, String)> =
            connection.fetch(sql::LOCK_PROGRESS, &[Value::Text(&keys)]).await?;
        let read = |(key, document): (_, String)| {
            let progress = PlayerProgress::from_json(&document);
            (Key(key), (progress.clone(), progress))
        };
        Ok(LockedProgress(rows.into_iter().map(read).collect()))
    }

    pub(super) fn get_mut(&mut self, key: &Key) -> Option<&mut PlayerProgress> {
        self.0.get_mut(key).map(|(_, progress)| progress)
    }

    /// Gives a game against `auto` its player's strength, and counts its first result. The game
    /// notes that in the same transaction, so no result can count twice.
    pub(super) fn follow(&mut self, game: &mut StoredGame) {
        let Some((mark, key)) = game.auto_opponent() else { return };
        let (variant, Some(progress)) = (game.live.game().variant(), self.get_mut(key)) else {
            return;
        };
        game.strength.get_or_insert_with(|| progress.strength(variant));
        let has_just_ended = game.finished_at.is_none() && game.progress_note.is_none();
        if let Some(outcome) = game.live.status().outcome().filter(|_| has_just_ended) {
            game.progress_note = Some(progress.record_game(variant, mark, outcome));
        }
    }

    pub(super) async fn store(&self, connection: &mut Connection) -> Result<(), Fault> {
        let changed = self.0.iter().filter(|(_, (read, progress))| read != progress);
        let rows: Vec<_> = changed.map(|(key, (_, progress))| (key, progress.to_json())).collect();
        connection.write_all(sql::WRITE_PROGRESS, &rows).await.map(drop)
    }
}
