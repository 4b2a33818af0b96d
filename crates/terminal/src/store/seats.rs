//! The tokens that hold seats in online games.

use std::collections::BTreeMap;

use noughts_rules::PlayerName;
use serde::{Deserialize, Serialize};

use super::folder::Store;

const FILE: &str = "seats.json";

/// A token for each name that was used on each server, so that two people can share a computer.
#[derive(Default, Serialize, Deserialize)]
struct Seats {
    tokens: BTreeMap<String, BTreeMap<PlayerName, String>>,
}

impl Store {
    pub(crate) fn tokens(&mut self, server: &str) -> BTreeMap<PlayerName, String> {
        self.read::<Seats>(FILE).unwrap_or_default().tokens.remove(server).unwrap_or_default()
    }

    /// The token of `name` on `server`, which is `fresh` from now on if it had none.
    pub(crate) fn token(&mut self, server: &str, name: &PlayerName, mut fresh: String) -> String {
        self.change(FILE, |seats: &mut Seats| {
            let names = seats.tokens.entry(server.into()).or_default();
            fresh = names.entry(name.clone()).or_insert_with(|| fresh.clone()).clone();
        });
        fresh
    }
}
