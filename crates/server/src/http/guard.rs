//! What stands round every request: the check of its origin, its deadline, the headers that
//! protect a browser, and its line in the log and the metrics.

use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use noughts_api::{ErrorCode, Refusal};

use super::refused::Refused;
use crate::app::App;
use crate::caller::Caller;

const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data:; connect-src 'self'; manifest-src 'self'; form-action 'self'; \
    frame-src 'self'; base-uri 'none'; frame-ancestors 'none'";

/// Each is added to any answer that does not set it.
static PROTECTIONS: [(HeaderName, HeaderValue); 4] = [
    (header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(CONTENT_SECURITY_POLICY)),
    (header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff")),
    // The link to an unlisted game is a secret. `no-referrer` would also blank our own `Origin`.
    (header::REFERRER_POLICY, HeaderValue::from_static("same-origin")),
    (header::CACHE_CONTROL, HeaderValue::from_static("no-store")),
];

pub(super) async fn guard(
    State(app): State<App>,
    caller: Caller,
    request: Request,
    next: Next,
) -> Response {
    let started = Instant::now();
    let (method, route) = (request.method().clone(), request.extensions().get().cloned());
    let wants_page = !request.uri().path().starts_with("/api/") && accepts_html(request.headers());
    let can_act = !method.is_safe() || request.headers().contains_key(header::UPGRADE);

    let mut response = if can_act && app.site.is_cross_site(request.headers()) {
        refuse(ErrorCode::CrossSite, cross_site(request.headers()))
    } else {
        let answer = async {
            let answer = next.run(request);
            if method.is_safe() {
                app.games.rates().in_turn(caller.client, answer).await
            } else {
                answer.await
            }
        };
        let answer = tokio::time::timeout(3 * app.client_timeout, answer).await;
        answer
            .unwrap_or_else(|_| refuse(ErrorCode::TooSlow, "the request took too long; try again"))
    };
    if wants_page && let Some(refusal) = response.extensions_mut().remove::<Refusal>() {
        let page = noughts_pages::refusal_page(&refusal, &HeaderMap::new());
        response = Refused(refusal).with_body(page.map(axum::body::Body::from));
    }
    for (name, value) in &PROTECTIONS {
        response.headers_mut().entry(name).or_insert_with(|| value.clone());
    }

    // Only the route's pattern is recorded: a path can hold the id of an unlisted game.
    let route = route.as_ref().map_or("other", MatchedPath::as_str);
    let (status, took) = (response.status().as_u16(), started.elapsed());
    app.metrics.request(route, status, took);
    tracing::debug!(%method, route, status, seconds = took.as_secs_f64(), "request");
    response
}

/// Over plain HTTP a browser names only its page's origin, which a proxy can make look foreign.
fn cross_site(headers: &HeaderMap) -> &'static str {
    if headers.contains_key("sec-fetch-site") {
        return "another site sent this request; open the game here instead";
    }
    "another site sent this request, or a proxy changed its Host; open the game here instead, or \
     have the server started with --public-url"
}

fn refuse(code: ErrorCode, message: &str) -> Response {
    Refused(Refusal::new(code, message)).into_response()
}

fn accepts_html(headers: &HeaderMap) -> bool {
    let accepted = headers.get(header::ACCEPT).and_then(|accepted| accepted.to_str().ok());
    accepted.is_some_and(|accepted| accepted.contains("text/html"))
}
