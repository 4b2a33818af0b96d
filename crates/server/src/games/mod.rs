//! Everything that can be done with games. The JSON routes and the pages are both thin callers.

mod actions;
mod machine_turns;
mod upkeep;
mod watchers;

use std::sync::Arc;
use std::time::Duration;

use noughts_api::{
    Admission, ErrorCode, Filter, GameId, GameList, HeldSeats, Join, ListQuery, Move, NewGame,
    Refusal, State, TakeBack, TakeBackAnswer,
};
use noughts_engine::Limits;
use tokio::task::JoinSet;

use self::machine_turns::Turns;
use self::watchers::Watchers;
pub(crate) use self::watchers::{Latest, Watch};
use crate::caller::Caller;
use crate::metrics::Metrics;
use crate::quotas::{Activity, Rates};
use crate::search_pool::SearchPool;
use crate::storage::{Change, Effect, Phase, Selection, Storage, StoredGame, no_such_game};
use crate::token::{Key, Token, random_id};
use crate::{Config, Error};

const USUAL_PAGE: usize = 20;
const LARGEST_PAGE: usize = 100;
const LONGEST_ANALYSIS: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub(crate) struct Games(Arc<Parts>);

struct Parts {
    storage: Storage,
    watchers: Watchers,
    searches: SearchPool,
    turns: Turns,
    machine_time: Duration,
    rates: Rates,
    metrics: Metrics,
}

impl Games {
    pub(crate) async fn open(
        config: &Config,
        metrics: &Metrics,
        background: &mut JoinSet<()>,
    ) -> Result<Games, Error> {
        let (storage, news) = Storage::open(&config.database, metrics, background).await?;
        let games = Games(Arc::new(Parts {
            storage,
            watchers: Watchers::default(),
            searches: SearchPool::new(config.machine_queue),
            turns: Turns::default(),
            machine_time: config.machine_time,
            rates: Rates::new(config.rate_limits),
            metrics: metrics.clone(),
        }));
        games.start_upkeep(news, config.remove_abandoned, background);
        Ok(games)
    }

    pub(crate) async fn close(&self) {
        self.0.turns.stop_all();
        self.0.storage.close().await;
    }

    pub(crate) async fn create(
        &self,
        caller: &Caller,
        game: NewGame,
    ) -> Result<Admission, Refusal> {
        self.0.rates.charge(caller.client, Activity::NewGame)?;
        let token = token_to_seat(caller);
        let stored = StoredGame::new(random_id(), game, token.key())?;
        self.check_machine_has_room(&stored.state)?;
        Ok(admission(&token, self.0.storage.add(stored).await?))
    }

    pub(crate) async fn get(&self, id: GameId) -> Result<State, Refusal> {
        Ok(self.0.storage.get(id).await?.state)
    }

    /// The game, and the sides that the caller plays in it.
    pub(crate) async fn seats(&self, caller: &Caller, id: GameId) -> Result<HeldSeats, Refusal> {
        let stored = self.0.storage.get(id).await?;
        let marks = caller.token().map(|token| stored.marks(&token.key())).unwrap_or_default();
        Ok(HeldSeats::new(marks, stored.state))
    }

    pub(crate) async fn list(
        &self,
        caller: &Caller,
        query: ListQuery,
    ) -> Result<GameList, Refusal> {
        let selection = match query.filter {
            Filter::Yours => Selection::HeldBy(key_of(caller)?),
            Filter::Waiting => Selection::ListedIn(Phase::Waiting),
            Filter::Playing => Selection::ListedIn(Phase::Playing),
            Filter::Finished => Selection::ListedIn(Phase::Finished),
            _ => Selection::Listed,
        };
        let after = query.after.filter(|after| !after.is_empty()).map(|after| after.parse());
        let after = after.transpose().map_err(|_| {
            Refusal::new(ErrorCode::Invalid, "'after' must be the 'next' of an earlier page")
        })?;
        let count = query.limit.unwrap_or(USUAL_PAGE).clamp(1, LARGEST_PAGE);
        self.0.storage.list(selection, after, count).await
    }

    pub(crate) async fn join(
        &self,
        caller: &Caller,
        id: GameId,
        join: Join,
    ) -> Result<Admission, Refusal> {
        self.0.rates.charge(caller.client, Activity::Move)?;
        let token = token_to_seat(caller);
        let key = token.key();
        Ok(admission(&token, self.0.storage.edit(id, |stored| stored.join(key, join.name)).await?))
    }

    /// The machine answers later, by itself.
    pub(crate) async fn play(
        &self,
        caller: &Caller,
        id: GameId,
        the_move: Move,
    ) -> Result<State, Refusal> {
        let games = self.clone();
        self.act(caller, id, move |stored, key| {
            let effect = stored.play(key, &the_move)?;
            if matches!(effect, Effect::Save) {
                games.check_machine_has_room(&stored.state)?;
            }
            Ok(effect)
        })
        .await
    }

