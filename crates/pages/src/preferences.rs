//! What a browser remembers of its person's choices, in one cookie.

use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use http::{HeaderMap, header};
use noughts_rules::PlayerName;
use serde::{Deserialize, Serialize};

use crate::response::{Response, redirect, with_header};

const COOKIE: &str = "noughts_preferences";

/// The values of a request's cookies of this name. Other programs on the same host set cookies
/// too, and theirs may hold any bytes.
pub fn cookie_named(name: &str, headers: &HeaderMap) -> impl Iterator<Item = String> {
    let lines = headers.get_all(header::COOKIE).iter();
    lines
        .flat_map(|line| Cookie::split_parse(String::from_utf8_lossy(line.as_bytes())).flatten())
        .filter(move |cookie| cookie.name() == name)
        .map(|cookie| cookie.value().to_owned())
}

/// A cookie that cannot be read counts as none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    pub(crate) theme: Theme,
    pub(crate) confirm: Confirm,
    pub(crate) sound: bool,
    /// The name last played under, or nothing.
    pub(crate) name: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Theme {
    /// As the system has it.
    #[default]
    Auto,
    Light,
    Dark,
}

/// Whether a move waits for "End turn".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Confirm {
    /// Only on a touch screen with small cells, which the script finds out.
    #[default]
    Touch,
    On,
    Off,
}

impl Theme {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Theme::Auto => "auto",
            Theme::Light => "light",
            Theme::Dark => "dark",
        }
    }
}

impl Confirm {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Confirm::Touch => "touch",
            Confirm::On => "on",
            Confirm::Off => "off",
        }
    }
}

impl Preferences {
    /// The remembered name, or one for a person who has given none.
    pub(crate) fn player(&self) -> PlayerName {
        self.name.parse().or_else(|_| "Guest".parse()).expect("'Guest' is a name")
    }

    pub(crate) fn read(headers: &HeaderMap) -> Preferences {
        let value = cookie_named(COOKIE, headers).next();
        value.and_then(|value| serde_urlencoded::from_str(&value).ok()).unwrap_or_default()
    }

    /// Makes `response` store these preferences.
    pub(crate) fn store(&self, response: Response) -> Response {
        let cookie = Cookie::build((COOKIE, serde_urlencoded::to_string(self).unwrap_or_default()))
            .path("/")
            .max_age(Duration::days(365))
            .same_site(SameSite::Lax)
            .http_only(true);
        with_header(response, header::SET_COOKIE, &cookie.to_string())
    }

    pub(crate) fn change(&self, change: Change) -> Response {
        let new = Preferences {
            theme: change.theme.unwrap_or(self.theme),
            confirm: change.confirm.unwrap_or(self.confirm),
            sound: change.sound.map_or(self.sound, |word| word == "on"),
            name: self.name.clone(),
        };
        new.store(redirect(if is_ours(&change.back) { &change.back } else { "/" }))
    }
}

#[derive(Deserialize)]
pub(crate) struct Change {
    theme: Option<Theme>,
    confirm: Option<Confirm>,
    sound: Option<String>,
    /// The page to return to.
    #[serde(default)]
    back: String,
}

/// Whether an address leads to this site. Browsers read `//host` and `/\host` as other sites.
fn is_ours(address: &str) -> bool {
    let plain = address.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    plain && address.starts_with('/') && !address.starts_with("//")
}
