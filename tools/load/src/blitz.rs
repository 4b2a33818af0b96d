use std::time::Duration;

use futures_util::future::try_join_all;
use noughts_api::{Admission, NewGame, Seat, State};
use noughts_rules::record::Termination;
use noughts_rules::{Level, Shape};
use tokio::time::{sleep, timeout};

use crate::Setup;
use crate::client::Client;
use crate::scratch::Scratch;
use crate::server::Server;

const PATIENCE: Duration = Duration::from_secs(120);

/// Whether the machine loses on time, in games of gomoku against itself at 3s+0s or --clock
#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many are played at once
    #[arg(long, default_value_t = 50)]
    games: usize,
}

impl Args {
    pub(crate) async fn run(self, setup: &Setup) -> anyhow::Result<()> {
        let database = Scratch::new(setup).await?;
        let server = Server::start(setup, &database)?;
        let mut game =
            NewGame::new(Some(Seat::Machine(Level::Best)), Some(Seat::Machine(Level::Best)));
        (game.game, game.clock) = (Shape::GOMOKU, Some(setup.clock.unwrap_or("3s+0s".parse()?)));
        let play = async |_| {
            let mut client = Client::new(server.address);
            let mut state = client.post::<Admission>("/api/games", "", &game).await?.state;
            while !state.status.is_over() {
                sleep(Duration::from_millis(250)).await;
                state = client.get::<State>(&format!("/api/games/{}", state.id), "").await?;
            }
            anyhow::Ok(state)
        };
        let ends = timeout(PATIENCE, try_join_all((0..self.games).map(play))).await??;
        let lost = ends.iter().filter(|state| state.ending == Some(Termination::Time)).count();
        let longest = ends.iter().map(|state| state.moves.len()).max().unwrap_or(0);
        let least =
            ends.iter().filter_map(|state| state.clock).map(|it| it.x_ms.min(it.o_ms)).min();
        println!(
            "{lost} of {} games were lost on time; the longest had {longest} moves",
            ends.len()
        );
        println!("the least time left was {} ms", least.unwrap_or(0));
        Ok(())
    }
}
