//! The pages that people see.

use axum::Router;
use axum::response::{IntoResponse, Response};
use noughts_api::Refusal;

use crate::App;

pub(crate) fn routes() -> Router<App> {
    Router::new()
}

/// What a browser is shown in place of a JSON error. The caller sets the status.
pub(crate) fn refusal_page(refusal: &Refusal) -> Response {
    refusal.message.clone().into_response()
}
