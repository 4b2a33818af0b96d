//! Reading the parts of a request, with refusals in the API's own form.

use std::fmt::Display;

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Path, Request};
use axum::http::StatusCode;
use axum::http::request::Parts;
use noughts_api::{ErrorCode, GameId, Refusal};
use noughts_rules::printable;
use serde::de::DeserializeOwned;

use super::refused::Refused;
use crate::storage::no_such_game;

pub(super) const BODY_BYTES: usize = 16 * 1024;

/// The `{id}` of a route. What cannot be an id names no game.
pub(crate) struct GamePath(pub(crate) GameId);

impl<S: Send + Sync> FromRequestParts<S> for GamePath {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Refused> {
        let path = Path::from_request_parts(parts, state).await;
        path.map(|Path(id)| GamePath(id)).map_err(|_| no_such_game().into())
    }
}

/// A JSON body, whatever its `Content-Type`, so that a bare `curl -d` works. Requests from other
/// sites are refused by their origin, and not by this header.
pub(super) struct Body<T>(pub(super) T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for Body<T> {
    type Rejection = Refused;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refused> {
        let bytes = Bytes::from_request(request, state).await.map_err(|rejection| {
            if rejection.status() != StatusCode::PAYLOAD_TOO_LARGE {
                return invalid("the body was cut short; send it again");
            }
            let message = format!("a body can have at most {} kB", BODY_BYTES / 1024);
            Refusal::new(ErrorCode::TooLarge, message).into()
        })?;
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        serde_json::from_slice(json).map(Body).map_err(|cause| {
            let message = cause.to_string();
            let place = format!(" at line {} column {}", cause.line(), cause.column());
            match message.strip_suffix(&place) {
                Some(message) if cause.is_data() => invalid(message),
                _ => invalid(format!("the body is not the JSON that this route takes: {message}")),
            }
        })
    }
}

/// `cause` may quote the request, so it is cut short and made safe to print.
pub(super) fn invalid(cause: impl Display) -> Refused {
    let message: String = cause.to_string().chars().take(200).collect();
    Refusal::new(ErrorCode::Invalid, printable(&message)).into()
}
