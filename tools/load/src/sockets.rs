use std::cell::RefCell;
use std::net::SocketAddr;
use std::num::NonZero;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, ensure};
use futures_util::StreamExt;
use futures_util::future::try_join_all;
use noughts_api::State;
use noughts_rules::{Mark, Shape, TimeControl};
use tokio::net::TcpStream;
use tokio::task::{LocalSet, spawn_local};
use tokio::time::{Instant, sleep, sleep_until};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

use crate::client::{Client, Played};
use crate::scratch::Scratch;
use crate::server::{Server, allow_many_files};
use crate::{Setup, percentile};

/// The connections that send moves. Each has its share of the games.
const SENDERS: usize = 100;

/// The delay from sending a move to the opponent's socket, and the server's memory
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Open sockets, two to a game of gomoku
    #[arg(long, default_value_t = 10_000)]
    sockets: usize,
    /// Moves a second, over all games
    #[arg(long, default_value = "1000")]
    rate: NonZero<u32>,
    /// Put the two players of each game on different servers
    #[arg(long, requires = "postgres")]
    two_servers: bool,
}

/// What one game's sockets have shown.
#[derive(Default)]
struct Seen {
    /// When each move was due to be sent, so that a move that is sent late counts as late.
    due: Vec<Instant>,
    latest: [Option<State>; 2],
    delays: Vec<Duration>,
}

type Watched = (Played, Rc<RefCell<Seen>>);

impl Args {
    pub(crate) async fn run(self, setup: &Setup) -> anyhow::Result<()> {
        LocalSet::new().run_until(self.measure(setup)).await
    }

    async fn measure(self, setup: &Setup) -> anyhow::Result<()> {
        ensure!(self.sockets >= 2 * SENDERS, "use at least {} sockets", 2 * SENDERS);
        let database = Scratch::new(setup).await?;
        let start = |_| Server::start(setup, &database);
        let servers = (0..=u8::from(self.two_servers)).map(start).collect::<Result<Vec<_>, _>>()?;
        let addresses = [servers[0].address, servers[servers.len() - 1].address];
        allow_many_files()?;

        let share = |sender| (sender..self.sockets / 2).step_by(SENDERS).count();
        let mut games =
            try_join_all((0..SENDERS).map(|sender| open(share(sender), addresses, setup.clock)))
                .await?;
        let (started, gap) = (Instant::now(), Duration::from_secs(1) / self.rate.get());
        let senders = games.iter_mut().zip(0..).map(|(games, sender)| {
            let times = (sender..).step_by(SENDERS).map(move |turn| gap * turn);
            let times = times.take_while(|&time| time < setup.time).map(move |time| started + time);
            play(games, times, addresses)
        });
        try_join_all(senders).await?;
        let seconds = started.elapsed().as_secs_f64();
        sleep(Duration::from_secs(1)).await;

        let (mut delays, mut moves, mut client) = (Vec::new(), 0, Client::new(addresses[0]));
        for (game, seen) in games.iter().flatten() {
            let seen = seen.take();
            for state in &seen.latest {
                game.check(state.as_ref().context("a socket was never sent its game")?)?;
            }
            game.check_stored(&mut client).await?;
            delays.extend(seen.delays);
            moves += game.position.ply();
        }
        ensure!(delays.len() == moves, "{moves} moves were sent, and {} arrived", delays.len());
        let (sockets, rate) = (self.sockets, moves as f64 / seconds);
        println!("{sockets} sockets, {rate:.0} moves a second; every final board is right");
        let [half, most, all] = [50, 99, 100].map(|percent| percentile(&mut delays, percent));
        println!("delay to the opponent: 50% {half:.1} ms, 99% {most:.1} ms, worst {all:.1} ms");
        for megabytes in servers.iter().filter_map(Server::peak_memory) {
            println!("server's peak memory: {megabytes:.0} MB");
        }
        Ok(())
    }
}

/// Starts `count` games, and gives each player a socket on their own server.
async fn open(
    count: usize,
    addresses: [SocketAddr; 2],
    clock: Option<TimeControl>,
) -> anyhow::Result<Vec<Watched>> {
    let (mut client, mut games) = (Client::new(addresses[0]), Vec::new());
    for _ in 0..count {
        let game = Played::start(&mut client, Shape::GOMOKU, clock).await?;
        let seen = Rc::new(RefCell::new(Seen::default()));
        for (mark, address) in Mark::BOTH.into_iter().zip(addresses) {
            let url = format!("ws://{address}/api/games/{}/live", game.id);
            let small = Some(WebSocketConfig::default().read_buffer_size(2048));
            let stream = TcpStream::connect(address).await?;
            let (mut socket, _) =
                tokio_tungstenite::client_async_with_config(url, stream, small).await?;
            let seen = seen.clone();
            // A socket that fails leaves a stale board, which the last check finds.
            spawn_local(async move {
                while let Some(Ok(message)) = socket.next().await {
                    if let Message::Text(json) = message
                        && let Ok(state) = serde_json::from_str(&json)
                    {
                        seen.borrow_mut().note(mark, state);
                    }
                }
            });
        }
        games.push((game, seen));
    }
    Ok(games)
}

impl Seen {
    fn note(&mut self, viewer: Mark, state: State) {
        let latest = &mut self.latest[viewer.index()];
        let new = latest.as_ref().map_or(0, |old| old.moves.len())..state.moves.len();
        let theirs = new.filter(|&ply| Mark::after(ply) != viewer);
        self.delays.extend(theirs.filter_map(|ply| self.due.get(ply)).map(Instant::elapsed));
        *latest = Some(state);
    }
}

/// Plays one move at each of `times`, in each game in turn.
async fn play(
    games: &mut [Watched],
    times: impl Iterator<Item = Instant>,
    addresses: [SocketAddr; 2],
) -> anyhow::Result<()> {
    let mut clients = addresses.map(Client::new);
    for (turn, due) in times.enumerate() {
        sleep_until(due).await;
        let (game, seen) = &mut games[turn % games.len()];
        if let Some(mark) = game.position.to_move() {
            seen.borrow_mut().due.push(due);
            game.play(&mut clients[mark.index()]).await?;
        }
    }
    Ok(())
}
