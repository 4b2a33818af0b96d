//! What a browser remembers of its person's choices, in one cookie.

use cookie::Cookie;
use cookie::time::Duration;
use http::HeaderMap;
use noughts_play::Looks;
use noughts_rules::PlayerName;
use serde::{Deserialize, Serialize};

use crate::Host;
use crate::address::with_query;
use crate::cookies::{cookie_named, with_cookie};
use crate::response::{Reply, Response, redirect};
use crate::visit::Visit;

const COOKIE: &str = "noughts_preferences";

/// A cookie that cannot be read counts as none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    pub(crate) theme: Theme,
    pub(crate) confirm: Confirm,
    pub(crate) sound: bool,
    stones: bool,
    numbers: bool,
    upward: bool,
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

/// Whether a move waits for "End turn". On a touch screen with small cells, it always does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Confirm {
    /// Also where two people share the page.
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

    pub(crate) fn looks(&self) -> Looks {
        Looks { stones: self.stones, numbers: self.numbers, upward: self.upward }
    }

    /// The field, the label and the state of each switch for the looks.
    pub(crate) fn switches(&self) -> [(&'static str, &'static str, bool); 3] {
        let [stones, numbers, upward] = Looks::LABELS;
        [
            ("stones", stones, self.stones),
            ("numbers", numbers, self.numbers),
            ("upward", upward, self.upward),
        ]
    }

    pub(crate) fn read(headers: &HeaderMap) -> Preferences {
        let value = cookie_named(COOKIE, headers).next();
        value.and_then(|value| serde_urlencoded::from_str(&value).ok()).unwrap_or_default()
    }

    /// Makes `response` store these preferences.
    pub(crate) fn store(&self, response: Response) -> Response {
        let value = serde_urlencoded::to_string(self).unwrap_or_default();
        with_cookie(response, Cookie::build((COOKIE, value)).path("/").max_age(Duration::days(365)))
    }

    /// The same, with `name` as the one last played under.
    pub(crate) fn named(&self, name: &str) -> Preferences {
        Preferences { name: name.trim().to_owned(), ..*self }
    }
}

#[derive(Deserialize)]
struct Change {
    theme: Option<Theme>,
    confirm: Option<Confirm>,
    sound: Option<String>,
    stones: Option<String>,
    numbers: Option<String>,
    upward: Option<String>,
    /// The page to return to.
    #[serde(default)]
    back: String,
}

/// With `back` in the address, the fields are a half-filled form of that page, and go back with it.
pub(crate) fn change(visit: &Visit<'_, impl Host>) -> Reply {
    let (old, change) = (&visit.preferences, visit.form::<Change>()?);
    let switch = |word: Option<String>, old| word.map_or(old, |word| word == "on");
    let new = Preferences {
        theme: change.theme.unwrap_or(old.theme),
        confirm: change.confirm.unwrap_or(old.confirm),
        sound: switch(change.sound, old.sound),
        stones: switch(change.stones, old.stones),
        numbers: switch(change.numbers, old.numbers),
        upward: switch(change.upward, old.upward),
        name: old.name.clone(),
    };
    let mut draft: Vec<(String, String)> = visit.form()?;
    draft.retain(|(name, _)| !["theme", "key"].contains(&name.as_str()));
    let back = match visit.query::<Change>()?.back.as_str() {
        "" => change.back,
        page => with_query(page, draft),
    };
    Ok(new.store(redirect(if is_ours(&back) { &back } else { "/" })))
}

/// Whether an address leads to this site. Browsers read `//host` and `/\host` as other sites.
fn is_ours(address: &str) -> bool {
    let plain = address.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    plain && address.starts_with('/') && !address.starts_with("//")
}
