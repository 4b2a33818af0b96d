//! What a browser remembers of its person's choices, in one cookie.

use std::convert::Infallible;

use axum::extract::FromRequestParts;
use axum::http::{HeaderName, header, request::Parts};
use axum::response::{IntoResponse, Redirect, Response};
use noughts_rules::PlayerName;
use serde::{Deserialize, Serialize};

use super::failure::Fields;

const COOKIE: &str = "noughts_preferences";
const YEAR_IN_SECONDS: u32 = 365 * 24 * 60 * 60;

/// A cookie that cannot be read counts as none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Preferences {
    pub(super) theme: Theme,
    pub(super) confirm: Confirm,
    pub(super) sound: bool,
    /// The name last played under, or nothing.
    pub(super) name: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Theme {
    /// As the system has it.
    #[default]
    Auto,
    Light,
    Dark,
}

/// Whether a move waits for "End turn".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Confirm {
    /// Only on a touch screen with small cells, which the script finds out.
    #[default]
    Touch,
    On,
    Off,
}

impl Theme {
    pub(super) fn word(self) -> &'static str {
        match self {
            Theme::Auto => "auto",
            Theme::Light => "light",
            Theme::Dark => "dark",
        }
    }
}

impl Confirm {
    pub(super) fn word(self) -> &'static str {
        match self {
            Confirm::Touch => "touch",
            Confirm::On => "on",
            Confirm::Off => "off",
        }
    }
}

impl Preferences {
    /// The remembered name, or one for a person who has given none.
    pub(super) fn player(&self) -> PlayerName {
        self.name.parse().or_else(|_| "Guest".parse()).expect("'Guest' is a name")
    }

    /// The header that stores these preferences.
    pub(super) fn cookie(&self) -> [(HeaderName, String); 1] {
        let value = serde_urlencoded::to_string(self).unwrap_or_default();
        let attributes = format!("Path=/; Max-Age={YEAR_IN_SECONDS}; SameSite=Lax; HttpOnly");
        [(header::SET_COOKIE, format!("{COOKIE}={value}; {attributes}"))]
    }
}

impl<S: Sync> FromRequestParts<S> for Preferences {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        let headers = parts.headers.get_all(header::COOKIE).iter();
        let mut cookies = headers.flat_map(|value| value.as_bytes().split(|&byte| byte == b';'));
        let value = cookies.find_map(|cookie| {
            cookie.trim_ascii().strip_prefix(COOKIE.as_bytes())?.strip_prefix(b"=")
        });
        Ok(value.and_then(|value| serde_urlencoded::from_bytes(value).ok()).unwrap_or_default())
    }
}

#[derive(Deserialize)]
pub(super) struct Change {
    theme: Option<Theme>,
    confirm: Option<Confirm>,
    sound: Option<String>,
    /// The page to return to.
    #[serde(default)]
    back: String,
}

pub(super) async fn change(old: Preferences, Fields(change): Fields<Change>) -> Response {
    let new = Preferences {
        theme: change.theme.unwrap_or(old.theme),
        confirm: change.confirm.unwrap_or(old.confirm),
        sound: change.sound.map_or(old.sound, |word| word == "on"),
        ..old
    };
    let back = if is_ours(&change.back) { &change.back } else { "/" };
    (new.cookie(), Redirect::to(back)).into_response()
}

/// Whether an address leads to this site. Browsers read `//host` and `/\host` as other sites.
fn is_ours(address: &str) -> bool {
    let plain = address.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    plain && address.starts_with('/') && !address.starts_with("//")
}
