//! The ways to a new study: an empty board, pasted text, a file, a game, and another study.

use noughts_api::{GameId, Refusal};
use noughts_play::study::{Anchors, Edit, SavedStudy, Study, Walk};
use noughts_rules::record::{Collection, Note, ReadOptions, Tree};
use noughts_rules::{Rule, Shape, Variant};
use serde::Deserialize;

use super::opened::{Opened, draft, game_of, work};
use super::store::StudyDraft;
use super::view::{View, address};
use crate::Host;
use crate::records::{self, Upload};
use crate::response::{Reply, invalid, redirect};
use crate::visit::Visit;

/// The form for a new study, as it was filled in.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct NewStudy {
    pub(super) title: String,
    /// A preset, which `size` overrides.
    pub(super) game: Option<Shape>,
    pub(super) size: String,
    pub(super) rule: Rule,
    /// Moves, a board or a whole record.
    pub(super) text: String,
}

/// A new study, where to open it, and what there is to say of the record that it came from.
struct Start(StudyDraft, View, Vec<Note>);

pub(super) async fn from_form(visit: &Visit<'_, impl Host>) -> Reply {
    let form = visit.form::<NewStudy>()?;
    let (bytes, fields) = (form.text.len(), form.clone());
    let started = async { add(visit, work(visit.host, bytes, || fields.start()).await?).await };
    match started.await {
        Err(refusal) => super::lists::studies(visit, form, Some(refusal)).await,
        way_on => way_on,
    }
}

/// Opens every game of an uploaded file.
pub(crate) async fn from_file(visit: &Visit<'_, impl Host>) -> Reply {
    let bytes = visit.request.body().clone();
    let read = visit.host.offload(move || read(&bytes, ReadOptions::default(), ""));
    add(visit, read.await??).await
}

/// Stores `study`, and opens it at its cursor.
pub(crate) async fn from_study(visit: &Visit<'_, impl Host>, study: &Study) -> Reply {
    add(visit, start(study, Vec::new())?).await
}

/// Gives the visitor a study of their own: every game of this one, and none of its past.
pub(super) async fn copy(visit: &Visit<'_, impl Host>, id: GameId) -> Reply {
    let Opened { held, study, view, .. } = Opened::load(visit.host, id, visit.query()?).await?;
    let saved = SavedStudy::new(held.saved.games().to_vec());
    add(visit, Start(draft(&study, saved)?, view, Vec::new())).await
}

async fn add(visit: &Visit<'_, impl Host>, Start(draft, view, notes): Start) -> Reply {
    let id = visit.host.add_study(visit.query::<Upload>()?.key.as_deref(), draft).await?;
    Ok(records::with_remarks(redirect(&view.address(id)), id, address(id), &notes))
}

fn start(study: &Study, notes: Vec<Note>) -> Result<Start, Refusal> {
    let view = View::default().at(Anchors::of(study.tree()).get(study.cursor()));
    Ok(Start(draft(study, SavedStudy::new(vec![study.tree().to_sgf()]))?, view, notes))
}

/// A game that cannot be read stops the whole file, so that none is lost unnoticed.
fn read(bytes: &[u8], options: ReadOptions, title: &str) -> Result<Start, Refusal> {
    let collection = Collection::read(bytes, options).map_err(records::unreadable)?;
    let mut notes = collection.notes().to_vec();
    if collection.len() == 1 {
        notes.extend(collection.assumptions(0));
        let mut study = Study::new(collection.into_tree(0).map_err(records::unreadable)?);
        if !title.trim().is_empty() {
            study.edit(Edit::Title(title.to_owned())).map_err(invalid)?;
        }
        // A bare game is opened at its end, and a book at its beginning.
        let tree = study.tree();
        if tree
            .preorder()
            .all(|node| tree.children(node).nth(1).is_none() && tree.comment(node).is_none())
        {
            study.walk(Walk::Last);
        }
        return start(&study, notes);
    }
    let sgf = |game: usize| {
        let refuse =
            |error| invalid(format!("game {} of that file cannot be opened: {error}", game + 1));
        collection.tree(game).map(|tree| tree.to_sgf()).map_err(refuse)
    };
    let saved = SavedStudy::new((0..collection.len()).map(sgf).collect::<Result<_, _>>()?);
    Ok(Start(draft(&game_of(&saved, 0)?, saved)?, View::default(), notes))
}

impl NewStudy {
    fn start(self) -> Result<Start, Refusal> {
        let size = Some(self.size.trim()).filter(|size| !size.is_empty());
        let shape = size.map(str::parse).transpose().map_err(invalid)?.or(self.game);
        if !self.text.trim().is_empty() {
            let mut options = ReadOptions::default();
            options.rule = Some(self.rule).filter(|&rule| rule != Rule::default());
            // The board that is chosen is for text that gives none of its own.
            let mut sized = options;
            sized.shape = shape;
            let text = self.text.as_bytes();
            return read(text, sized, &self.title).or_else(|_| read(text, options, &self.title));
        }
        let variant = Variant::new(shape.unwrap_or_default(), self.rule).checked();
        let mut study = Study::new(Tree::new(variant.map_err(invalid)?));
        study.edit(Edit::Title(self.title)).map_err(invalid)?;
        start(&study, Vec::new())
    }
}
