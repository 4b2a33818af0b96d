//! What every page has round its content, and who it is for.

use std::convert::Infallible;

use askama::Template;
use axum::extract::FromRequestParts;
use axum::http::{StatusCode, request::Parts};
use axum::response::{Html, IntoResponse, Response};
use axum::{Extension, RequestPartsExt};

use super::assets;
use super::preferences::Preferences;
use super::studies::Studies;
use crate::{App, Caller};

/// One request for a page, with all that it takes to answer it.
#[derive(Clone)]
pub(super) struct Visit {
    pub(super) app: App,
    pub(super) caller: Caller,
    pub(super) studies: Studies,
    pub(super) preferences: Preferences,
    /// The number that the script gave its browser tab, if it is the script that asks.
    pub(super) tab: Option<u64>,
}

impl FromRequestParts<App> for Visit {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Infallible> {
        let studies = parts.extract::<Option<Extension<Studies>>>().await?;
        Ok(Visit {
            app: app.clone(),
            caller: parts.extract_with_state(app).await?,
            studies: studies.map(|Extension(studies)| studies).unwrap_or_default(),
            preferences: parts.extract().await?,
            tab: parts.headers.get("noughts-tab").and_then(|tab| tab.to_str().ok()?.parse().ok()),
        })
    }
}

pub(super) struct Frame {
    pub(super) title: String,
    /// Where this very view is found again.
    pub(super) address: String,
    pub(super) preferences: Preferences,
    /// Why the last action was refused, or nothing.
    pub(super) notice: String,
    pub(super) reload: Option<Reload>,
}

/// How a browser with no script keeps up.
pub(super) struct Reload {
    pub(super) seconds: u32,
    pub(super) address: String,
}

impl Frame {
    pub(super) fn new(
        title: impl Into<String>,
        address: String,
        preferences: Preferences,
    ) -> Frame {
        Frame { title: title.into(), address, preferences, notice: String::new(), reload: None }
    }

    pub(super) fn assets(&self) -> String {
        assets::folder()
    }

    pub(super) fn scripts(&self) -> impl Iterator<Item = &'static str> {
        assets::scripts()
    }
}

/// One of several links, of which one may lead to what is shown.
pub(super) struct Link {
    pub(super) label: &'static str,
    pub(super) address: String,
    pub(super) current: bool,
}

/// A page that only has something to say. Its button leads to the frame's address.
#[derive(Template)]
#[template(path = "message.html")]
pub(super) struct Message {
    pub(super) frame: Frame,
    pub(super) paragraphs: Vec<String>,
    pub(super) way_on: &'static str,
}

pub(super) fn respond(page: &impl Template) -> Response {
    match page.render() {
        Ok(html) => Html(html).into_response(),
        Err(error) => {
            tracing::error!(%error, "a page could not be rendered");
            StatusCode::INTERNAL_SERVER_ERROR.into_response()
        }
    }
}
