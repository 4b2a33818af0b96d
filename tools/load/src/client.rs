//! One kept-alive connection, and a game as its two players know it.

use std::net::SocketAddr;

use anyhow::{Context, ensure};
use http_body_util::{BodyExt, Full};
use hyper::body::Bytes;
use hyper::client::conn::http1::{SendRequest, handshake};
use hyper::http::request::Builder;
use hyper::{Method, Request, StatusCode, header};
use hyper_util::rt::TokioIo;
use noughts_api::{Admission, GameId, Join, Move, NewGame, Seat, State};
use noughts_rules::{Cell, Mark, Position, Rule, Shape, TimeControl};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::net::TcpStream;

/// The server had no room for a request.
#[derive(Debug, thiserror::Error)]
#[error("the server refused a request")]
pub(crate) struct Refused;

pub(crate) struct Client {
    address: SocketAddr,
    /// The visitor that it stands for, to a server that trusts it as a proxy.
    visitor: Option<&'static str>,
    sender: Option<SendRequest<Full<Bytes>>>,
}

impl Client {
    pub(crate) fn new(address: SocketAddr) -> Client {
        Client { address, visitor: None, sender: None }
    }

    pub(crate) fn for_visitor(address: SocketAddr, visitor: &'static str) -> Client {
        Client { visitor: Some(visitor), ..Client::new(address) }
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
        let mut request = Request::builder().method(method).uri(path);
        if !token.is_empty() {
            request = request.header(header::AUTHORIZATION, format!("Bearer {token}"));
        }
        let (status, body) = self.exchange(request, body.into()).await?;
        ensure!(status != StatusCode::TOO_MANY_REQUESTS, Refused);
        ensure!(status.is_success(), "{path}: {status} {}", String::from_utf8_lossy(&body));
        Ok(serde_json::from_slice(&body)?)
    }

    pub(crate) async fn exchange(
        &mut self,
        mut request: Builder,
        body: Bytes,
    ) -> anyhow::Result<(StatusCode, Bytes)> {
        if let Some(visitor) = self.visitor {
            request = request.header("x-forwarded-for", visitor);
        }
        let request = request.header(header::HOST, "localhost").body(body.into())?;
        let sender = match self.sender.take().filter(|sender| !sender.is_closed()) {
            Some(sender) => sender,
            None => self.connect().await?,
        };
        let sender = self.sender.insert(sender);
        sender.ready().await?;
        let answer = sender.send_request(request).await?;
        Ok((answer.status(), answer.collect().await?.to_bytes()))
    }

    /// Fails with [`Refused`] unless the page holds `wanted`.
    pub(crate) async fn page(&mut self, path: &str, wanted: &str) -> anyhow::Result<()> {
        let (status, page) = self.exchange(Request::get(path), Bytes::new()).await?;
        ensure!(status.is_success() && String::from_utf8_lossy(&page).contains(wanted), Refused);
        Ok(())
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
    pub(crate) async fn start(
        client: &mut Client,
        shape: Shape,
        clock: Option<TimeControl>,
    ) -> anyhow::Result<Played> {
        let mut game = NewGame::new(Some(Seat::Person("Ada".parse()?)), None);
        (game.game, game.clock) = (shape, clock);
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
