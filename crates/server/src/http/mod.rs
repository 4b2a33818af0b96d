//! Connections, routes, and what every request passes through.

mod api;
mod connections;
mod extract;
mod guard;
mod live;
mod pages;
mod refused;
mod stream;

use axum::extract::{DefaultBodyLimit, State};
use axum::http::header;
use axum::middleware::from_fn_with_state;
use axum::response::IntoResponse;
use axum::routing::get;
use axum::{Json, Router};
use serde_json::json;
use tower_http::compression::CompressionLayer;

pub(crate) use self::connections::accept;
use self::extract::GamePath;
use self::refused::Refused;
use crate::App;
use crate::caller::keep_cookie;

const BODY_BYTES: usize = 16 * 1024;

fn router(app: &App) -> Router {
    let pages = pages::routes()
        .layer(from_fn_with_state(app.clone(), keep_cookie))
        .layer(CompressionLayer::new());
    api::routes()
        .route("/healthz", get(health))
        .route("/metrics", get(metrics))
        .merge(pages)
        .layer(DefaultBodyLimit::max(BODY_BYTES))
        .layer(from_fn_with_state(app.clone(), guard::guard))
        .with_state(app.clone())
}

async fn health(State(app): State<App>) -> Result<impl IntoResponse, Refused> {
    app.games.check_database().await?;
    Ok(Json(json!({ "status": "ok" })))
}

async fn metrics(State(app): State<App>) -> impl IntoResponse {
    let (moves, analyses) = app.games.thoughts_in_hand();
    app.meters.set("noughts_machine_queue", moves);
    app.meters.set("noughts_analysis_queue", analyses);
    app.meters.set("noughts_sockets", app.sockets.total());
    app.meters.set("noughts_connections", app.connections.total());
    app.meters.set("noughts_database_up", app.games.check_database().await.is_ok().into());
    ([(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], app.meters.render())
}
