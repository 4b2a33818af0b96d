//! The forms on a game's page. Each answers with a redirect, or, if it is refused, with the game as
//! the server has it and the reason.

use axum::response::{IntoResponse, Redirect, Response};
use noughts_api::{
    ErrorCode, GameId, Join, Move, NewGame, Refusal, Seat, State, TakeBack, TakeBackAnswer,
};
use noughts_rules::{Level, Mark, PlayerName};
use serde::Deserialize;

use super::failure::{Asked, Failure, Fields, Id};
use super::frame::Visit;
use super::game;
use super::preferences::Preferences;
use super::view::View;

type Answer = Result<Response, Failure>;

/// How many moves the page showed.
#[derive(Deserialize)]
pub(super) struct Seen {
    ply: usize,
}

#[derive(Deserialize)]
pub(super) struct Pressed {
    ply: usize,
    /// The move to play.
    #[serde(default)]
    cell: String,
    /// A cell that is only chosen, and waits for "End turn".
    choose: Option<noughts_rules::Cell>,
}

#[derive(Deserialize)]
pub(super) struct Named {
    name: String,
}

/// Leads to the game that came of an action, which for a rematch is not the one acted on.
async fn conclude(visit: Visit, id: GameId, view: View, done: Result<State, Refusal>) -> Answer {
    match done {
        Ok(state) if state.id == id => Ok(redirect(view.after_change(), id)),
        Ok(other) => Ok(redirect(View::default(), other.id)),
        Err(refusal) => game::render(visit, id, view.after_change(), Some(refusal)).await,
    }
}

fn redirect(view: View, id: GameId) -> Response {
    Redirect::to(&view.address(id)).into_response()
}

pub(super) async fn join(visit: Visit, Id(id): Id, Fields(form): Fields<Named>) -> Answer {
    let joined = async {
        let name: PlayerName =
            form.name.parse().map_err(|error| Refusal::new(ErrorCode::Invalid, error))?;
        visit.app.games.join(&visit.caller, id, Join::new(name.clone())).await.map(|_| name)
    };
    match joined.await {
        Ok(name) => {
            let remembered = Preferences { name: name.to_string(), ..visit.preferences };
            Ok((remembered.cookie(), redirect(View::default(), id)).into_response())
        }
        Err(refusal) => game::render(visit, id, View::default(), Some(refusal)).await,
    }
}

pub(super) async fn play(
    visit: Visit,
    Id(id): Id,
    Asked(view): Asked<View>,
    Fields(form): Fields<Pressed>,
) -> Answer {
    if form.choose.is_some() {
        return Ok(redirect(View { chosen: form.choose, ..view }, id));
    }
    let done = visit.app.games.play(&visit.caller, id, Move::new(form.cell, form.ply)).await;
    conclude(visit, id, view, done).await
}

pub(super) async fn take_back(
    visit: Visit,
    Id(id): Id,
    Asked(view): Asked<View>,
    Fields(seen): Fields<Seen>,
) -> Answer {
    let done = visit.app.games.take_back(&visit.caller, id, TakeBack::new(seen.ply)).await;
    conclude(visit, id, view, done).await
}

pub(super) async fn answer_take_back<const ACCEPT: bool>(
    visit: Visit,
    Id(id): Id,
    Fields(seen): Fields<Seen>,
) -> Answer {
    let answer = TakeBackAnswer::new(ACCEPT, seen.ply);
    let done = visit.app.games.answer_take_back(&visit.caller, id, answer).await;
    conclude(visit, id, View::default(), done).await
}

pub(super) async fn resign(visit: Visit, Id(id): Id, Asked(view): Asked<View>) -> Answer {
    let done = visit.app.games.resign(&visit.caller, id).await;
    conclude(visit, id, view, done).await
}

pub(super) async fn rematch(visit: Visit, Id(id): Id) -> Answer {
    let done = visit.app.games.rematch(&visit.caller, id).await;
    conclude(visit, id, View::default(), done).await
}

pub(super) async fn reset(visit: Visit, Id(id): Id) -> Answer {
    match visit.app.games.delete(&visit.caller, id).await {
        Ok(()) => Ok(Redirect::to("/").into_response()),
        Err(refusal) => game::render(visit, id, View::default(), Some(refusal)).await,
    }
}

/// "Try again from here": a new game against the machine, with this one's first `ply` moves. The
/// person takes the side to move.
pub(super) async fn retry(visit: Visit, Id(id): Id, Fields(from): Fields<Seen>) -> Answer {
    let started = async {
        let old = visit.app.games.coachable(id).await?;
        let ply = from.ply.min(old.moves.len());
        let level = Mark::BOTH.into_iter().find_map(|mark| match old.seat(mark) {
            Some(&Seat::Machine(level)) => Some(level),
            _ => None,
        });
        let mark = Mark::after(ply);
        let was_theirs = visit.app.games.seats(&visit.caller, id).await?.marks.contains(&mark);
        let person = old.seat(mark).filter(|_| was_theirs).cloned();
        let person = person.or_else(|| Some(Seat::Person(visit.preferences.player())));
        let machine = Some(Seat::Machine(level.unwrap_or(Level::Best)));
        let mut request = match mark {
            Mark::X => NewGame::new(person, machine),
            Mark::O => NewGame::new(machine, person),
        };
        (request.game, request.rule, request.listed) = (old.shape, old.rule, false);
        request.moves = old.moves[..ply].to_vec();
        Ok(visit.app.games.create(&visit.caller, request).await?.state)
    };
    let done = started.await;
    conclude(visit, id, View::default(), done).await
}
