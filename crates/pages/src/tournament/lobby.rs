//! The page on which people join, wait and read the table, and how it leads them to their games.

use askama::Template;
use noughts_api::tournament::IdOrCode;
use noughts_api::{GameId, Refusal, State};
use serde::{Deserialize, Serialize};

use super::{Found, with_status};
use crate::Host;
use crate::address::with_query;
use crate::frame::Frame;
use crate::game::view;
use crate::response::{Reply, html, invalid, redirect};
use crate::visit::Visit;

/// Milliseconds for which a result stays in view, even if the next game has begun.
const RESULT_SHOWN_FOR: i64 = 2_500;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct View {
    round: Option<usize>,
    /// Set while the player is asked whether they mean to leave.
    leave: Option<bool>,
    /// Set by one who waits to be admitted, to join under the name of a seat that they had.
    rejoin: Option<bool>,
}

#[derive(Deserialize)]
struct Named {
    name: String,
}

#[derive(Template)]
#[template(path = "tournament/lobby.html")]
struct Lobby {
    frame: Frame,
    found: Found,
    view: View,
    /// What has been typed in the form that joins, if that is shown.
    name: Option<String>,
    problem: Option<String>,
}

/// What the page of a tournament's game says to a player of the tournament who is not busy in it.
pub(crate) struct Standby {
    /// The game to go to now.
    pub(crate) next: Option<GameId>,
    pub(crate) words: String,
    /// Whether another game may come.
    pub(crate) waits: bool,
}

impl Standby {
    pub(crate) async fn at(host: &impl Host, game: &State, is_player: bool) -> Option<Standby> {
        let fixture = game.tournament.as_ref().filter(|_| game.status.is_over() || !is_player)?;
        let Ok((tournament, place)) = host.tournament(IdOrCode::Id(fixture.id)).await else {
            // A page that stopped asking would leave its player behind.
            return Some(Standby { next: None, words: String::new(), waits: is_player });
        };
        let (name, now) = (place.name?, host.now().unix_millis());
        let is_fresh = is_player
            && game
                .finished_at
                .is_some_and(|end| (now - end.unix_millis()).abs() < RESULT_SHOWN_FOR);
        let words = if place.game.is_some() {
            "Your next game is about to open.".into()
        } else {
            tournament.outlook(&name)
        };
        let next = place.game.filter(|&next| next != game.id && !is_fresh);
        Some(Standby { next, words, waits: tournament.status != super::Stage::Finished })
    }
}

impl Lobby {
    const PATH: &str = "";

    fn address(&self, view: View) -> String {
        with_query(&self.found.address(""), view)
    }

    fn leaving(&self, is_asked: bool) -> String {
        self.address(View { leave: is_asked.then_some(true), ..self.view })
    }

    fn rejoining(&self) -> Option<String> {
        let waits = self.found.it.waiting.iter().any(|name| self.found.is_own(name));
        (waits && self.name.is_none())
            .then(|| self.address(View { rejoin: Some(true), ..self.view }))
    }

    fn may_leave(&self) -> bool {
        let own = self.found.place.name.as_ref().and_then(|name| self.found.it.standing(name));
        own.is_some_and(|line| !line.left) && !self.found.is_over()
    }
}

pub(super) fn show(visit: &Visit<'_, impl Host>, found: Found, refusal: Option<Refusal>) -> Reply {
    let view: View = visit.query()?;
    if let Some(game) = found.place.game {
        return Ok(redirect(&view::address(game)));
    }
    let has_left = found.place.name.as_ref().filter(|&name| {
        !found.it.waiting.contains(name) && found.it.standing(name).is_some_and(|line| line.left)
    });
    let may_join = !found.is_over()
        && (found.place.name.is_none() || has_left.is_some() || view.rejoin.is_some());
    let usual = has_left.map_or(visit.preferences.name.clone(), ToString::to_string);
    let name = may_join.then(|| {
        visit.form::<Named>().or_else(|_| visit.query()).map_or(usual, |typed| typed.name)
    });
    let problem = refusal.as_ref().filter(|_| may_join).map(noughts_play::wording::sentence);
    let here = with_query(&found.address(""), view);
    let mut frame = found.frame(
        visit,
        here,
        refusal.as_ref().filter(|_| !may_join),
        may_join || view.leave.is_some(),
    );
    frame.draft = may_join.then_some("join");
    Ok(with_status(refusal.as_ref(), html(&Lobby { frame, found, view, name, problem })))
}

pub(super) async fn join(visit: &Visit<'_, impl Host>, found: Found) -> Reply {
    let Named { name } = visit.form()?;
    match async { visit.host.join_tournament(found.it.id, name.parse().map_err(invalid)?).await }
        .await
    {
        Ok(()) => Ok(visit.preferences.named(&name).store(redirect(&found.address("")))),
        Err(refusal) => show(visit, found, Some(refusal)),
    }
}

pub(super) async fn leave(visit: &Visit<'_, impl Host>, found: Found) -> Reply {
    match visit.host.leave_tournament(found.it.id).await {
        Err(refusal) if found.place.name.is_some() => show(visit, found, Some(refusal)),
        _ => Ok(redirect(&found.address(""))),
    }
}
