use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::middleware::from_fn_with_state;
use tower_http::compression::CompressionLayer;

use super::extract::BODY_BYTES;
use super::{api, guard, pages};
use crate::app::App;
use crate::caller::keep_cookie;

pub(super) fn router(app: &App) -> Router {
    let pages = pages::routes()
        .layer(from_fn_with_state(app.clone(), keep_cookie))
        .layer(CompressionLayer::new());
    api::routes()
        .merge(pages)
        .layer(DefaultBodyLimit::max(BODY_BYTES))
        .layer(from_fn_with_state(app.clone(), guard::guard))
        .with_state(app.clone())
}
