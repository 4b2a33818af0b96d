//! Waiting on a server for anyone who wants the same game.

use std::sync::mpsc::{self, Receiver};

use noughts_api::{Admission, ErrorCode, Seek};
use noughts_play::wording::game_name;
use noughts_rules::Variant;
use tokio::runtime::Runtime;
use tokio::sync::oneshot;

use super::address::Address;
use super::client::{Client, OnlineError, too_old};
use super::connection::back_off;
use super::game::OnlineGame;
use crate::waker::Waker;

/// A place among those who wait for an opponent. Dropping it leaves.
pub struct Seeker {
    pub(crate) variant: Variant,
    /// Called, on another thread, when the wait is over.
    pub(crate) waker: Waker,
    outcome: Receiver<Result<OnlineGame, OnlineError>>,
    _staying: oneshot::Sender<()>,
}

impl Seeker {
    pub(super) fn start(
        address: Address,
        variant: Variant,
        seek: Seek,
        mut client: Client,
        runtime: Runtime,
    ) -> Seeker {
        let ((sender, outcome), (_staying, left)) = (mpsc::channel(), oneshot::channel());
        let waker = Waker::default();
        let view = waker.clone();
        std::thread::spawn(move || {
            let paired = runtime.block_on(async {
                tokio::select! { paired = pair(&client, &seek) => Some(paired), _ = left => None }
            });
            let Some(paired) = paired else { return };
            let seats = paired.map(|admission| client.admitted(admission));
            drop(
                sender
                    .send(seats.map(|it| OnlineGame::start(address, (it, None), client, runtime))),
            );
            view.wake();
        });
        Seeker { variant, waker, outcome, _staying }
    }

    /// The game, or why there will be none, once the wait is over.
    pub(crate) fn outcome(&self) -> Option<Result<OnlineGame, OnlineError>> {
        self.outcome.try_recv().ok()
    }

    pub(crate) fn description(&self) -> String {
        format!("Waiting for someone to play {}", game_name(self.variant))
    }
}

/// A server that has answered once is waited for through a restart.
async fn pair(client: &Client, seek: &Seek) -> Result<Admission, OnlineError> {
    let mut failures = None;
    loop {
        match (client.seek(seek).await, failures) {
            (Ok(Some(admission)), _) => return Ok(admission),
            (Ok(None), _) => failures = Some(0),
            (Err(error), Some(count)) if error.may_pass() => {
                back_off(count).await;
                failures = Some(count + 1);
            }
            (Err(OnlineError::Refused(refusal)), _) if refusal.code == ErrorCode::NotFound => {
                return Err(too_old());
            }
            (Err(error), _) => return Err(error),
        }
    }
}
