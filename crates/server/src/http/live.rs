//! The socket that sends a game's state after every change.

use axum::extract::State;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::response::Response;
use noughts_api::live::{CLOSE_DELETED, CLOSE_RESTART, PING, PONG};
use tokio::time::{Duration, Instant, interval_at, timeout};

use super::extract::{GamePath, invalid};
use super::refused::Refused;
use crate::app::App;
use crate::caller::Caller;
use crate::games::{Latest, Watch};

/// A client has nothing to send but pings, so the buffer for each socket can be this small.
const INCOMING_BYTES: usize = 1024;
/// Twice the largest state: a full 26×26 board, with all the lines and events that are kept.
const OUTGOING_BYTES: usize = 128 * 1024;
/// How many messages a client may send between two of our pings.
const MOST_MESSAGES: u32 = 200;
/// How long a client has to answer our close, before its connection is dropped.
const FAREWELL: Duration = Duration::from_secs(1);

pub(super) async fn connect(
    State(app): State<App>,
    caller: Caller,
    GamePath(id): GamePath,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response, Refused> {
    let permit = app.sockets.admit(Some(caller.client))?;
    let watch = app.games.watch(id).await?;
    let upgrade = upgrade
        .map_err(|_| invalid("this route is a WebSocket; connect to it as one"))?
        .read_buffer_size(INCOMING_BYTES)
        .max_frame_size(INCOMING_BYTES)
        .max_message_size(INCOMING_BYTES)
        .write_buffer_size(0)
        .max_write_buffer_size(OUTGOING_BYTES);
    // Taken before the upgrade, so that a server that is stopping waits for this socket too.
    let mut stopping = app.stopping.subscribe();
    Ok(upgrade.on_upgrade(async move |mut socket| {
        let farewell = tokio::select! {
            farewell = relay(&mut socket, watch, 2 * app.client_timeout) => farewell,
            _ = stopping.wait_for(|&stop| stop) => Some((CLOSE_RESTART, "the server is stopping")),
        };
        if let Some((code, reason)) = farewell {
            let reason = match code {
                CLOSE_DELETED => Box::pin(app.games.why_missing(id)).await.message,
                _ => reason.to_owned(),
            };
            let _ = timeout(FAREWELL, close(&mut socket, code, reason)).await;
        }
        drop(permit);
    }))
}

/// Returns the code and reason to close with, or `None` if the client has gone.
async fn relay(
    socket: &mut WebSocket,
    mut watch: Watch,
    ping_interval: Duration,
) -> Option<(u16, &'static str)> {
    let mut pings = interval_at(Instant::now() + ping_interval, ping_interval);
    pings.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
    let (mut messages, mut silent_intervals) = (0, 0);
    loop {
        let outgoing = tokio::select! {
            biased;
            latest = watch.next() => match latest {
                Latest::State { json, .. } => Message::Text(json),
                Latest::Deleted => return Some((CLOSE_DELETED, "")),
                Latest::Unread => continue,
            },
            incoming = socket.recv() => {
                messages += 1;
                match incoming? {
                    Err(_) => return Some((close_code::SIZE, "a message can have at most 1 kB")),
                    Ok(_) if messages > MOST_MESSAGES => {
                        return Some((close_code::POLICY, "too many messages"));
                    }
                    Ok(Message::Text(text)) if text == PING => Message::text(PONG),
                    Ok(_) => continue,
                }
            }
            _ = pings.tick() => {
                silent_intervals = if messages == 0 { silent_intervals + 1 } else { 0 };
                messages = 0;
                if silent_intervals > 2 {
                    return Some((close_code::POLICY, "pings went unanswered"));
                }
                Message::Ping(Default::default())
            }
        };
        socket.send(outgoing).await.ok()?;
    }
}

/// Waits for the client's own close: dropping a connection with unread input resets it, and the
/// client may then never see the code.
async fn close(socket: &mut WebSocket, code: u16, reason: String) {
    let frame = CloseFrame { code, reason: reason.into() };
    if socket.send(Message::Close(Some(frame))).await.is_ok() {
        while let Some(Ok(_)) = socket.recv().await {}
    }
}
