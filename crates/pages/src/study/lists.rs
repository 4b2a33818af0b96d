//! The visitor's studies, and the games of a study that holds several.

use askama::Template;
use noughts_api::{GameId, Refusal};
use noughts_play::study::{LONGEST_TITLE, SavedStudy};
use noughts_play::{presets, wording};
use noughts_rules::Rule;
use noughts_rules::record::{Summary, Tree};
use serde::Deserialize;

use super::create::NewStudy;
use super::opened::work;
use super::store::{HeldStudy, size};
use super::view::{View, address};
use crate::address::with_query;
use crate::frame::{Frame, Link};
use crate::response::{Reply, html, refused};
use crate::visit::Visit;
use crate::{Host, dates, records};

const GAMES_PER_PAGE: usize = 50;

#[derive(Template)]
#[template(path = "studies.html")]
struct StudiesPage {
    frame: Frame,
    /// Each with its game and its age.
    studies: Vec<(Link, String)>,
    form: NewStudy,
    problem: Option<String>,
    /// Makes a form start only one study, however often it is sent.
    key: u64,
}

#[derive(Template)]
#[template(path = "collection.html")]
struct CollectionPage {
    frame: Frame,
    address: String,
    remarks: Option<String>,
    find: String,
    /// Each with its number.
    games: Vec<(usize, Link)>,
    found: usize,
    earlier: Option<String>,
    later: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Filter {
    find: String,
    skip: usize,
}

/// The list, and `form` with the reason why it was just refused, if it was.
pub(super) async fn studies(
    visit: &Visit<'_, impl Host>,
    form: NewStudy,
    refusal: Option<Refusal>,
) -> Reply {
    let studies = visit.host.studies().await?.into_iter().map(|study| {
        let link = Link { label: study.title, address: address(study.id), current: false };
        (link, format!("{} · {}", study.game, dates::age(study.changed_at, visit.host.now())))
    });
    let page = html(&StudiesPage {
        frame: Frame::new("Studies", "/studies".to_owned(), visit.preferences.clone()),
        studies: studies.collect(),
        form,
        problem: refusal.as_ref().map(wording::sentence),
        key: visit.host.random(),
    });
    Ok(match refusal {
        Some(refusal) => refused(&refusal, page),
        None => page,
    })
}

pub(super) async fn games(visit: &Visit<'_, impl Host>, id: GameId, held: HeldStudy) -> Reply {
    let Filter { find, skip } = visit.query()?;
    let (title, wanted) = (wording::count(held.saved.games().len(), "game"), find.to_lowercase());
    let list = work(visit.host, size(&held.saved), move || Ok(find_games(&held.saved, &wanted)));
    let found = list.await?;
    let page =
        |skip: usize| with_query(&address(id), [("find", &find), ("skip", &skip.to_string())]);
    let link = |(number, label): &(usize, String)| {
        let address = View { game: Some(*number), ..View::default() }.address(id);
        (*number, Link { label: label.clone(), address, current: false })
    };
    let next = skip.saturating_add(GAMES_PER_PAGE);
    Ok(html(&CollectionPage {
        frame: Frame::new(title, page(skip), visit.preferences.clone()),
        address: address(id),
        remarks: records::remarks(visit.request.headers(), id),
        games: found.iter().skip(skip).take(GAMES_PER_PAGE).map(link).collect(),
        found: found.len(),
        earlier: (skip > 0).then(|| page(skip.saturating_sub(GAMES_PER_PAGE))),
        later: (next < found.len()).then(|| page(next)),
        find,
    }))
}

/// The number and the summary of each game whose summary holds `wanted`, which is in lower case.
fn find_games(saved: &SavedStudy, wanted: &str) -> Vec<(usize, String)> {
    let summary = |sgf: &String| {
        let summary = Tree::from_sgf(sgf).map(|tree| Summary::of(&tree));
        summary.map_or_else(|error| error.to_string(), |summary| summary.to_string())
    };
    let games = (1..).zip(saved.games().iter().map(summary));
    games.filter(|(_, summary)| summary.to_lowercase().contains(wanted.trim())).collect()
}
