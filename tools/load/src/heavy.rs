//! What one client can ask for within the stated limits. Each load makes its games first, and then
//! keeps a fixed number of requests open until it is dropped.

use std::cell::Cell;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use futures_util::future::{join_all, try_join_all};
use hyper::body::Bytes;
use hyper::{Request, header};
use noughts_api::{Admission, GameId, Move, NewGame, Seat, State};
use noughts_rules::{Game, Level, Rule, Shape};
use tokio::time::sleep;

use crate::client::{Client, Refused};

const VISITOR: &str = "192.0.2.1";
const TOKEN: &str = "000000000000000000000000000heavy";
const GOMOKU_GAME: &str = "g6 i8 g8 f6 g7 g5 g10 g9 e7 f7 f9 f5 f4 e5 h5 d5 c5 e10 e8 d7 h11 i12 \
                           f8 d8 d6 b4 h6 e9 i5 j4 h4 h3 g4 e4 h7 h8 i6 j5 j7 f3 k8";

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub(crate) enum Load {
    /// 70 reviews of gomoku at once
    Reviews,
    /// 70 hints in gomoku at once
    Hints,
    /// 70 puzzles on a large board at once
    Puzzles,
    /// 270 games of gomoku against best
    Games,
    /// 175 games of best against itself
    SelfPlay,
    /// 60 uploads of 1 MB at once
    Uploads,
    /// 300 connections that ask for lists of 100 games of 600 moves
    Lists,
}

pub(crate) struct Heavy {
    pub(crate) server: SocketAddr,
    pub(crate) refusals: Cell<usize>,
    /// Makes each question differ from the last, so that no answer comes from a cache.
    pub(crate) asked: Cell<usize>,
}

impl Heavy {
    pub(crate) fn new(server: SocketAddr) -> Heavy {
        Heavy { server, refusals: Cell::new(0), asked: Cell::new(0) }
    }

    /// Makes the games that `load` needs.
    pub(crate) async fn prepare(&self, load: Load) -> anyhow::Result<Vec<GameId>> {
        let (person, best) =
            (Some(Seat::Person("Heavy".parse()?)), Some(Seat::Machine(Level::Best)));
        let (count, x, o) = match load {
            Load::Reviews | Load::Hints => (70, person.clone(), person),
            Load::Games => (270, person, best),
            Load::SelfPlay => (175, best.clone(), best),
            Load::Lists => (100, person.clone(), person),
            Load::Puzzles | Load::Uploads => return Ok(Vec::new()),
        };
        let (mut client, mut ids) = (self.client(), Vec::new());
        while ids.len() < count {
            let mut game = NewGame::new(x.clone(), o.clone());
            let start = match load {
                Load::Reviews | Load::Hints => gomoku_game(ids.len())?,
                Load::Lists => long_game()?,
                _ => Game::new(Shape::GOMOKU, Rule::Freestyle),
            };
            (game.game, game.moves) = (start.shape(), start.moves().to_vec());
            match client.post::<Admission>("/api/games", TOKEN, &game).await {
                Err(error) if error.is::<Refused>() => sleep(Duration::from_millis(100)).await,
                made => ids.push(made?.state.id),
            }
        }
        Ok(ids)
    }

    /// Never returns.
    pub(crate) async fn run(&self, load: Load, games: &[GameId]) {
        let count = match load {
            Load::SelfPlay => return std::future::pending().await,
            Load::Puzzles => 70,
            Load::Uploads => 60,
            Load::Lists => 300,
            Load::Reviews | Load::Hints | Load::Games => games.len(),
        };
        let start =
            "--B\r\ncontent-disposition: form-data; name=\"record\"; filename=\"a\"\r\n\r\n";
        let upload = &Bytes::from(format!("{start}{}\r\n--B--\r\n", "()".repeat(500_000)));
        let repeat = async |index: usize| {
            let mut client = self.client();
            loop {
                if self.ask(&mut client, load, games.get(index), upload).await.is_err() {
                    self.refusals.set(self.refusals.get() + 1);
                    sleep(Duration::from_millis(500)).await;
                }
            }
        };
        join_all((0..count).map(repeat)).await;
    }

    /// How long each of a class waits for a review, when all ask at once.
    pub(crate) async fn review_at_once(&self, games: &[GameId]) -> anyhow::Result<Vec<Duration>> {
        let started = Instant::now();
        let review = async |id| {
            self.client()
                .page(&format!("/games/{id}?coach=review&wait=true"), "id=\"story\"")
                .await?;
            Ok(started.elapsed())
        };
        try_join_all(games.iter().map(review)).await
    }

    async fn ask(
        &self,
        client: &mut Client,
        load: Load,
        game: Option<&GameId>,
        upload: &Bytes,
    ) -> anyhow::Result<()> {
        let number = self.asked.replace(self.asked.get() + 1);
        match (load, game) {
            (Load::Reviews, Some(id)) => {
                let setup = number / 70 % 10;
                client
                    .page(
                        &format!("/games/{id}?coach=review&wait=true&setup={setup}"),
                        "id=\"story\"",
                    )
                    .await
            }
            (Load::Hints, Some(id)) => {
                let ply = 4 + number % 29;
                client.page(&format!("/games/{id}?coach=hint&wait=true&ply={ply}"), "advised").await
            }
            (Load::Games, Some(id)) => {
                let state: State = client.get(&format!("/api/games/{id}"), "").await?;
                let cell = fastrand::choice(state.position().legal_moves().collect::<Vec<_>>());
                if let Some(cell) = cell.filter(|_| state.machine_to_move().is_none()) {
                    let (path, reply) =
                        (format!("/api/games/{id}/moves"), Move::new(cell, state.moves.len()));
                    client.post::<State>(&path, TOKEN, &reply).await?;
                }
                sleep(Duration::from_millis(250)).await;
                Ok(())
            }
            (Load::Puzzles, _) => {
                client
                    .page(
                        &format!("/puzzles?game=19,19,5&difficulty=hard&seed={number}&wait=true"),
                        "id=\"board\"",
                    )
                    .await
            }
            (Load::Uploads, _) => {
                let request = Request::post("/records")
                    .header(header::CONTENT_TYPE, "multipart/form-data; boundary=B");
                let (status, _) = client.exchange(request, upload.clone()).await?;
                anyhow::ensure!(status != 429, Refused);
                Ok(())
            }
            _ => {
                let (status, _) =
                    client.exchange(Request::get("/api/games?limit=100"), Bytes::new()).await?;
                anyhow::ensure!(status.is_success(), Refused);
                Ok(())
            }
        }
    }

    fn client(&self) -> Client {
        Client::for_visitor(self.server, VISITOR)
    }
}

/// A real game, moved across the board and cut short in a way that differs for each `number`.
fn gomoku_game(number: usize) -> anyhow::Result<Game> {
    let (right, down, length) = (number % 4, number / 4 % 4, 41 - number / 16);
    let mut moves = String::new();
    for cell in GOMOKU_GAME.split_whitespace().take(length) {
        let (column, row) = (cell.as_bytes()[0] + right as u8, cell[1..].parse::<usize>()? + down);
        moves += &format!("{}{row} ", char::from(column));
    }
    Ok(Game::from_moves(Shape::GOMOKU, Rule::Freestyle, &moves)?)
}

fn long_game() -> anyhow::Result<Game> {
    let moves: Vec<_> = (1..=600).map(|cell: usize| cell.to_string()).collect();
    Ok(Game::from_moves(Shape::new(26, 26, 26)?, Rule::Freestyle, &moves.join(" "))?)
}
