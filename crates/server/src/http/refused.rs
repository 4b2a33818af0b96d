use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use noughts_api::{ErrorBody, ErrorCode, Refusal};

/// A [`Refusal`] as a JSON answer. The refusal rides along in the answer's extensions, so that a
/// browser can be shown a page in its place.
#[derive(Debug)]
pub(crate) struct Refused(pub(crate) Refusal);

impl From<Refusal> for Refused {
    fn from(refusal: Refusal) -> Self {
        Refused(refusal)
    }
}

impl Refused {
    /// Gives `body` the status and headers that the refusal calls for.
    pub(super) fn with_body(self, body: impl IntoResponse) -> Response {
        let mut response = body.into_response();
        let status = StatusCode::from_u16(self.0.code.status());
        *response.status_mut() = status.unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let headers = response.headers_mut();
        if let Some(seconds) = self.0.retry_after {
            headers.insert(header::RETRY_AFTER, seconds.into());
        }
        if self.0.code == ErrorCode::NoToken {
            headers.insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response.extensions_mut().insert(self.0);
        response
    }
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        let body = Json(ErrorBody { error: self.0.clone() });
        self.with_body(body)
    }
}
