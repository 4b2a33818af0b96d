//! The routes for those who run the server.

use axum::Json;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use serde_json::json;

use super::refused::Refused;
use crate::app::App;

pub(super) async fn health(State(app): State<App>) -> Result<impl IntoResponse, Refused> {
    app.games.check_database().await?;
    Ok(Json(json!({ "status": "ok" })))
}

pub(super) async fn metrics(State(app): State<App>) -> impl IntoResponse {
    let (moves, analyses) = app.games.queue_lengths();
    app.metrics.set("noughts_machine_queue", moves);
    app.metrics.set("noughts_analysis_queue", analyses);
    app.metrics.set("noughts_sockets", app.sockets.total());
    app.metrics.set("noughts_connections", app.connections.total());
    app.metrics.set("noughts_database_up", app.games.check_database().await.is_ok().into());
    ([(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], app.metrics.render())
}
