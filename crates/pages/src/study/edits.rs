//! The forms that change a study. Each change is stored before it is answered.

use noughts_api::{ErrorCode, GameId, Refusal};
use noughts_play::study::{Anchors, Edit, Place};
use noughts_rules::record::Judgement;
use noughts_rules::{Cell, Mark, Rule};
use serde::Deserialize;

use super::opened::{Opened, draft, game_of, lost, work};
use super::store::{StudyDraft, size};
use super::view::{Tool, View};
use crate::Host;
use crate::address::read_cells;
use crate::response::{Reply, invalid, redirect};
use crate::visit::{Visit, incomplete};

/// How often an edit starts again because another was stored first.
const TRIES: usize = 4;

/// One of the first fields says what to do.
#[derive(Clone, Deserialize)]
struct Fields {
    cell: Option<Cell>,
    line: Option<String>,
    command: Option<Command>,
    /// A symbol such as `!?`, or anything else for none.
    judge: Option<String>,
    comment: Option<String>,
    title: Option<String>,
    rule: Option<Rule>,
    to_move: Option<Mark>,
    /// What to write on `cell`; by default the next letter.
    #[serde(default)]
    label: String,
    /// The [`Opened::fingerprint`] of the board that was pressed.
    seen: Option<u64>,
    /// The version that an undo or a redo was meant for.
    version: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Command {
    Undo,
    Redo,
    Promote,
    Delete,
    Clear,
}

pub(super) async fn perform(visit: &Visit<'_, impl Host>, id: GameId) -> Reply {
    let (host, view, fields) = (visit.host, visit.query::<View>()?, visit.form::<Fields>()?);
    let attempt = async {
        for _ in 0..TRIES {
            let (opened, fields) = (Opened::load(host, id, view).await?, fields.clone());
            let (version, bytes) = (opened.held.version, size(&opened.held.saved));
            let (view, draft) = work(host, bytes, move || fields.apply(opened)).await?;
            let Some(draft) = draft else { return Ok(view) };
            if host.save_study(id, version, draft).await? {
                return Ok(view);
            }
        }
        Err(changed_meanwhile())
    };
    match attempt.await {
        Ok(view) => Ok(redirect(&view.address(id))),
        Err(refusal) => super::render(visit, id, Some(refusal)).await,
    }
}

pub(super) async fn delete(host: &impl Host, id: GameId) -> Reply {
    host.delete_study(id).await.map(|()| redirect("/studies"))
}

fn changed_meanwhile() -> Refusal {
    Refusal::new(ErrorCode::StalePly, "the study has changed meanwhile; look again")
}

fn check_owner(opened: &Opened) -> Result<(), Refusal> {
    let message = "this study is someone else's; copy it to make changes";
    if opened.held.is_own { Ok(()) } else { Err(Refusal::new(ErrorCode::NotAPlayer, message)) }
}

impl Fields {
    /// The view to go on to, and what to store if anything has changed.
    fn apply(self, mut opened: Opened) -> Result<(View, Option<StudyDraft>), Refusal> {
        let (view, before) = (opened.view, opened.view.place());
        if let Some(command @ (Command::Undo | Command::Redo)) = self.command {
            check_owner(&opened)?;
            let is_current = self.version == Some(opened.held.version);
            let mut saved = opened.held.saved;
            let place = saved.retrace(command == Command::Undo).filter(|_| is_current);
            let place = place.ok_or_else(changed_meanwhile)?;
            let view = View { game: view.game.and(Some(place.game + 1)), ..view.at(place.anchor) };
            return Ok((view, Some(draft(&game_of(&saved, place.game)?, saved)?)));
        }
        if opened.is_lost {
            return Err(lost());
        }
        let edit = self.edit(&opened)?;
        let what = opened.study.edit(edit).map_err(invalid)?;
        let anchor = Anchors::of(opened.study.tree()).get(opened.study.cursor());
        // A reader, too, may play the moves that the study has.
        let Some(what) = what else { return Ok((view.at(anchor), None)) };
        check_owner(&opened)?;
        let (mut saved, after) = (opened.held.saved, Place { anchor, ..before });
        saved.record(what, opened.study.tree().to_sgf(), before, after);
        Ok((view.at(anchor), Some(draft(&opened.study, saved)?)))
    }

    fn edit(self, opened: &Opened) -> Result<Edit, Refusal> {
        if let Some(cell) = self.cell {
            return self.press(cell, opened);
        }
        let line = self.line.as_deref().map(read_cells).transpose()?;
        let judged =
            |symbol| Judgement::ALL.iter().copied().find(|judgement| judgement.symbol() == symbol);
        let command = self.command.and_then(|command| match command {
            Command::Promote => Some(Edit::Promote),
            Command::Delete => Some(Edit::Delete),
            Command::Clear => Some(Edit::Clear),
            Command::Undo | Command::Redo => None,
        });
        (command.or(line.map(Edit::AddLine)))
            .or(self.judge.as_deref().map(|symbol| Edit::Judge(judged(symbol))))
            .or(self.comment.map(Edit::Comment))
            .or(self.title.map(Edit::Title))
            .or(self.rule.map(Edit::Rule))
            .or(self.to_move.map(Edit::ToMove))
            .ok_or_else(incomplete)
    }

    /// A tool takes away what it would have put there.
    fn press(self, cell: Cell, opened: &Opened) -> Result<Edit, Refusal> {
        let (study, Some(tool)) = (&opened.study, opened.view.tool) else {
            return Ok(Edit::Play(cell));
        };
        if self.seen.is_some_and(|seen| seen != opened.fingerprint()) {
            return Err(changed_meanwhile());
        }
        let place =
            |mark| Edit::Place(cell, (study.position().get(cell) != Some(mark)).then_some(mark));
        Ok(match tool {
            Tool::X => place(Mark::X),
            Tool::O => place(Mark::O),
            Tool::Erase => Edit::Place(cell, None),
            Tool::Label if study.labels().iter().any(|&(labelled, _)| labelled == cell) => {
                Edit::Label(cell, String::new())
            }
            Tool::Label if self.label.trim().is_empty() => Edit::Label(cell, study.next_label()),
            Tool::Label => Edit::Label(cell, self.label),
        })
    }
}
