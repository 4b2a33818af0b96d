//! The forms on a game's page. Each answers with a redirect, or, if it is refused, with the game as
//! the server has it and the reason.

use noughts_api::{GameId, Join, Move, NewGame, Refusal, Seat, State, TakeBack, TakeBackAnswer};
use noughts_rules::{Cell, Level, Mark, PlayerName};
use serde::Deserialize;

use crate::preferences::Preferences;
use crate::response::{Reply, invalid, redirect};
use crate::view::View;
use crate::visit::Visit;
use crate::{Change, Host, coach, game};

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Join,
    Move,
    TakeBack,
    /// Whether it is accepted.
    AnswerTakeBack(bool),
    Resign,
    Rematch,
    Reset,
    Retry,
}

#[derive(Deserialize)]
struct Pressed {
    /// How many moves the page showed.
    ply: usize,
    /// The move to play.
    #[serde(default)]
    cell: String,
    /// A cell that is only chosen, and waits for "End turn".
    choose: Option<Cell>,
}

#[derive(Deserialize)]
struct Named {
    name: String,
}

pub(crate) async fn perform(visit: &Visit<'_, impl Host>, id: GameId, action: Action) -> Reply {
    let (host, view) = (visit.host, visit.query::<View>()?);
    let ply = || visit.form::<Pressed>().map(|form| form.ply);
    let done = match action {
        Action::Join => return join(visit, id, visit.form()?).await,
        Action::Move => {
            let form: Pressed = visit.form()?;
            if form.choose.is_some() {
                return Ok(redirect(&View { chosen: form.choose, ..view }.address(id)));
            }
            host.change(id, Change::Move(Move::new(form.cell, form.ply))).await
        }
        Action::TakeBack => host.change(id, Change::TakeBack(TakeBack::new(ply()?))).await,
        Action::AnswerTakeBack(accept) => {
            host.change(id, Change::TakeBackAnswer(TakeBackAnswer::new(accept, ply()?))).await
        }
        Action::Resign => host.change(id, Change::Resign).await,
        Action::Rematch => host.change(id, Change::Rematch).await,
        Action::Reset => match host.delete(id).await {
            Ok(()) => return Ok(redirect("/")),
            Err(refusal) => Err(refusal),
        },
        Action::Retry => retry(visit, id, ply()?).await,
    };
    match done {
        Ok(state) if state.id == id => Ok(redirect(&view.after_change().address(id))),
        Ok(other) => Ok(redirect(&View::default().address(other.id))),
        Err(refusal) => game::render(visit, id, view.after_change(), Some(refusal)).await,
    }
}

async fn join(visit: &Visit<'_, impl Host>, id: GameId, form: Named) -> Reply {
    let joined = async {
        let name: PlayerName = form.name.parse().map_err(invalid)?;
        visit.host.change(id, Change::Join(Join::new(name.clone()))).await.map(|_| name)
    };
    match joined.await {
        Ok(name) => {
            let remembered = Preferences { name: name.to_string(), ..visit.preferences };
            Ok(remembered.store(redirect(&View::default().address(id))))
        }
        Err(refusal) => game::render(visit, id, View::default(), Some(refusal)).await,
    }
}

/// "Try again from here": a new game against the machine, with this one's first `ply` moves. The
/// person takes the side to move.
async fn retry(visit: &Visit<'_, impl Host>, id: GameId, ply: usize) -> Result<State, Refusal> {
    let held = visit.host.game(id).await?;
    let old = held.state;
    coach::check_fair_play(&old)?;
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
    request.moves = old.moves[..ply].to_vec();
    visit.host.create(request).await
}
