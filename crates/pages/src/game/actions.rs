//! The forms on a game's page. Each answers with a redirect, or, if it is refused, with the game as
//! the server has it and the reason.

use noughts_api::{
    Choose, Continue, Draw, ErrorCode, GameId, Join, Move, NewGame, Refusal, RematchAnswer, Rewind,
    Seat, State, TakeBack, TakeBackAnswer,
};
use noughts_play::OfferKind;
use noughts_rules::{Cell, Choice, Level, Mark, PlayerName};
use serde::Deserialize;

use super::view::{self, View};
use super::{coaching, render};
use crate::address::read_cells;
use crate::response::{Reply, invalid, redirect};
use crate::visit::{Visit, incomplete};
use crate::{Change, Host};

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Join,
    Move,
    Choose,
    Rewind,
    Offer(OfferKind),
    /// Whether the offer is accepted.
    Answer(OfferKind, bool),
    Resign,
    Continue,
    Reset,
    Retry,
}

/// The fields of all of those forms.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Sent {
    /// How many moves the page showed.
    ply: Option<usize>,
    /// The move to play.
    cell: String,
    /// A cell that is only chosen, and waits for "End turn".
    choose: Option<Cell>,
    /// The answer to a swap2 opening.
    choice: Option<Choice>,
    /// Where to go back to, and the moves of an old line to play from there.
    to_ply: usize,
    moves: String,
    /// Which of the old lines that is.
    line: Option<usize>,
    key: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Named {
    pub(super) name: String,
}

pub(crate) async fn perform(visit: &Visit<'_, impl Host>, id: GameId, action: Action) -> Reply {
    let (host, view, sent) = (visit.host, visit.query::<View>()?, visit.form::<Sent>()?);
    let ply = || sent.ply.ok_or_else(incomplete);
    let moves = read_cells(&sent.moves)?;
    if sent.choose.is_some() {
        let ply =
            matches!(action, Action::Rewind).then_some(sent.to_ply.saturating_add(moves.len()));
        return Ok(redirect(
            &View { chosen: sent.choose, line: sent.line, ply, ..view }.address(id),
        ));
    }
    let change = match action {
        Action::Join => return join(visit, id, visit.form()?).await,
        Action::Reset => return reset(visit, id).await,
        Action::Retry => {
            return conclude(visit, id, retry(visit, id, ply()?, sent.key).await).await;
        }
        Action::Move => Change::Move(Move::new(&sent.cell, ply()?)),
        Action::Choose => Change::Choose(Choose::new(sent.choice.ok_or_else(incomplete)?, ply()?)),
        Action::Rewind => {
            let mut rewind = Rewind::new(ply()?, sent.to_ply);
            rewind.moves = [moves, read_cells(&sent.cell)?].concat();
            Change::Rewind(rewind)
        }
        Action::Offer(OfferKind::TakeBack) => Change::TakeBack(TakeBack::new(ply()?)),
        Action::Offer(OfferKind::Draw) => Change::Draw(Draw::new(ply()?)),
        Action::Offer(_) => Change::Rematch,
        Action::Answer(OfferKind::TakeBack, accept) => {
            Change::TakeBackAnswer(TakeBackAnswer::new(accept, ply()?))
        }
        Action::Answer(OfferKind::Draw, accept) => {
            Change::DrawAnswer(TakeBackAnswer::new(accept, ply()?))
        }
        Action::Answer(_, accept) => Change::RematchAnswer(RematchAnswer::new(accept)),
        Action::Resign => Change::Resign,
        Action::Continue => {
            let mut request = Continue::new(ply()?);
            request.request_id = sent.key;
            Change::Continue(request)
        }
    };
    conclude(visit, id, host.change(id, change).await).await
}

/// Leads to the game that came of an action, which need not be the one acted on.
async fn conclude(visit: &Visit<'_, impl Host>, id: GameId, done: Result<State, Refusal>) -> Reply {
    let view = visit.query::<View>()?.after_change();
    match done {
        Ok(next) if next.id != id => {
            let waits = view.follow.is_some() && visit.host.game(id).await?.state.rematch_pending;
            Ok(redirect(&if waits { view.address(id) } else { view.onward().address(next.id) }))
        }
        Ok(_) => Ok(redirect(&view.address(id))),
        Err(refusal) => {
            let refused = visit.form::<Sent>()?.cell.parse().ok();
            render(visit, id, View { refused, ..view }, Some(refusal)).await
        }
    }
}

async fn join(visit: &Visit<'_, impl Host>, id: GameId, form: Named) -> Reply {
    let joined = async {
        let name: PlayerName = form.name.parse().map_err(invalid)?;
        visit.host.change(id, Change::Join(Join::new(name))).await
    };
    match joined.await {
        Ok(_) => Ok(visit.preferences.named(&form.name).store(redirect(&view::address(id)))),
        refused => conclude(visit, id, refused).await,
    }
}

async fn reset(visit: &Visit<'_, impl Host>, id: GameId) -> Reply {
    match visit.host.delete(id).await {
        Err(refusal) if refusal.code != ErrorCode::NotFound => {
            conclude(visit, id, Err(refusal)).await
        }
        _ => Ok(redirect("/")),
    }
}

/// "Try again from here": a new game against the machine, with this one's first `ply` moves. The
/// person takes the side to move.
async fn retry(
    visit: &Visit<'_, impl Host>,
    id: GameId,
    ply: usize,
    key: Option<String>,
) -> Result<State, Refusal> {
    let held = visit.host.game(id).await?;
    let old = held.state;
    coaching::check_fair_play(&old)?;
    let ply = ply.min(old.moves.len());
    let level = Mark::BOTH.into_iter().find_map(|mark| match old.seat(mark) {
        Some(&Seat::Machine(level)) => Some(level),
        _ => None,
    });
    let mark = Mark::after(ply);
    let person = old.seat(mark).filter(|_| held.marks.contains(&mark)).cloned();
    let person = person.or_else(|| Some(Seat::Person(visit.preferences.player())));
    let machine = Some(Seat::Machine(level.unwrap_or(Level::Best)));
    let mut request = match mark {
        Mark::X => NewGame::new(person, machine),
        Mark::O => NewGame::new(machine, person),
    };
    (request.game, request.rule, request.listed) = (old.shape, old.rule, false);
    (request.moves, request.request_id) = (old.moves[..ply].to_vec(), key);
    visit.host.create(request).await
}
