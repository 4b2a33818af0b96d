use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use noughts_api::{Admission, GameList, Move, NewGame, Seat, State, TakeBack};
use noughts_rules::{Game, Rule, Shape};

use crate::client::Client;
use crate::scratch::Scratch;
use crate::server::Server;
use crate::{Setup, percentile};

const FEW: usize = 1000;
const REQUESTS: [&str; 5] = ["first page", "middle page", "waiting", "yours", "move"];

/// The time of a list and of a move with many stored games, against that with 1,000
#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many games the large database has
    #[arg(long, default_value_t = 1_000_000)]
    games: usize,
}

impl Args {
    pub(crate) async fn run(self, setup: &Setup) -> anyhow::Result<()> {
        ensure!(self.games >= FEW, "use at least {FEW} games");
        let mut sites = [Site::fill(setup, FEW).await?, Site::fill(setup, self.games).await?];
        // The two take turns, so that any noise falls on both.
        let started = Instant::now();
        while started.elapsed() < setup.time {
            for site in &mut sites {
                site.time_each_request().await?;
            }
        }
        println!("median ms    {FEW:>9} {:>9}  ratio", self.games);
        for (index, name) in REQUESTS.into_iter().enumerate() {
            let [few, many] = sites.each_mut().map(|site| percentile(&mut site.times[index], 50));
            println!("{name:<12} {few:>9.3} {many:>9.3} {:>6.2}", many / few);
        }
        Ok(())
    }
}

struct Site {
    client: Client,
    games: usize,
    /// Holds both seats of every game in progress.
    token: String,
    in_progress: Vec<String>,
    times: [Vec<Duration>; 5],
    _server: Server,
    _database: Scratch,
}

impl Site {
    /// Makes three games through the API, and copies them in SQL under random ids and keys: of
    /// every 20, one waits for a player, one is in progress and the rest are finished.
    async fn fill(setup: &Setup, games: usize) -> anyhow::Result<Site> {
        let database = Scratch::new(setup).await?;
        let server = Server::start(setup, &database)?;
        let mut client = Client::new(server.address);
        let (person, mut token) = (Some(Seat::Person("Ada".parse()?)), String::new());
        for (o, moves) in
            [(None, ""), (person.clone(), "5 1"), (person.clone(), "1 2 6 3 4 5 8 9 7")]
        {
            let mut game = NewGame::new(person.clone(), o);
            game.clock = setup.clock;
            game.moves = Game::from_moves(Shape::CLASSIC, Rule::Freestyle, moves)?.moves().to_vec();
            token = client.post::<Admission>("/api/games", &token, &game).await?.token;
        }
        drop(server);

        let (prepare, random, finish) = match database.postgres {
            Some(_) => ("", "md5(random()::text)", "VACUUM ANALYZE games"),
            None => (
                "PRAGMA cache_size = -1000000;",
                "lower(hex(randomblob(16)))",
                "PRAGMA wal_checkpoint(TRUNCATE)",
            ),
        };
        let copies = format!(
            "{prepare}
             WITH RECURSIVE numbers (n) AS (SELECT 4 UNION ALL SELECT n + 1 FROM numbers WHERE n < {games}),
             copies AS MATERIALIZED (
                 SELECT n, CASE n % 20 WHEN 0 THEN 1 WHEN 1 THEN 2 ELSE 3 END AS model,
                        substr({random}, 1, 20) AS new_id, {random} AS new_x, {random} AS new_o
                 FROM numbers),
             models AS MATERIALIZED (SELECT * FROM games)
             INSERT INTO games (id, version, phase, listed, x_key, o_key, creator_key, changed_at, flag_due, state)
             SELECT new_id, version, phase, listed,
                    CASE model WHEN 2 THEN x_key ELSE new_x END,
                    CASE model WHEN 3 THEN new_o ELSE o_key END,
                    creator_key, changed_at, flag_due, replace(state, id, new_id)
             FROM copies JOIN models ON seq = model ORDER BY n"
        );
        database.run(&copies).await?;
        database.run(finish).await?;
        let in_progress = database.texts("SELECT id FROM games WHERE phase = 'playing'").await?;

        let server = Server::start(setup, &database)?;
        let (client, times) = (Client::new(server.address), Default::default());
        Ok(Site { client, games, token, in_progress, times, _server: server, _database: database })
    }

    /// The move is in any game in progress, however old, and is then taken back.
    async fn time_each_request(&mut self) -> anyhow::Result<()> {
        let middle = format!("after={}", fastrand::usize(FEW / 10..self.games));
        for (query, times) in
            ["", &middle, "filter=waiting", "filter=yours"].iter().zip(&mut self.times)
        {
            let started = Instant::now();
            let list: GameList =
                self.client.get(&format!("/api/games?{query}"), &self.token).await?;
            times.push(started.elapsed());
            ensure!(list.games.len() == 20, "the page for '{query}' is not full");
        }
        let game =
            format!("/api/games/{}", fastrand::choice(&self.in_progress).context("no game")?);
        let started = Instant::now();
        let played: State =
            self.client.post(&format!("{game}/moves"), &self.token, &Move::new(9, 2)).await?;
        self.times[4].push(started.elapsed());
        let undone: State =
            self.client.post(&format!("{game}/take-back"), &self.token, &TakeBack::new(3)).await?;
        ensure!((played.moves.len(), undone.moves.len()) == (3, 2), "{game} has the wrong board");
        Ok(())
    }
}
