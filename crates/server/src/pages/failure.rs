//! Refusals as pages, and the extractors that refuse in that way.

use axum::extract::{Form, FromRequest, FromRequestParts, Path, Query, Request};
use axum::http::{StatusCode, header, request::Parts};
use axum::response::{IntoResponse, Response};
use axum::{Extension, RequestPartsExt};
use noughts_api::{ErrorCode, GameId, Refusal};
use serde::de::DeserializeOwned;

use super::frame::{Frame, Message, respond};
use super::preferences::Preferences;
use super::wording::sentence;

/// A refusal on its way to [`render`], which knows the person's theme.
#[derive(Clone, Debug)]
pub(super) struct Failure(pub(super) Refusal);

impl Failure {
    pub(super) fn invalid(message: impl std::fmt::Display) -> Failure {
        Failure(Refusal::new(ErrorCode::Invalid, message))
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Failure(refusal)
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        Extension(self).into_response()
    }
}

pub(super) async fn render(preferences: Preferences, mut response: Response) -> Response {
    let Some(Failure(refusal)) = response.extensions_mut().remove() else { return response };
    refused(&refusal, explain(&refusal, preferences))
}

/// What a browser is shown when a request is refused before it reaches the pages.
pub(crate) fn refusal_page(refusal: &Refusal) -> Response {
    explain(refusal, Preferences::default())
}

fn explain(refusal: &Refusal, preferences: Preferences) -> Response {
    let title = match refusal.code {
        ErrorCode::NotFound => "Nothing here",
        ErrorCode::TooFast | ErrorCode::Busy => "One moment",
        ErrorCode::Unavailable | ErrorCode::Other => "The server is in trouble",
        _ => "That did not work",
    };
    let page = Message {
        frame: Frame::new(title, "/".to_owned(), preferences),
        paragraphs: vec![sentence(&refusal.message)],
        way_on: "Back to the games",
    };
    respond(&page)
}

/// Gives a page the status and the headers of a refusal.
pub(super) fn refused(refusal: &Refusal, mut page: Response) -> Response {
    let status = StatusCode::from_u16(refusal.code.status());
    *page.status_mut() = status.unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
    if let Some(seconds) = refusal.retry_after {
        page.headers_mut().insert(header::RETRY_AFTER, seconds.into());
    }
    page
}

pub(super) async fn no_such_page() -> Failure {
    Refusal::new(ErrorCode::NotFound, "there is no page at this address").into()
}

pub(super) async fn wrong_method() -> Failure {
    Refusal::new(ErrorCode::WrongMethod, "this address cannot be opened in that way").into()
}

/// The game that a path names.
pub(super) struct Id(pub(super) GameId);

impl<S: Send + Sync> FromRequestParts<S> for Id {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Failure> {
        let text = parts.extract::<Path<String>>().await.map(|Path(text)| text);
        let id = text.unwrap_or_default().parse();
        id.map(Id).map_err(|error| Refusal::new(ErrorCode::NotFound, error).into())
    }
}

/// The query of an address.
pub(super) struct Asked<T>(pub(super) T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequestParts<S> for Asked<T> {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Failure> {
        let Query(query) = Query::try_from_uri(&parts.uri).map_err(|_| {
            Failure::invalid("this address is garbled; check that the whole link was copied")
        })?;
        Ok(Asked(query))
    }
}

/// The fields of a posted form.
pub(super) struct Fields<T>(pub(super) T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for Fields<T> {
    type Rejection = Failure;

    async fn from_request(request: Request, state: &S) -> Result<Self, Failure> {
        match Form::from_request(request, state).await {
            Ok(Form(fields)) => Ok(Fields(fields)),
            Err(rejection) if rejection.status() == StatusCode::PAYLOAD_TOO_LARGE => {
                let message = "the form is over 16 kB; go back and shorten what you typed";
                Err(Refusal::new(ErrorCode::TooLarge, message).into())
            }
            Err(_) => {
                Err(Failure::invalid("the form is incomplete; reload its page and try again"))
            }
        }
    }
}
