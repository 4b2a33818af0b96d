//! The thread that talks to the server: it holds the socket open, and sends what the player orders.

use std::time::Duration;

use futures_util::StreamExt;
use noughts_api::live::CLOSE_DELETED;
use noughts_api::{ErrorCode, GameId, Move, State, TakeBack, TakeBackAnswer};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{sleep, timeout};
use tokio_tungstenite::connect_async_with_config;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

use super::client::{Client, LARGEST_ANSWER, OnlineError, TIMEOUT};

/// The server pings every 20 seconds, so a socket that is silent for this long is dead.
const SILENCE: Duration = Duration::from_secs(50);
const NO_BODY: Option<&()> = None;

#[derive(Debug)]
pub(super) enum Order {
    Move(Move),
    TakeBack(TakeBack),
    Answer(TakeBackAnswer),
    Resign,
    Rematch,
    /// Go to another game, to watch it.
    Follow(GameId),
}

#[derive(Debug)]
pub(super) enum Update {
    /// From the socket, which is therefore connected.
    State(Box<State>),
    /// The outcome of an order, which may be the state of the next game.
    Answer(Result<Box<State>, OnlineError>),
    Offline,
    Deleted(GameId),
}

/// Runs until `orders` is closed.
pub(super) async fn run(
    client: Client,
    mut id: GameId,
    mut orders: UnboundedReceiver<Order>,
    report: impl Fn(Update),
) {
    loop {
        let listening = async {
            listen(&client, id, &report).await;
            report(Update::Deleted(id));
            std::future::pending().await
        };
        let obeying = async {
            loop {
                let answer = obey(&client, id, &orders.recv().await?).await;
                let next = answer.as_ref().map_or(id, |state| state.id);
                report(Update::Answer(answer));
                if next != id {
                    return Some(next);
                }
            }
        };
        let next = tokio::select! { next = obeying => next, never = listening => never };
        let Some(next) = next else { return };
        id = next;
    }
}

/// Waits longer after each failure, and not in step with every other client of a restarted server.
async fn back_off(failures: u32) {
    sleep(Duration::from_millis(250 << failures.min(4)).mul_f32(0.5 + fastrand::f32() / 2.0)).await;
}

/// A move is safe to send twice, so it is sent until the server has answered it.
async fn obey(client: &Client, id: GameId, order: &Order) -> Result<Box<State>, OnlineError> {
    const ATTEMPTS: u32 = 12;
    let mut failures = 0;
    loop {
        let answer = match order {
            Order::Move(body) => client.post(&format!("/{id}/moves"), Some(body)).await,
            Order::TakeBack(body) => client.post(&format!("/{id}/take-back"), Some(body)).await,
            Order::Answer(body) => {
                client.post(&format!("/{id}/take-back/answer"), Some(body)).await
            }
            Order::Resign => client.post(&format!("/{id}/resign"), NO_BODY).await,
            Order::Rematch => client.post(&format!("/{id}/rematch"), NO_BODY).await,
            Order::Follow(next) => client.get(&format!("/{next}")).await,
        };
        let again = matches!(order, Order::Move(_)) && failures < ATTEMPTS;
        if !(again && answer.as_ref().is_err_and(OnlineError::may_pass)) {
            return answer;
        }
        back_off(failures).await;
        failures += 1;
    }
}

/// Reports each state of the game, through any number of broken connections, until it is deleted.
async fn listen(client: &Client, id: GameId, report: &impl Fn(Update)) {
    let url = format!("{}/api/games/{id}/live", client.server.replacen("http", "ws", 1));
    let config = WebSocketConfig::default().max_message_size(Some(LARGEST_ANSWER));
    let mut failures = 0;
    loop {
        let connecting = connect_async_with_config(&url, Some(config), true);
        if let Ok(Ok((mut socket, _))) = timeout(TIMEOUT, connecting).await {
            while let Ok(Some(Ok(message))) = timeout(SILENCE, socket.next()).await {
                match message {
                    Message::Text(text) => {
                        failures = 0;
                        serde_json::from_str(&text).into_iter().map(Update::State).for_each(report);
                    }
                    Message::Close(Some(frame)) if u16::from(frame.code) == CLOSE_DELETED => return,
                    _ => {}
                }
            }
        } else {
            // Behind a proxy that lets no socket through, this keeps the game going.
            match client.get(&format!("/{id}")).await {
                Ok(state) => {
                    report(Update::State(state));
                    back_off(3).await;
                    continue;
                }
                Err(OnlineError::Refused(refusal)) if refusal.code == ErrorCode::NotFound => return,
                Err(_) => {}
            }
        }
        report(Update::Offline);
        back_off(failures).await;
        failures += 1;
    }
}
