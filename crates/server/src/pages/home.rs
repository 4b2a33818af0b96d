//! The home page: ways to start a game, and the list of games.

use std::time::SystemTime;

use askama::Template;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use noughts_api::{Filter, GameId, ListQuery, Seat, State};
use noughts_rules::{Level, Mark, Position, Rule, Shape};

use super::board::Board;
use super::failure::{Asked, Failure, Fields, refused};
use super::frame::{Frame, Link, Visit, respond};
use super::preferences::Preferences;
use super::setup::{Problem, Setup};
use super::sketch::Sketch;
use super::wording;

/// Fills rows of one, two, three or four.
const GAMES_ON_A_PAGE: usize = 12;

/// Each list, with its tab and what to say when it is empty.
const LISTS: [(Filter, &str, &str); 5] = [
    (Filter::All, "All", "No games yet. Start the first one."),
    (Filter::Yours, "Yours", "The games that you play in this browser will be here."),
    (Filter::Waiting, "Waiting", "Nobody is waiting for a player."),
    (Filter::Playing, "In progress", "No game is in progress."),
    (Filter::Finished, "Finished", "No game has finished yet."),
];

#[derive(Template)]
#[template(path = "home.html")]
struct Home {
    frame: Frame,
    board: Board,
    setup: Setup,
    problem: Option<Problem>,
    tabs: Vec<Link>,
    games: Vec<Summary>,
    nothing: &'static str,
    newest: Option<String>,
    older: Option<String>,
}

/// A game in the list.
struct Summary {
    id: GameId,
    sketch: Sketch,
    players: [(Mark, String); 2],
    status: String,
    title: String,
    age: String,
}

impl Summary {
    fn new(state: &State) -> Summary {
        let name = |mark| state.seat(mark).map_or("Open seat".to_owned(), Seat::to_string);
        let since = SystemTime::from(state.finished_at.unwrap_or(state.created_at));
        let waiting = state.open_seat().map(|_| wording::WAITING.to_owned());
        Summary {
            id: state.id,
            sketch: Sketch::new(&state.position(), state.moves.last().copied()),
            players: Mark::BOTH.map(|mark| (mark, name(mark))),
            status: waiting.unwrap_or_else(|| wording::status(state)),
            title: wording::title(state.shape),
            age: wording::age(since.elapsed().unwrap_or_default()),
        }
    }
}

impl Home {
    async fn load(visit: &Visit, mut query: ListQuery) -> Result<Home, Failure> {
        let (filter, after) = (query.filter, query.after.clone());
        query.limit = Some(GAMES_ON_A_PAGE);
        let list = visit.app.games.list(&visit.caller, query).await?;
        let mut board = Board::new(&Position::new(Shape::CLASSIC, Rule::Freestyle), None);
        board.open("/games".to_owned(), Vec::new());
        let anchored = |filter, after| address(filter, after) + "#games";
        let tab = |(shown, label, _)| Link {
            label,
            address: anchored(shown, None),
            current: shown == filter,
        };
        let here = address(filter, after.clone());
        Ok(Home {
            frame: Frame::new("Tic-tac-toe", here, visit.preferences.clone()),
            board,
            setup: Setup::blank(&visit.preferences),
            problem: None,
            tabs: LISTS.map(tab).into(),
            games: list.games.iter().map(Summary::new).collect(),
            nothing: LISTS.iter().find(|list| list.0 == filter).map_or("", |list| list.2),
            newest: after.map(|_| anchored(filter, None)),
            older: list.next.map(|next| anchored(filter, Some(next))),
        })
    }

    fn blames(&self, field: &str) -> bool {
        self.problem.as_ref().is_some_and(|problem| problem.field == field)
    }
}

fn address(filter: Filter, after: Option<String>) -> String {
    let mut query = ListQuery::default();
    (query.filter, query.after) = (filter, after);
    if query == ListQuery::default() {
        return "/".to_owned();
    }
    format!("/?{}", serde_urlencoded::to_string(query).unwrap_or_default())
}

pub(super) async fn show(
    visit: Visit,
    Asked(query): Asked<ListQuery>,
) -> Result<Response, Failure> {
    Ok(respond(&Home::load(&visit, query).await?))
}

pub(super) async fn create(
    visit: Visit,
    Fields(setup): Fields<Setup>,
) -> Result<Response, Failure> {
    let request = match setup.request(&visit.preferences) {
        Ok(request) => request,
        Err(problem) => {
            let page = send_back(&visit, setup, problem).await?;
            return Ok((StatusCode::UNPROCESSABLE_ENTITY, page).into_response());
        }
    };
    match visit.app.games.create(&visit.caller, request).await {
        Ok(admission) => {
            let name = Some(setup.name.trim()).filter(|name| !name.is_empty());
            let remembered =
                name.map(|name| Preferences { name: name.into(), ..visit.preferences }.cookie());
            let page = format!("/games/{}", admission.state.id);
            Ok((remembered, Redirect::to(&page)).into_response())
        }
        Err(refusal) => {
            let page = send_back(&visit, setup, Problem::new("", &refusal)).await?;
            Ok(refused(&refusal, page))
        }
    }
}

/// The home page with the form as it was sent, and what is wrong with it.
async fn send_back(visit: &Visit, setup: Setup, problem: Problem) -> Result<Response, Failure> {
    let home = Home::load(visit, ListQuery::default()).await?;
    Ok(respond(&Home { setup, problem: Some(problem), ..home }))
}
