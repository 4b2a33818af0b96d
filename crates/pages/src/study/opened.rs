//! A stored study, opened at the node that an address names.

use std::hash::{DefaultHasher, Hash, Hasher};

use noughts_api::{ErrorCode, GameId, Refusal};
use noughts_play::study::{Anchors, Place, SavedStudy, Study, Walk};
use noughts_play::wording::game_name;
use noughts_rules::record::{NodeId, Tree};

use super::store::{HeldStudy, StudyDraft, size};
use super::view::View;
use crate::Host;

/// So much SGF is read and written in about a millisecond.
const QUICK_BYTES: usize = 16 << 10;

pub(super) struct Opened {
    pub(super) id: GameId,
    pub(super) held: HeldStudy,
    pub(super) study: Study,
    anchors: Anchors,
    /// It names the node at the cursor.
    pub(super) view: View,
    /// Whether the address named a node that is gone, so that the cursor is at the root.
    pub(super) is_lost: bool,
}

/// Runs a job on so many `bytes` of SGF where it holds up nobody.
pub(super) async fn work<T: Send + 'static>(
    host: &impl Host,
    bytes: usize,
    job: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    if bytes <= QUICK_BYTES { job() } else { host.offload(job).await? }
}

pub(super) fn draft(study: &Study, saved: SavedStudy) -> Result<StudyDraft, Refusal> {
    StudyDraft::new(study.title(), game_name(study.tree().variant()), saved)
}

pub(super) fn lost() -> Refusal {
    Refusal::new(ErrorCode::StalePly, "that move is no longer in the study")
}

/// One game of `saved`, from 0, at its root.
pub(super) fn game_of(saved: &SavedStudy, game: usize) -> Result<Study, Refusal> {
    let missing = || Refusal::new(ErrorCode::NotFound, "this study has no such game");
    let tree = Tree::from_sgf(saved.games().get(game).ok_or_else(missing)?);
    let damaged = |error| Refusal::new(ErrorCode::Other, format!("this study is damaged: {error}"));
    tree.map(Study::new).map_err(damaged)
}

impl Opened {
    pub(super) async fn load(host: &impl Host, id: GameId, view: View) -> Result<Opened, Refusal> {
        Opened::of(host, id, host.study(id).await?, view, Vec::new()).await
    }

    /// Opens `held`, and takes the steps in `walks`.
    pub(super) async fn of(
        host: &impl Host,
        id: GameId,
        held: HeldStudy,
        view: View,
        walks: Vec<Walk>,
    ) -> Result<Opened, Refusal> {
        work(host, size(&held.saved), move || {
            let Place { game, anchor } = view.place();
            let mut study = game_of(&held.saved, game)?;
            let anchors = Anchors::of(study.tree());
            let is_lost = anchors.find(anchor).map(|node| study.go_to(node)).is_none();
            for walk in walks {
                study.walk(walk);
            }
            let (ask, tool) = (view.ask.filter(|_| held.is_own), view.tool.filter(|_| held.is_own));
            let view = View { ask, tool, ..view.at(anchors.get(study.cursor())) };
            Ok(Opened { id, held, study, anchors, view, is_lost })
        })
        .await
    }

    pub(super) fn address_of(&self, node: NodeId) -> String {
        self.view.at(self.anchors.get(node)).address(self.id)
    }

    pub(super) fn route(&self, route: &str) -> String {
        self.view.route(self.id, route)
    }

    pub(super) fn games(&self) -> usize {
        self.held.saved.games().len()
    }

    /// Stands for the marks and labels at the cursor. A press that adds or removes one names what
    /// it saw, so that it does not undo itself if it arrives twice.
    pub(super) fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.study.position(), self.study.labels()).hash(&mut hasher);
        hasher.finish()
    }
}
