//! A version of the engine, as named on the command line.

use std::str::FromStr;
use std::sync::Arc;

use anyhow::Context;
use noughts_engine::training::{Network, Player, Tuning};

/// `shipped`, `plain` or a weights file, then any changes to the tuning: `new.bin,four_cost=8`.
/// The change `untuned` takes the plain network's numbers.
#[derive(Clone, Debug)]
pub(crate) struct Side {
    network: Arc<Network>,
    pub(crate) tuning: Tuning,
}

impl Side {
    pub(crate) fn player(&self) -> Player {
        Player::new(Arc::clone(&self.network), self.tuning)
    }
}

impl FromStr for Side {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Side> {
        let mut parts = text.split(',');
        let (network, mut tuning) = match parts.next().unwrap_or_default() {
            "shipped" => (Network::mixing(), Tuning::MIXING),
            "plain" => (Network::plain(), Tuning::PLAIN),
            path => {
                let bytes = std::fs::read(path)?;
                let network = Network::from_bytes(&bytes).context("not a weights file")?;
                let tuning = if network.mixes() { Tuning::MIXING } else { Tuning::PLAIN };
                (Arc::new(network), tuning)
            }
        };
        for change in parts {
            if change == "untuned" {
                tuning = Tuning::PLAIN;
                continue;
            }
            let (name, value) = change.split_once('=').context("write a change as NAME=NUMBER")?;
            let entry = tuning.entries().into_iter().find(|&(known, _)| known == name);
            *entry.with_context(|| format!("the tuning has no {name}"))?.1 = value.parse()?;
        }
        Ok(Side { network, tuning })
    }
}
