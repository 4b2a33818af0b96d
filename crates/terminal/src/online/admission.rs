//! Getting into a game: the seat held before, the open one, or a place to watch.

use std::collections::HashSet;
use std::time::Duration;

use noughts_api::{ErrorCode, GameId, HeldSeats, Join, NewGame, Seat, Seek};
use noughts_rules::{Opening, PlayerName, Rule, Shape, TimeControl, Variant};
use tokio::runtime::Runtime;

use super::address::Address;
use super::client::{Client, OnlineError, TIMEOUT, unreachable};
use super::game::OnlineGame;
use super::seeker::Seeker;
use crate::store::Store;

/// A game to enter, and the one before it if it is only on offer there.
type Entry = (HeldSeats, Option<HeldSeats>);

/// Where to play online, and as whom.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Visit {
    /// A game to join, or a server on which to start one.
    pub address: Address,
    /// By default, the name of player 1 in the settings, or else `Guest`.
    pub name: Option<PlayerName>,
    /// Whether to leave an open seat to someone else.
    pub watch: bool,
    /// The board of a new game.
    pub shape: Shape,
    /// The rule of a new game.
    pub rule: Rule,
    /// The opening of a new game; free by default.
    #[doc(hidden)]
    pub opening: Opening,
    /// The clock of a new game; none by default.
    pub clock: Option<TimeControl>,
    /// Whether a new game appears in the server's public list.
    pub listed: bool,
}

impl Visit {
    /// To play at `address`. A new game is a listed one of tic-tac-toe.
    pub fn new(address: Address) -> Visit {
        let (shape, rule, opening) = Default::default();
        Visit { address, name: None, watch: false, shape, rule, opening, clock: None, listed: true }
    }

    /// Blocks until the server has answered. The token that holds the seat is kept in `store`.
    pub fn connect(&self, store: &mut Store) -> Result<OnlineGame, OnlineError> {
        let (mut client, runtime) = self.client()?;
        let seats = runtime.block_on(async {
            match self.address.game {
                Some(id) => self.enter(id, &mut client, store).await,
                None if self.address.is_tournament() => {
                    let message = "that is a tournament's link, and not a game's";
                    Err(OnlineError::Refused(noughts_api::Refusal::new(
                        ErrorCode::Invalid,
                        message,
                    )))
                }
                None => Ok((self.create(&mut client, store).await?, None)),
            }
        })?;
        Ok(OnlineGame::start(self.address.clone(), seats, client, runtime))
    }

    /// Starts to wait on the server for anyone who wants the same game.
    #[doc(hidden)]
    pub fn seek(&self, store: &mut Store) -> Result<Seeker, OnlineError> {
        let (mut client, runtime) = self.client()?;
        let mut seek = Seek::new(self.identify(&mut client, store)?);
        (seek.game, seek.rule, seek.clock) = (self.shape, self.rule, self.clock);
        seek.opening = self.opening;
        let variant = Variant::new(self.shape, self.rule).with_opening(self.opening);
        Ok(Seeker::start(self.address.clone(), variant, seek, client, runtime))
    }

    pub(super) fn client(&self) -> Result<(Client, Runtime), OnlineError> {
        let runtime = (tokio::runtime::Builder::new_current_thread().enable_all().build())
            .map_err(|error| unreachable(&self.address.server, &error))?;
        Ok((Client::new(&self.address.server)?, runtime))
    }

    /// Gives `client` this person's token. It is stored before it is used, so that a lost answer
    /// cannot lose the seat.
    pub(super) fn identify(
        &self,
        client: &mut Client,
        store: &mut Store,
    ) -> Result<PlayerName, OnlineError> {
        let name = self.name.clone().or_else(|| store.settings().names[0].clone());
        let name = name.unwrap_or_else(|| "Guest".parse().expect("it is a name"));
        let mut random = [0; 16];
        getrandom::fill(&mut random).map_err(|error| unreachable(&client.server, &error))?;
        let fresh = format!("{:032x}", u128::from_ne_bytes(random));
        client.token = Some(store.token(&client.server, &name, fresh));
        Ok(name)
    }

    async fn create(
        &self,
        client: &mut Client,
        store: &mut Store,
    ) -> Result<HeldSeats, OnlineError> {
        let mut game = NewGame::new(Some(Seat::Person(self.identify(client, store)?)), None);
        (game.game, game.rule, game.listed) = (self.shape, self.rule, self.listed);
        (game.clock, game.opening) = (self.clock, self.opening);
        let seats = client.admitted(client.post("", Some(&game)).await?);
        if self.clock.is_some() && seats.state.clock.is_none() {
            store.notify("This server is too old for clocks, so the game has none.");
        }
        if self.opening != seats.state.opening {
            store.notify("This server is too old for swap2, so X starts anywhere.");
        }
        Ok(seats)
    }

    async fn enter(
        &self,
        id: GameId,
        client: &mut Client,
        store: &mut Store,
    ) -> Result<Entry, OnlineError> {
        let watching = (client.seats(id).await?, None);
        if self.watch {
            return Ok(watching);
        }
        let open = watching.0.state.open_seat().is_some();
        let mut tokens: Vec<_> = store.tokens(&client.server).into_iter().collect();
        tokens.sort_by_key(|(name, _)| Some(name) != self.name.as_ref());
        // Another name at an open seat is another person at this computer.
        tokens.retain(|(name, _)| !open || self.name.as_ref().is_none_or(|given| given == name));
        for (_, token) in tokens {
            client.token = Some(token);
            let seats = client.seats(id).await?;
            if !seats.marks.is_empty() {
                return game_in_progress(seats, client).await;
            }
        }
        if !open {
            return Ok(watching);
        }
        let join = Join::new(self.identify(client, store)?);
        match client.post(&format!("/{id}/join"), Some(&join)).await {
            Err(OnlineError::Refused(refusal)) if refusal.code == ErrorCode::NoOpenSeat => {
                Ok(watching)
            }
            answer => Ok((client.admitted(answer?), None)),
        }
    }
}

/// The unfinished rematch that `first` has led to, or else `first`.
async fn game_in_progress(first: HeldSeats, client: &Client) -> Result<Entry, OnlineError> {
    let (mut last, mut seen) = (first.clone(), HashSet::new());
    while let Some(next) = last.state.rematch.filter(|next| !seen.contains(&next.id)) {
        match client.seats(next.id).await {
            Ok(seats) if !seats.state.status.is_over() => {
                return Ok((seats, Some(last).filter(|last| last.state.rematch_pending)));
            }
            Ok(seats) => {
                seen.insert(next.id);
                last = seats;
            }
            // A long series takes more requests than a server allows at once.
            Err(OnlineError::Refused(refusal)) if refusal.code == ErrorCode::TooFast => {
                let wait = Duration::from_secs(refusal.retry_after.unwrap_or(1).max(1));
                tokio::time::sleep(wait.min(TIMEOUT)).await;
            }
            Err(error) if error.may_pass() => return Err(error),
            Err(_) => break,
        }
    }
    Ok((first, None))
}
