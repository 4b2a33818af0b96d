//! What every page has round its content.

use askama::Template;

use crate::assets;
use crate::preferences::Preferences;

pub(crate) struct Frame {
    pub(crate) title: String,
    /// Where this very view is found again.
    pub(crate) address: String,
    pub(crate) preferences: Preferences,
    /// Why the last action was refused, or nothing.
    pub(crate) notice: String,
    pub(crate) reload: Option<Reload>,
}

/// How a browser with no script keeps up.
pub(crate) struct Reload {
    pub(crate) seconds: u32,
    pub(crate) address: String,
}

impl Frame {
    pub(crate) fn new(
        title: impl Into<String>,
        address: String,
        preferences: Preferences,
    ) -> Frame {
        Frame { title: title.into(), address, preferences, notice: String::new(), reload: None }
    }

    pub(crate) fn assets(&self) -> String {
        assets::folder()
    }

    pub(crate) fn scripts(&self) -> impl Iterator<Item = &'static str> {
        assets::scripts()
    }
}

/// One of several links, of which one may lead to what is shown.
pub(crate) struct Link {
    pub(crate) label: &'static str,
    pub(crate) address: String,
    pub(crate) current: bool,
}

/// A page that only has something to say. Its button leads to the frame's address.
#[derive(Template)]
#[template(path = "message.html")]
pub(crate) struct Message {
    pub(crate) frame: Frame,
    pub(crate) paragraphs: Vec<String>,
    pub(crate) way_on: &'static str,
}
