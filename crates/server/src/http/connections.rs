//! Accepting connections, and serving each until it ends or the server stops.

use std::io::Write;
use std::net::IpAddr;
use std::pin::pin;
use std::time::Duration;

use axum::Router;
use hyper::Request;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use noughts_api::{ErrorBody, Refusal};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;

use super::router::router;
use super::stream::Stream;
use crate::app::App;
use crate::caller::Peer;

const HEADER_BYTES: usize = 32 * 1024;

/// Never returns. Dropping it closes the listener, and leaves the connections to finish.
pub(crate) async fn accept(listener: TcpListener, app: App) {
    let router = router(&app);
    loop {
        let (socket, peer) = match listener.accept().await {
            Ok((socket, peer)) => (socket, peer.ip()),
            Err(cause) => {
                tracing::warn!(%cause, "cannot accept a connection");
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            }
        };
        // A proxy's connections carry many clients.
        match app.connections.admit((!app.site.is_proxy(peer)).then(|| peer.into())) {
            Ok(permit) => {
                let stream = Stream::new(socket, app.client_timeout, permit);
                let stopping = app.stopping.subscribe();
                tokio::spawn(serve(stream, peer, router.clone(), app.client_timeout, stopping));
            }
            Err(refusal) => {
                app.metrics.count("noughts_connections_refused_total", 1);
                turn_away(socket, refusal);
            }
        }
    }
}

async fn serve(
    stream: Stream,
    peer: IpAddr,
    router: Router,
    client_timeout: Duration,
    mut stopping: watch::Receiver<bool>,
) {
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: Request<_>| {
        request.extensions_mut().insert(Peer(peer));
        router.call(request)
    });
    let mut connection = pin!(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(client_timeout)
            .max_buf_size(HEADER_BYTES)
            .max_header_size(HEADER_BYTES)
            .serve_connection(TokioIo::new(stream), service)
            .with_upgrades()
    );
    // A connection that fails is the client's affair: there is nobody left to tell.
    tokio::select! {
        biased;
        _ = connection.as_mut() => return,
        _ = stopping.wait_for(|&stop| stop) => {}
    }
    connection.as_mut().graceful_shutdown();
    let _ = connection.await;
}

/// Answers without reading the request or waiting, since there is no room to do either.
fn turn_away(socket: TcpStream, error: Refusal) {
    let wait = error.retry_after.unwrap_or(1);
    if let (Ok(mut socket), Ok(body)) =
        (socket.into_std(), serde_json::to_string(&ErrorBody { error }))
    {
        let answer = format!(
            "HTTP/1.1 429 Too Many Requests\r\nretry-after: {wait}\r\nconnection: close\r\n\
             content-type: application/json\r\ncontent-length: {}\r\n\r\n{body}",
            body.len()
        );
        let _ = socket.write_all(answer.as_bytes());
    }
}
