//! Tournaments: making one, joining one, running one, and showing one on a wall.

mod entrance;
mod lobby;
mod manage;
mod wall;

use std::sync::Arc;

use http::Method;
use noughts_api::tournament::{
    IdOrCode, Instruction, NewTournament, Pairing, Place, Stage, Tournament, TournamentId,
};
use noughts_api::{GameId, Refusal, State};
use noughts_play::wording::sentence;
use noughts_rules::PlayerName;

use crate::address::with_query;
use crate::frame::{Frame, Link, Reload};
use crate::game::{READING_SECONDS, RELOAD_SECONDS};
use crate::response::{Reply, Response, redirect, refused};
use crate::visit::Visit;
use crate::{Host, Invitation, invitation};
pub(crate) use lobby::Standby;

/// Tournaments, as one visitor may use them.
#[expect(async_fn_in_trait, reason = "as for `Host`")]
pub trait TournamentHost {
    /// Makes one, with the visitor as its organiser.
    async fn create_tournament(&self, request: NewTournament) -> Result<TournamentId, Refusal>;

    /// A tournament, and the visitor's part in it.
    async fn tournament(&self, which: IdOrCode) -> Result<(Arc<Tournament>, Place), Refusal>;

    /// The latest that the visitor organises.
    async fn own_tournaments(&self) -> Result<Vec<Arc<Tournament>>, Refusal>;

    /// Enters the visitor.
    async fn join_tournament(&self, id: TournamentId, name: PlayerName) -> Result<(), Refusal>;

    /// Takes the visitor out.
    async fn leave_tournament(&self, id: TournamentId) -> Result<(), Refusal>;

    /// Acts as the organiser, if that is who the visitor is.
    async fn instruct(&self, id: TournamentId, instruction: Instruction) -> Result<(), Refusal>;

    /// Several games at once.
    async fn states(&self, ids: &[GameId]) -> Result<Vec<State>, Refusal>;
}

#[derive(Clone, Copy)]
pub(crate) enum Route {
    Entrance,
    Code,
    Lobby,
    Join,
    Leave,
    Manage,
    Wall,
    Invitation,
}

pub(crate) const ROUTES: &[(&str, Route)] = &[
    ("/tournaments", Route::Entrance),
    ("/join", Route::Code),
    ("/join/{id}", Route::Lobby),
    ("/tournaments/{id}", Route::Lobby),
    ("/tournaments/{id}/join", Route::Join),
    ("/tournaments/{id}/leave", Route::Leave),
    ("/tournaments/{id}/manage", Route::Manage),
    ("/tournaments/{id}/wall", Route::Wall),
    ("/tournaments/{id}/invitation.svg", Route::Invitation),
];

/// `None` if the route does not take the method.
pub(crate) async fn dispatch(
    visit: &Visit<'_, impl Host>,
    method: &Method,
    route: Route,
    id: &str,
) -> Option<Reply> {
    let reply = async {
        let found = async || Found::load(visit, id.parse()?).await;
        Ok(Some(match (method, route) {
            (&Method::GET, Route::Entrance) => entrance::show(visit).await?,
            (&Method::POST, Route::Entrance) => entrance::create(visit).await?,
            (&Method::GET, Route::Code) => entrance::by_code(visit).await?,
            (&Method::GET, Route::Lobby) => lobby::show(visit, found().await?, None)?,
            (&Method::POST, Route::Join) => lobby::join(visit, found().await?).await?,
            (&Method::POST, Route::Leave) => lobby::leave(visit, found().await?).await?,
            (&Method::GET, Route::Manage) => manage::show(visit, found().await?, None)?,
            (&Method::POST, Route::Manage) => manage::obey(visit, found().await?).await?,
            (&Method::GET, Route::Wall) => wall::show(visit, found().await?).await?,
            (&Method::GET, Route::Invitation) => {
                invitation::code(visit.host, &found().await?.short_address())?
            }
            // A form's own address is reloaded after a refusal.
            (&Method::GET, Route::Join | Route::Leave) => redirect(&found().await?.address("")),
            _ => return Ok(None),
        }))
    };
    reply.await.transpose()
}

pub(crate) fn address(id: TournamentId) -> String {
    format!("/tournaments/{id}")
}

/// A tournament, as one browser finds it.
struct Found {
    it: Arc<Tournament>,
    place: Place,
    invitation: Invitation,
}

impl Found {
    async fn load(visit: &Visit<'_, impl Host>, which: IdOrCode) -> Result<Found, Refusal> {
        let (it, place) = visit.host.tournament(which).await?;
        Ok(Found { invitation: visit.host.invitation(&short_address(&it)), it, place })
    }

    fn address(&self, rest: &str) -> String {
        address(self.it.id) + rest
    }

    fn short_address(&self) -> String {
        short_address(&self.it)
    }

    /// Where to type the code, as short as it can be said.
    fn code_page(&self) -> &str {
        let link = self.invitation.link.trim_end_matches(&self.it.code).trim_end_matches('/');
        link.strip_prefix("http://").unwrap_or(link)
    }

    fn has_begun(&self) -> bool {
        self.it.status != Stage::Open
    }

    fn is_over(&self) -> bool {
        self.it.status == Stage::Finished
    }

    fn is_own(&self, name: &PlayerName) -> bool {
        self.place.name.as_ref() == Some(name)
    }

    /// The games and byes of `round`, or else of the latest.
    fn pairings(&self, round: Option<usize>) -> impl Iterator<Item = &Pairing> {
        self.it.pairings.iter().filter(move |it| it.round == round.unwrap_or(self.it.round))
    }

    /// A link to each round of the page at `path`. The latest stays the latest.
    fn rounds(&self, path: &str, shown: Option<usize>) -> Vec<Link> {
        let link = |round: usize| Link {
            label: round.to_string(),
            address: with_query(
                &self.address(path),
                [("round", (round < self.it.round).then_some(round))],
            ),
            current: round == shown.unwrap_or(self.it.round),
        };
        (1..=self.it.round).map(link).collect()
    }

    /// With no script, the page reloads unless something `is_typed` in it.
    fn frame(
        &self,
        visit: &Visit<'_, impl Host>,
        address: String,
        refusal: Option<&Refusal>,
        is_typed: bool,
    ) -> Frame {
        let mut frame = Frame::new(&self.it.name, address.clone(), visit.preferences.clone());
        frame.notice = refusal.map(sentence).unwrap_or_default();
        let seconds = if refusal.is_some() { READING_SECONDS } else { RELOAD_SECONDS };
        frame.reload = (!is_typed && !self.is_over()).then_some(Reload { seconds, address });
        frame
    }
}

fn short_address(tournament: &Tournament) -> String {
    format!("/join/{}", tournament.code)
}

fn with_status(refusal: Option<&Refusal>, page: Response) -> Response {
    match refusal {
        Some(refusal) => refused(refusal, page),
        None => page,
    }
}
