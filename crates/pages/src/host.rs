//! What the pages need of the program that shows them.

use noughts_api::{
    Choose, Continue, Draw, DrawAnswer, GameId, GameList, HeldSeats, Join, ListQuery, Move,
    NewGame, Refusal, RematchAnswer, Rewind, Seek, State, TakeBack, TakeBackAnswer, Timestamp,
};
use noughts_engine::PlayerProgress;

use crate::{Invitation, Progress, Search, StudyStore, TournamentHost};

/// Games and searches, as one visitor may use them.
#[expect(async_fn_in_trait, reason = "a server's futures are `Send`, and a browser's are not")]
pub trait Host: StudyStore + TournamentHost {
    /// The present.
    fn now(&self) -> Timestamp;

    /// A number that nobody can foresee.
    fn random(&self) -> u64;

    /// How another device reaches `path`.
    fn invitation(&self, path: &str) -> Invitation;

    /// A game, and the sides that the visitor plays in it.
    async fn game(&self, id: GameId) -> Result<HeldSeats, Refusal>;

    /// One page of games.
    async fn list(&self, query: ListQuery) -> Result<GameList, Refusal>;

    /// Starts a game, with the visitor in each named seat.
    async fn create(&self, game: NewGame) -> Result<State, Refusal>;

    /// Returns the game that comes of the change, which may be a new one.
    async fn change(&self, id: GameId, change: Change) -> Result<State, Refusal>;

    /// Deletes a game for everyone.
    async fn delete(&self, id: GameId) -> Result<(), Refusal>;

    /// The game after the machine's move, if that is due and comes quickly.
    async fn after_machine(&self, state: State) -> State;

    /// Waits a few seconds for someone who wants the same game, and returns that game.
    async fn seek(&self, seek: Seek) -> Result<Option<State>, Refusal>;

    /// What is kept of the visitor from game to game. The host counts results against `auto`.
    async fn progress(&self) -> Result<PlayerProgress, Refusal>;

    /// Changes that, as one step.
    async fn change_progress<T>(
        &self,
        change: impl FnOnce(&mut PlayerProgress) -> T,
    ) -> Result<T, Refusal>;

    /// What is known of a question so far. The first to ask starts its search.
    async fn search(&self, search: Search) -> Progress;

    /// Runs a job that is too slow for the thread that answers requests.
    async fn offload<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal>;
}

/// What a visitor can do to a game.
#[expect(missing_docs, reason = "each is the request of the same name in `noughts_api`")]
pub enum Change {
    Join(Join),
    Move(Move),
    Choose(Choose),
    TakeBack(TakeBack),
    TakeBackAnswer(TakeBackAnswer),
    Rewind(Rewind),
    Draw(Draw),
    DrawAnswer(DrawAnswer),
    Resign,
    Rematch,
    RematchAnswer(RematchAnswer),
    Continue(Continue),
}
