//! Keeps the pages' studies in this server's database.

use noughts_api::{GameId, Refusal};
use noughts_pages::{HeldStudy, ListedStudy, StudyDraft, StudyStore};

use super::pages::Visitor;

impl StudyStore for Visitor {
    async fn studies(&self) -> Result<Vec<ListedStudy>, Refusal> {
        self.games.studies(&self.caller).await
    }

    async fn study(&self, id: GameId) -> Result<HeldStudy, Refusal> {
        self.games.study(&self.caller, id).await
    }

    async fn add_study(&self, key: Option<&str>, draft: StudyDraft) -> Result<GameId, Refusal> {
        self.games.add_study(&self.caller, key, draft).await
    }

    async fn save_study(
        &self,
        id: GameId,
        version: u64,
        draft: StudyDraft,
    ) -> Result<bool, Refusal> {
        self.games.save_study(&self.caller, id, version, draft).await
    }

    async fn delete_study(&self, id: GameId) -> Result<(), Refusal> {
        self.games.delete_study(&self.caller, id).await
    }
}
