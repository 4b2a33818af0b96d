//! A caller's progress. Games against `auto` move it by themselves, as they are stored.

use noughts_api::Refusal;
use noughts_engine::PlayerProgress;

use super::Games;
use crate::caller::Caller;
use crate::quotas::Activity;

impl Games {
    pub(crate) async fn progress(&self, caller: &Caller) -> Result<PlayerProgress, Refusal> {
        self.0.storage.progress(&caller.key()?).await
    }

    pub(crate) async fn update_progress<T>(
        &self,
        caller: &Caller,
        change: impl FnOnce(&mut PlayerProgress) -> T,
    ) -> Result<T, Refusal> {
        let key = caller.key()?;
        self.0.rates.charge(caller.client, Activity::Move)?;
        self.0.storage.update_progress(&key, change).await
    }

    pub(crate) async fn reset_progress(&self, caller: &Caller) -> Result<(), Refusal> {
        self.update_progress(caller, |progress| *progress = PlayerProgress::default()).await
    }
}
