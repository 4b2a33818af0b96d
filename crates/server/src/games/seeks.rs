//! "Play anyone": pairing two people who wait for the same game, at any of the servers.
//!
//! A person waits only while their request is open, and of two who wait, it is always the earlier
//! who does the pairing. So the earlier is there now, and the later came within the last moment. A
//! seek that was left behind by a dead server pairs with nobody who comes after it.

use std::time::Duration;

use noughts_api::{Admission, ErrorCode, GameId, NewGame, Refusal, Seat, Seek};
use noughts_rules::PlayerName;
use tokio::sync::oneshot;
use tokio::time::{Instant, timeout};

use super::Games;
use crate::caller::Caller;
use crate::quotas::{Activity, Client};
use crate::storage::{Locked, Reach, StoredGame};
use crate::token::{Key, random_id};

/// A phone that drops off the network closes nothing, so it must soon have to ask again.
const LONGEST_SEEK: Duration = Duration::from_secs(10);
const LOOK_INTERVAL: Duration = Duration::from_millis(150);

type Found = Result<Option<GameId>, Refusal>;

impl Games {
    /// Waits up to `wait` for an opponent. Dropping the future ends the wait.
    pub(crate) async fn seek(
        &self,
        caller: &Caller,
        seek: Seek,
        wait: Duration,
    ) -> Result<Option<Admission>, Refusal> {
        self.0.rates.charge(caller.client, Activity::Move)?;
        let permit = self.0.seeks.admit(Some(caller.client))?;
        let (games, client, token) = (self.clone(), caller.client, caller.token_to_seat());
        let ((mut answer, answered), key) = (oneshot::channel(), token.key());
        // A game that cannot be made is refused now, and not once somebody has come.
        self.game_of(&seek, &key, (key.clone(), seek.name.clone()))?;
        // The seek is tidied away by a task of its own, which outlasts a request that is dropped.
        tokio::spawn(async move {
            let found = games.wait(&seek, &key, client, wait.min(LONGEST_SEEK), &mut answer).await;
            if let Err(Ok(Some(id))) = answer.send(found) {
                // They left as they were paired, and their opponent must not be left waiting.
                let delete = move |locked: &mut Locked| locked.delete(&key);
                let _ = games.0.storage.edit(id, Reach::Game, client, delete).await;
            }
            drop(permit);
        });
        let failed = |_| Refusal::new(ErrorCode::Other, "the wait was cut short; try again");
        let Some(id) = answered.await.map_err(failed)?? else { return Ok(None) };
        match self.0.storage.get(id).await {
            Err(refusal) if refusal.code == ErrorCode::NotFound => Ok(None),
            game => Ok(Some(self.admission(&token, &game?))),
        }
    }

    async fn wait(
        &self,
        seek: &Seek,
        key: &Key,
        client: Client,
        wait: Duration,
        asker: &mut oneshot::Sender<Found>,
    ) -> Found {
        let (storage, end) = (&self.0.storage, Instant::now() + wait);
        let clock = seek.clock.map(|clock| clock.to_string()).unwrap_or_default();
        let terms = format!("{} {} {} {clock}", seek.game, seek.rule, seek.opening);
        let own = storage.add_seek(&terms, key, &seek.name, wait).await?;
        let waited = async {
            while timeout(LOOK_INTERVAL, asker.closed()).await.is_err()
                && let Some(opponent) = storage.look_for_opponent(own).await?
            {
                if let Some((other, other_key, name)) = opponent.filter(|_| !asker.is_closed()) {
                    self.0.rates.charge(client, Activity::NewGame)?;
                    if storage
                        .pair([own, other], &self.game_of(seek, key, (other_key, name))?)
                        .await?
                    {
                        break;
                    }
                } else if Instant::now() >= end {
                    break;
                }
            }
            Ok(())
        };
        let waited = waited.await;
        match storage.end_seek(own).await? {
            None => waited.map(|()| None),
            game => Ok(game),
        }
    }

    /// An unlisted game between two seekers, in which chance gives out the marks.
    fn game_of(
        &self,
        seek: &Seek,
        key: &Key,
        opponent: (Key, PlayerName),
    ) -> Result<StoredGame, Refusal> {
        let mut players = [(key.clone(), seek.name.clone()), opponent];
        fastrand::shuffle(&mut players);
        let [(x_key, x), (o_key, o)] = players;
        let mut request = NewGame::new(Some(Seat::Person(x)), Some(Seat::Person(o)));
        (request.game, request.rule, request.opening) = (seek.game, seek.rule, seek.opening);
        (request.clock, request.listed) = (seek.clock, false);
        StoredGame::requested(random_id(), request, [x_key, o_key], self.0.storage.now())
    }
}
