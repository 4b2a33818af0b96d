//! What every page has round its content.

use std::ops::RangeInclusive;

use askama::Template;

use crate::address::with_query;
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
    /// The id of a form that people type in, which a change of theme must not empty.
    pub(crate) draft: Option<&'static str>,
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
        let (title, notice) = (title.into(), String::new());
        Frame { title, address, preferences, notice, reload: None, draft: None }
    }

    /// Where to post the draft with a preference, to come back here with it.
    pub(crate) fn keeping_draft(&self) -> String {
        with_query("/preferences", [("back", &self.address)])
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
    pub(crate) label: String,
    pub(crate) address: String,
    pub(crate) current: bool,
}

/// One of the four buttons that rewind and fast-forward.
pub(crate) struct Step {
    pub(crate) name: &'static str,
    pub(crate) label: &'static str,
    pub(crate) icon: &'static str,
    pub(crate) address: String,
    pub(crate) leads_on: bool,
}

impl Step {
    /// To the start, back, forward and to the end.
    pub(crate) const ICONS: [&str; 4] =
        ["M6 5v14M18 5l-7 7 7 7", "M15 5l-7 7 7 7", "M9 5l7 7-7 7", "M18 5v14M6 5l7 7-7 7"];

    /// The steps from `ply` within `plies`.
    pub(crate) fn all(
        plies: RangeInclusive<usize>,
        ply: usize,
        address: impl Fn(usize) -> String,
    ) -> [Step; 4] {
        let (first, last) = plies.into_inner();
        [
            ("first", "First position", Step::ICONS[0], first),
            ("back", "Rewind one move", Step::ICONS[1], first.max(ply.saturating_sub(1))),
            ("forward", "Forward one move", Step::ICONS[2], last.min(ply + 1)),
            ("last", "Latest position", Step::ICONS[3], last),
        ]
        .map(|(name, label, icon, to)| Step {
            name,
            label,
            icon,
            address: address(to),
            leads_on: to != ply,
        })
    }
}

/// A page that only has something to say. Its button leads to the frame's address.
#[derive(Template)]
#[template(path = "message.html")]
pub(crate) struct Message {
    pub(crate) frame: Frame,
    pub(crate) paragraphs: Vec<String>,
    pub(crate) way_on: &'static str,
}
