//! A study as a file, a diagram or a game.

use askama::Template;
use noughts_api::GameId;
use noughts_rules::record::Format;
use serde::Deserialize;

use super::opened::{Opened, work};
use super::store::size;
use crate::address::with_query;
use crate::frame::{Frame, Link};
use crate::response::{Reply, attachment, file, html, invalid};
use crate::visit::Visit;
use crate::{Host, records};

/// The formats that hold less than SGF: each with its file's ending, its name and its type.
const FORMATS: [(Format, &str, &str, &str); 3] = [
    (Format::RenLib, "lib", "RenLib", "application/octet-stream"),
    (Format::Psq, "psq", "psq", "text/plain; charset=utf-8"),
    (Format::Moves, "txt", "List of moves", "text/plain; charset=utf-8"),
];

#[derive(Deserialize)]
struct Download {
    /// A file's ending; without it, SGF.
    format: Option<String>,
    /// Set once the person has been told what the format drops.
    anyway: Option<bool>,
}

#[derive(Template)]
#[template(path = "study_download.html")]
struct Warning {
    frame: Frame,
    dropped: String,
    anyway: String,
    whole: String,
    back: String,
}

impl Opened {
    pub(super) fn downloads(&self) -> impl Iterator<Item = Link> {
        let link = |label: &str, address| Link { label: label.to_owned(), address, current: false };
        let others = FORMATS.map(|(_, ending, name, _)| link(name, self.download(ending)));
        [link("SGF", self.route("download"))].into_iter().chain(others)
    }

    fn download(&self, ending: &str) -> String {
        with_query(&self.route("download"), [("format", ending)])
    }

    /// Whether moves alone lead to the cursor, as a game needs.
    pub(super) fn is_a_game(&self) -> bool {
        let game = self.study.tree().record(self.study.cursor()).game;
        game.ply() > 0 && *game.start() == game.variant().into()
    }
}

pub(super) async fn download(visit: &Visit<'_, impl Host>, id: GameId) -> Reply {
    let Download { format, anyway } = visit.query()?;
    let Some(ending) = format.filter(|ending| ending != "sgf") else {
        let sgf = visit.host.study(id).await?.saved.games().concat();
        return Ok(records::sgf_file(&format!("study-{id}"), sgf));
    };
    let known = FORMATS.into_iter().find(|format| format.1 == ending);
    let (format, _, name, kind) = known.ok_or_else(|| invalid("there is no such format"))?;
    let opened = Opened::load(visit.host, id, visit.query()?).await?;
    let (address, whole) = (opened.download(&ending), opened.route("download"));
    let (back, has_others) = (opened.view.address(id), opened.games() > 1);
    let export = work(visit.host, size(&opened.held.saved), move || {
        opened.study.tree().export(format, opened.study.cursor()).map_err(invalid)
    });
    let export = export.await?;
    let others = has_others.then(|| "the study's other games".to_owned());
    let dropped: Vec<String> = export.dropped_in_words().into_iter().chain(others).collect();
    if dropped.is_empty() || anyway.is_some() {
        return Ok(attachment(&format!("noughts-study-{id}.{ending}"), file(kind, export.bytes)));
    }
    let anyway = with_query(&address, [("anyway", true)]);
    let frame = Frame::new(format!("Download as {name}"), address, visit.preferences.clone());
    Ok(html(&Warning { frame, dropped: dropped.join(", and also "), anyway, whole, back }))
}

pub(super) async fn diagram(visit: &Visit<'_, impl Host>, id: GameId) -> Reply {
    let opened = Opened::load(visit.host, id, visit.query()?).await?;
    Ok(file("image/svg+xml", opened.study.diagram(visit.preferences.looks())))
}

/// Makes a game of the line up to the cursor, to be reviewed or played on.
pub(super) async fn game(visit: &Visit<'_, impl Host>, id: GameId) -> Reply {
    let opened = Opened::load(visit.host, id, visit.query()?).await?;
    if !opened.is_a_game() {
        return Err(invalid("a game starts from an empty board, and this line does not"));
    }
    records::start_game(visit, &opened.study.tree().record(opened.study.cursor()), &[]).await
}
