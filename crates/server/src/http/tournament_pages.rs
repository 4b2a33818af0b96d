//! Gives the pages this server's tournaments.

use std::sync::Arc;

use noughts_api::tournament::{
    IdOrCode, Instruction, NewTournament, Place, Tournament, TournamentId,
};
use noughts_api::{GameId, Refusal, State};
use noughts_pages::TournamentHost;
use noughts_rules::PlayerName;

use super::pages::Visitor;

impl TournamentHost for Visitor {
    async fn create_tournament(&self, request: NewTournament) -> Result<TournamentId, Refusal> {
        Ok(self.games.create_tournament(&self.caller, request).await?.1.stored.id)
    }

    async fn tournament(&self, which: IdOrCode) -> Result<(Arc<Tournament>, Place), Refusal> {
        let snapshot =
            self.games.tournament(self.games.find_tournament(&self.caller, which).await?).await?;
        Ok((snapshot.shown.clone(), snapshot.stored.place_of(&self.caller)))
    }

    async fn own_tournaments(&self) -> Result<Vec<Arc<Tournament>>, Refusal> {
        Ok(self
            .games
            .own_tournaments(&self.caller)
            .await?
            .iter()
            .map(|it| it.shown.clone())
            .collect())
    }

    async fn join_tournament(&self, id: TournamentId, name: PlayerName) -> Result<(), Refusal> {
        self.games.join_tournament(&self.caller, id, name).await.map(drop)
    }

    async fn leave_tournament(&self, id: TournamentId) -> Result<(), Refusal> {
        self.games.leave_tournament(&self.caller, id).await.map(drop)
    }

    async fn instruct(&self, id: TournamentId, instruction: Instruction) -> Result<(), Refusal> {
        self.games.instruct(&self.caller, id, instruction).await.map(drop)
    }

    async fn states(&self, ids: &[GameId]) -> Result<Vec<State>, Refusal> {
        self.games.states(ids).await
    }
}