    pub(crate) async fn take_back(
        &self,
        caller: &Caller,
        id: GameId,
        request: TakeBack,
    ) -> Result<State, Refusal> {
        self.act(caller, id, move |stored, key| stored.take_back(key, request.ply)).await
    }

    pub(crate) async fn answer_take_back(
        &self,
        caller: &Caller,
        id: GameId,
        answer: TakeBackAnswer,
    ) -> Result<State, Refusal> {
        self.act(caller, id, move |stored, key| stored.answer_take_back(key, answer)).await
    }

    pub(crate) async fn resign(&self, caller: &Caller, id: GameId) -> Result<State, Refusal> {
        self.act(caller, id, StoredGame::resign).await
    }

    /// The game that follows this one. The first player to ask makes it.
    pub(crate) async fn rematch(&self, caller: &Caller, id: GameId) -> Result<State, Refusal> {
        self.0.rates.charge(caller.client, Activity::NewGame)?;
        let ask = async |gone| {
            let new = random_id();
            let old =
                self.act(caller, id, move |stored, key| stored.rematch(key, new, gone)).await?;
            old.rematch.map(|rematch| rematch.id).ok_or_else(no_such_game)
        };
        let next = ask(None).await?;
        match self.get(next).await {
            Err(refusal) if refusal.code == ErrorCode::NotFound => {
                self.get(ask(Some(next)).await?).await
            }
            found => found,
        }
    }

    pub(crate) async fn delete(&self, caller: &Caller, id: GameId) -> Result<(), Refusal> {
        self.act(caller, id, |stored, key| stored.delete(key)).await.map(drop)
    }

    /// Subscribes first and reads second, so that no change can fall between the two.
    pub(crate) async fn watch(&self, id: GameId) -> Result<Watch, Refusal> {
        let watch = self.0.watchers.watch(id);
        self.0.watchers.publish(&Change::Saved(Box::new(self.get(id).await?)));
        Ok(watch)
    }

    /// Waits up to `wait` for the machine's move, if it is the machine's turn.
    pub(crate) async fn after_machine(&self, state: State, wait: Duration) -> State {
        if state.machine_to_move().is_none() {
            return state;
        }
        let changed = async {
            let mut watch = self.watch(state.id).await.ok()?;
            while let Latest::State { version, json } = watch.next().await {
                if version > state.version {
                    return serde_json::from_str(&json).ok();
                }
            }
            None
        };
        tokio::time::timeout(wait, changed).await.ok().flatten().unwrap_or(state)
    }

    /// Runs `job` where it cannot hold up the machine's moves. Dropping the future stops it.
    pub(crate) async fn analyse<T: Send + 'static>(
        &self,
        caller: &Caller,
        time: Duration,
        job: impl FnOnce(&Limits) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        self.0.rates.charge(caller.client, Activity::Analysis)?;
        self.0.searches.analysis.run(time.min(LONGEST_ANALYSIS), job).await
    }

    pub(crate) async fn check_database(&self) -> Result<(), Refusal> {
        self.0.storage.check().await
    }

    /// How many of the machine's moves, and how many analyses, wait or run.
    pub(crate) fn queue_lengths(&self) -> (usize, usize) {
        (self.0.searches.moves_pending(), self.0.searches.analysis.pending())
    }

    /// Changes a game on behalf of one of its players.
    async fn act(
        &self,
        caller: &Caller,
        id: GameId,
        action: impl FnOnce(&mut StoredGame, &Key) -> Result<Effect, Refusal> + Send + 'static,
    ) -> Result<State, Refusal> {
        let key = key_of(caller)?;
        self.0.rates.charge(caller.client, Activity::Move)?;
        Ok(self.0.storage.edit(id, move |stored| action(stored, &key)).await?.state)
    }

    fn check_machine_has_room(&self, state: &State) -> Result<(), Refusal> {
        state.machine_to_move().map_or(Ok(()), |level| self.0.searches.lane(level).check_room())
    }
}

fn key_of(caller: &Caller) -> Result<Key, Refusal> {
    let message = "this needs a player's token, sent as 'Authorization: Bearer TOKEN'";
    caller.token().map(Token::key).ok_or_else(|| Refusal::new(ErrorCode::NoToken, message))
}

fn token_to_seat(caller: &Caller) -> Token {
    caller.token().filter(|token| token.is_well_formed()).cloned().unwrap_or_else(Token::random)
}

fn admission(token: &Token, stored: StoredGame) -> Admission {
    Admission::new(token.reveal().to_owned(), stored.marks(&token.key()), stored.state)
}
