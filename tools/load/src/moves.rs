use std::net::SocketAddr;
use std::time::Instant;

use futures_util::future::try_join_all;
use noughts_rules::{Shape, TimeControl};

use crate::client::{Client, Played};
use crate::scratch::Scratch;
use crate::server::Server;
use crate::{Setup, baseline};

/// Durable moves a second, against a bare loop of commits (SQLite) or pgbench (PostgreSQL)
#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many games are played at once, each as fast as the server answers
    #[arg(long, default_value_t = 64)]
    clients: usize,
    /// The board
    #[arg(long, default_value_t = Shape::CLASSIC)]
    game: Shape,
    /// Measure the server alone
    #[arg(long)]
    no_baseline: bool,
}

impl Args {
    pub(crate) async fn run(self, setup: &Setup) -> anyhow::Result<()> {
        let database = Scratch::new(setup).await?;
        let server = Server::start(setup, &database)?;
        let started = Instant::now();
        let play = |_| play_until(started + setup.time, server.address, self.game, setup.clock);
        let played = try_join_all((0..self.clients).map(play)).await?;
        let seconds = started.elapsed().as_secs_f64();

        drop(server);
        let server = Server::start(setup, &database)?;
        try_join_all(played.iter().map(async |games| {
            let mut client = Client::new(server.address);
            for game in games {
                game.check_stored(&mut client).await?;
            }
            anyhow::Ok(())
        }))
        .await?;
        drop(server);

        let games = played.iter().flatten();
        let rate = games.clone().map(|game| game.position.ply()).sum::<usize>() as f64 / seconds;
        println!("server: {rate:.0} moves a second; {} boards right after a kill", games.count());
        if self.no_baseline {
            return Ok(());
        }
        let (name, bare) = match &database.postgres {
            None => ("bare loop", baseline::sqlite(database.folder(), setup.time)?),
            Some(_) => ("pgbench", baseline::pgbench(&database, self.clients, setup.time).await?),
        };
        println!("{name}: {bare:.0} commits a second\nratio: {:.2}", rate / bare);
        Ok(())
    }
}

/// Making and joining each game takes two more commits, which are not counted as moves.
async fn play_until(
    end: Instant,
    server: SocketAddr,
    shape: Shape,
    clock: Option<TimeControl>,
) -> anyhow::Result<Vec<Played>> {
    let (mut client, mut games) = (Client::new(server), Vec::new());
    while Instant::now() < end {
        let mut game = Played::start(&mut client, shape, clock).await?;
        while !game.position.status().is_over() && Instant::now() < end {
            game.play(&mut client).await?;
        }
        games.push(game);
    }
    Ok(games)
}
