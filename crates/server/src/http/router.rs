use axum::extract::{DefaultBodyLimit, State};
use axum::http::header;
use axum::middleware::from_fn_with_state;
use axum::response::IntoResponse;
use axum::routing::get;
use axum::{Json, Router};
use serde_json::json;
use tower_http::compression::CompressionLayer;

use super::extract::BODY_BYTES;
use super::refused::Refused;
use super::{api, guard, pages};
use crate::app::App;
use crate::caller::keep_cookie;

pub(super) fn router(app: &App) -> Router {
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
    let (moves, analyses) = app.games.queue_lengths();
    app.metrics.set("noughts_machine_queue", moves);
    app.metrics.set("noughts_analysis_queue", analyses);
    app.metrics.set("noughts_sockets", app.sockets.total());
    app.metrics.set("noughts_connections", app.connections.total());
    app.metrics.set("noughts_database_up", app.games.check_database().await.is_ok().into());
    ([(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], app.metrics.render())
}
