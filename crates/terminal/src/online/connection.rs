//! The thread that talks to the server: it holds the socket open, and sends what the player orders.

use std::future::pending;
use std::time::Duration;

use futures_util::StreamExt;
use noughts_api::live::CLOSE_DELETED;
use noughts_api::{
    Choose, Continue, Draw, ErrorCode, GameId, HeldSeats, Move, RematchAnswer, Rewind, State,
    TakeBack, TakeBackAnswer,
};
use noughts_play::OfferKind;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{sleep, timeout};
use tokio_tungstenite::connect_async_with_config;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

use super::client::{Client, LARGEST_ANSWER, OnlineError, TIMEOUT, too_old};

/// The server pings every 20 seconds, so a socket that is silent for this long is dead.
const SILENCE: Duration = Duration::from_secs(50);
const NO_BODY: Option<&()> = None;

#[derive(Debug)]
pub(super) enum Order {
    Move(Move),
    Choose(Choose),
    TakeBack(TakeBack),
    Rewind(Rewind),
    Draw(Draw),
    /// To the offer that stands in this game.
    Answer(GameId, OfferKind, TakeBackAnswer),
    Resign,
    Rematch,
    Continue(Continue),
    /// Go to another game, to watch it.
    Follow(GameId),
}

#[derive(Debug)]
pub(super) enum Update {
    /// From the socket, which is therefore connected.
    State(Box<State>),
    /// The outcome of an order.
    Answer(Result<Box<State>, OnlineError>),
    /// Another game takes this one's place, which ends any order.
    Entered(Box<HeldSeats>),
    /// The state of the game before this one, while this one is on offer there.
    Previous(Box<State>),
    Offline,
    /// With the server's words for why, if it has any.
    Deleted(String),
}

/// Runs until `orders` is closed. If `id` is only an offer, `previous` is where it was made.
pub(super) async fn run(
    client: Client,
    (mut id, mut previous): (GameId, Option<GameId>),
    mut orders: UnboundedReceiver<Order>,
    report: impl Fn(Update),
) {
    loop {
        let listening = async {
            let reason = listen(&client, id, |update| {
                report(update);
                true
            });
            let reason = reason.await.unwrap_or_default();
            // An offer that is declined leads back to where it was made.
            if let Some(previous) = previous
                && let Ok(seats) = client.seats(previous).await
            {
                return Some(Box::new(seats));
            }
            report(Update::Deleted(reason));
            pending().await
        };
        let awaiting_consent = async {
            let pass_on = |update| {
                let Update::State(state) = update else { return true };
                let stands = state.rematch_pending;
                report(Update::Previous(state));
                stands
            };
            if let Some(previous) = previous {
                listen(&client, previous, pass_on).await;
            }
            pending().await
        };
        let obeying = async {
            loop {
                match obey(&client, id, &orders.recv().await?).await {
                    Ok(state) if state.id != id => match client.seats(state.id).await {
                        Ok(seats) => return Some(Box::new(seats)),
                        Err(error) => report(Update::Answer(Err(error))),
                    },
                    answer => report(Update::Answer(answer)),
                }
            }
        };
        let next = tokio::select! {
            next = obeying => next,
            next = listening => next,
            never = awaiting_consent => never,
        };
        let Some(next) = next else { return };
        previous = Some(id).filter(|_| previous != Some(next.state.id));
        id = next.state.id;
        // An order that was meant for the game that is left must not reach this one.
        while orders.try_recv().is_ok() {}
        report(Update::Entered(next));
    }
}

/// Waits longer after each failure, and not in step with every other client of a restarted server.
pub(super) async fn back_off(failures: u32) {
    sleep(Duration::from_millis(250 << failures.min(4)).mul_f32(0.5 + fastrand::f32() / 2.0)).await;
}

/// A move or a choice is safe to send twice, so it is sent until the server has answered it.
async fn obey(client: &Client, id: GameId, order: &Order) -> Result<Box<State>, OnlineError> {
    const ATTEMPTS: u32 = 12;
    let mut failures = 0;
    loop {
        let answer = match order {
            Order::Move(body) => client.post(&format!("/{id}/moves"), Some(body)).await,
            Order::Choose(body) => client.post(&format!("/{id}/choice"), Some(body)).await,
            Order::TakeBack(body) => client.post(&format!("/{id}/take-back"), Some(body)).await,
            Order::Rewind(body) => post_recent(client, id, "rewind", body).await,
            Order::Draw(body) => post_recent(client, id, "draw", body).await,
            Order::Continue(body) => post_recent(client, id, "continue", body).await,
            Order::Answer(id, OfferKind::Rematch, body) => {
                client
                    .post(&format!("/{id}/rematch/answer"), Some(&RematchAnswer::new(body.accept)))
                    .await
            }
            Order::Answer(id, kind, body) => {
                client.post(&format!("/{id}/{}/answer", kind.noun()), Some(body)).await
            }
            Order::Resign => client.post(&format!("/{id}/resign"), NO_BODY).await,
            Order::Rematch => client.post(&format!("/{id}/rematch"), NO_BODY).await,
            Order::Follow(next) => client.get(&format!("/{next}")).await,
        };
        let again = matches!(order, Order::Move(_) | Order::Choose(_)) && failures < ATTEMPTS;
        if !(again && answer.as_ref().is_err_and(OnlineError::may_pass)) {
            return answer;
        }
        back_off(failures).await;
        failures += 1;
    }
}

/// Posts to a route that the first release of the server lacks.
async fn post_recent(
    client: &Client,
    id: GameId,
    route: &str,
    body: &impl serde::Serialize,
) -> Result<Box<State>, OnlineError> {
    match client.post(&format!("/{id}/{route}"), Some(body)).await {
        Err(OnlineError::Refused(refusal))
            if refusal.code == ErrorCode::NotFound && client.seats(id).await.is_ok() =>
        {
            Err(too_old())
        }
        answer => answer,
    }
}

/// Reports each state of the game, through any number of broken connections, for as long as `report`
/// asks for more. If the game is deleted, it returns the server's words for that.
async fn listen(client: &Client, id: GameId, report: impl Fn(Update) -> bool) -> Option<String> {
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
                        if serde_json::from_str(&text)
                            .is_ok_and(|state| !report(Update::State(state)))
                        {
                            return None;
                        }
                    }
                    Message::Close(Some(frame)) if u16::from(frame.code) == CLOSE_DELETED => {
                        return Some(frame.reason.to_string());
                    }
                    _ => {}
                }
            }
        } else {
            // Behind a proxy that lets no socket through, this keeps the game going.
            match client.get(&format!("/{id}")).await {
                Ok(state) => {
                    report(Update::State(state)).then_some(())?;
                    back_off(3).await;
                    continue;
                }
                Err(OnlineError::Refused(refusal)) if refusal.code == ErrorCode::NotFound => {
                    return Some(refusal.message);
                }
                Err(_) => {}
            }
        }
        report(Update::Offline);
        back_off(failures).await;
        failures += 1;
    }
}
