//! How long a full tournament takes to pair a round.

use std::collections::HashMap;
use std::time::Instant;

use anyhow::ensure;
use noughts_api::tournament::{Entry, NewTournament, Stage, System, Tournament};
use noughts_api::{Join, State};

use crate::client::Client;
use crate::scratch::Scratch;
use crate::server::Server;
use crate::{Setup, percentile};

/// Run a Swiss with random results, and time each round from the last result to the next pairings
#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many players
    #[arg(long, default_value_t = 512)]
    players: usize,
}

impl Args {
    pub(crate) async fn run(self, setup: &Setup) -> anyhow::Result<()> {
        let database = Scratch::new(setup).await?;
        let server = Server::start(setup, &database)?;
        let mut client = Client::new(server.address);
        let mut request = NewTournament::new("Load", System::Swiss);
        (request.clock, request.move_limit) = (setup.clock, Some("1h".into()));
        let made: Entry = client.post("/api/tournaments", "", &request).await?;
        let (path, mut tokens) =
            (format!("/api/tournaments/{}", made.tournament.id), HashMap::new());
        for number in 0..self.players {
            let join = Join::new(format!("Player {number}").parse()?);
            let entry: Entry = client.post(&format!("{path}/join"), "", &join).await?;
            tokens.insert(join.name, entry.token);
        }

        let (mut since, mut times) = (Instant::now(), Vec::new());
        let mut tournament: Tournament =
            client.post(&format!("{path}/start"), &made.token, &()).await?;
        while tournament.status == Stage::Playing {
            times.push(since.elapsed());
            ensure!(tournament.round == times.len(), "round {} was not paired", times.len());
            for pairing in tournament.pairings.iter().filter(|it| it.result.is_none()) {
                let Some((id, o)) = pairing.game.zip(pairing.o.as_ref()) else { continue };
                let loser = &tokens[if fastrand::bool() { &pairing.x } else { o }];
                since = Instant::now();
                client.post::<State>(&format!("/api/games/{id}/resign"), loser, &()).await?;
            }
            tournament = client.get(&path, "").await?;
        }
        let [median, most] = [50, 100].map(|percent| percentile(&mut times, percent));
        println!(
            "{} players, {} rounds: paired in {median:.0} ms at the median, and {most:.0} ms at most",
            self.players,
            times.len()
        );
        Ok(())
    }
}
