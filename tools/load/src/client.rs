//! One kept-alive connection, and a game as its two players know it.

use std::net::SocketAddr;

use anyhow::{Context, ensure};
use http_body_util::{BodyExt, Full};
use hyper::body::Bytes;
use hyper::client::conn::http1::{SendRequest, handshake};
use hyper::{Method, Request, header};
use hyper_util::rt::TokioIo;
use noughts_api::{Admission, GameId, Join, Move, NewGame, Seat, State};
use noughts_rules::{Cell, Mark, Position, Rule, Shape};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::net::TcpStream;

pub(crate) struct Client {
    address: SocketAddr,
    sender: Option<SendRequest<Full<Bytes>>>,
}

impl Client {
    pub(crate) fn new(address: SocketAddr) -> Client {
        Client { address, sender: None }
    }

    pub(crate) async fn get<T: DeserializeOwned>(
        &mut self,
        path: &str,
        token: &str,
    ) -> anyhow::Result<T> {
        self.send(Method::GET, path, token, Vec::new()).await
    }

    pub(crate) async fn post<T: DeserializeOwned>(
        &mut self,
        path: &str,
        token: &str,
        body: &impl Serialize,
    ) -> anyhow::Result<T> {
        self.send(Method::POST, path, token, serde_json::to_vec(body)?).await
    }

    async fn send<T: DeserializeOwned>(
        &mut self,
        method: Method,
        path: &str,
        token: &str,
        body: Vec<u8>,
    ) -> anyhow::Result<T> {
        let mut request =
            Request::builder().method(method).uri(path).header(header::HOST, "localhost");
        if !token.is_empty() {
            request = request.header(header::AUTHORIZATION, format!("Bearer {token}"));
        }
        let sender = match self.sender.take().filter(|sender| !sender.is_closed()) {
            Some(sender) => sender,
            None => self.connect().await?,
        };
        let sender = self.sender.insert(sender);
        sender.ready().await?;
        let answer = sender.send_request(request.body(body.into())?).await?;
        let (status, body) = (answer.status(), answer.collect().await?.to_bytes());
        ensure!(status.is_success(), "{path}: {status} {}", String::from_utf8_lossy(&body));
        Ok(serde_json::from_slice(&body)?)
    }

    async fn connect(&self) -> anyhow::Result<SendRequest<Full<Bytes>>> {
        let socket = TcpStream::connect(self.address).await?;
        socket.set_nodelay(true)?;
        let (sender, connection) = handshake(TokioIo::new(socket)).await?;
        tokio::spawn(connection);
        Ok(sender)
    }
}

/// A game between two devices, with the moves that this tool has sent.
pub(crate) struct Played {
    pub(crate) id: GameId,
    tokens: [String; 2],
    pub(crate) position: Position,
    moves: Vec<Cell>,
}

impl Played {
    /// One player makes the game, and the other joins it.
    pub(crate) async fn start(client: &mut Client, shape: Shape) -> anyhow::Result<Played> {
        let mut game = NewGame::new(Some(Seat::Person("Ada".parse()?)), None);
        game.game = shape;
        let x: Admission = client.post("/api/games", "", &game).await?;
        let (id, join) = (x.state.id, Join::new("Grace".parse()?));
        let o: Admission = client.post(&format!("/api/games/{id}/join"), "", &join).await?;
        let position = Position::new(shape, Rule::Freestyle);
        Ok(Played { id, tokens: [x.token, o.token], position, moves: Vec::new() })
    }

    /// Plays a random move, and checks the answer.
    pub(crate) async fn play(&mut self, client: &mut Client) -> anyhow::Result<()> {
        let cell = fastrand::choice(self.position.legal_moves().collect::<Vec<_>>());
        let (cell, ply) = (cell.context("the game is over")?, self.moves.len());
        self.position.play(cell)?;
        self.moves.push(cell);
        let (path, token) =
            (format!("/api/games/{}/moves", self.id), &self.tokens[Mark::after(ply).index()]);
        self.check(&client.post(&path, token, &Move::new(cell, ply)).await?)
    }

    pub(crate) async fn check_stored(&self, client: &mut Client) -> anyhow::Result<()> {
        self.check(&client.get(&format!("/api/games/{}", self.id), "").await?)
    }

    pub(crate) fn check(&self, state: &State) -> anyhow::Result<()> {
        let agrees = state.moves == self.moves && state.status == self.position.status();
        ensure!(agrees, "{:?} was played, but the server has {state:?}", self.moves);
        Ok(())
    }
}
