use std::net::SocketAddr;
use std::time::{Duration, Instant};

use clap::ValueEnum;
use futures_util::future::join_all;
use noughts_api::{Admission, NewGame, Seat, State};
use noughts_rules::{Level, Position, Rule, Shape};
use tokio::time::sleep;

use crate::client::{Client, Refused};
use crate::heavy::{Heavy, Load};
use crate::scratch::Scratch;
use crate::server::{Server, allow_many_files};
use crate::{Setup, percentile};

const VISITOR: &str = "192.0.2.2";
/// The server's limits stay on, and it takes this tool's word for who is asking.
const FLAG: &str = "--trusted-proxy=127.0.0.1";
const CLASS: usize = 30;
const PATIENCE: Duration = Duration::from_secs(30);

/// How long a 3×3 hint and the machine's reply take while another client is as heavy as it may be
#[derive(clap::Args)]
pub(crate) struct Args {
    /// What the heavy client does [default: each in turn, and then a class's reviews]
    loads: Vec<Load>,
    /// Do them all at once
    #[arg(long)]
    together: bool,
    /// Only time a class of 30 that asks for reviews of gomoku at once
    #[arg(long, conflicts_with_all = ["loads", "together"])]
    class: bool,
}

/// What the light client met.
#[derive(Default)]
struct Waits {
    hints: Vec<Duration>,
    replies: Vec<Duration>,
    refusals: usize,
}

impl Args {
    pub(crate) async fn run(self, setup: &Setup) -> anyhow::Result<()> {
        allow_many_files()?;
        if !self.class {
            let loads = if self.loads.is_empty() { Load::value_variants() } else { &self.loads };
            println!(
                "slowest hint, slowest reply, refusals of the light and the heavy, peak memory"
            );
            for loads in loads.chunks(if self.together { loads.len() } else { 1 }) {
                measure(setup, loads).await?;
            }
        }
        if self.loads.is_empty() && !self.together {
            time_a_class(setup).await?;
        }
        Ok(())
    }
}

async fn measure(setup: &Setup, loads: &[Load]) -> anyhow::Result<()> {
    let database = Scratch::new(setup).await?;
    let mut server = Server::start_with(setup, &database, FLAG)?;
    let mut games = Vec::new();
    for &load in loads {
        games.push(Heavy::new(server.address).prepare(load).await?);
    }
    if loads.contains(&Load::SelfPlay) {
        // The new server finds all of those games waiting for it.
        drop(server);
        server = Server::start_with(setup, &database, FLAG)?;
    }
    let (heavy, mut waits) = (Heavy::new(server.address), Waits::default());
    tokio::select! {
        _ = join_all(loads.iter().zip(&games).map(|(&load, games)| heavy.run(load, games))) => {}
        played = waits.play(server.address, setup.time) => played?,
    }
    let [hint, reply] = [&mut waits.hints, &mut waits.replies].map(|times| percentile(times, 100));
    let (light, heavy, megabytes) =
        (waits.refusals, heavy.refusals.get(), server.peak_memory().unwrap_or(f64::NAN));
    println!("{hint:>6.0} ms {reply:>6.0} ms {light:>4} {heavy:>5} {megabytes:>5.0} MB  {loads:?}");
    Ok(())
}

async fn time_a_class(setup: &Setup) -> anyhow::Result<()> {
    let database = Scratch::new(setup).await?;
    let server = Server::start_with(setup, &database, FLAG)?;
    let class = Heavy::new(server.address);
    let games = class.prepare(Load::Reviews).await?;
    let mut times = class.review_at_once(&games[..CLASS]).await?;
    let (last, megabytes) =
        (percentile(&mut times, 100) / 1000.0, server.peak_memory().unwrap_or(f64::NAN));
    println!("a class of {CLASS} has all its reviews after {last:.1} s, in {megabytes:.0} MB");
    Ok(())
}

impl Waits {
    async fn play(&mut self, server: SocketAddr, time: Duration) -> anyhow::Result<()> {
        let (mut client, started) = (Client::for_visitor(server, VISITOR), Instant::now());
        while started.elapsed() < time {
            sleep(Duration::from_millis(250)).await;
            match self.one_turn(&mut client).await {
                Err(error) if error.is::<Refused>() => self.refusals += 1,
                turn => turn?,
            }
        }
        Ok(())
    }

    /// Starts from three random moves, so that the hint is seldom one that the server has kept.
    async fn one_turn(&mut self, client: &mut Client) -> anyhow::Result<()> {
        let mut game =
            NewGame::new(Some(Seat::Person("Ada".parse()?)), Some(Seat::Machine(Level::Best)));
        game.moves = fastrand::choose_multiple(
            Position::new(Shape::CLASSIC, Rule::Freestyle).legal_moves(),
            3,
        );
        fastrand::shuffle(&mut game.moves);
        let started = Instant::now();
        let mut state = client.post::<Admission>("/api/games", "", &game).await?.state;
        while state.machine_to_move().is_some() && started.elapsed() < PATIENCE {
            sleep(Duration::from_millis(5)).await;
            state = client.get::<State>(&format!("/api/games/{}", state.id), "").await?;
        }
        self.replies.push(started.elapsed());

        let started = Instant::now();
        client.page(&format!("/games/{}?coach=hint&wait=true", state.id), "advised").await?;
        self.hints.push(started.elapsed());
        Ok(())
    }
}
