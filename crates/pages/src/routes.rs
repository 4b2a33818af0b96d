//! Which page or form an address leads to.

use std::sync::LazyLock;

use http::Method;
use matchit::Router;
use noughts_api::{ErrorCode, GameId, Refusal};

use crate::actions::{self, Action};
use crate::response::{Reply, Response, refusal_page};
use crate::visit::Visit;
use crate::{Host, assets, game, home, invitation, puzzles, records};

/// The one form that sends a file. The host unpacks it, and passes the file on as the body.
pub const UPLOAD_PATH: &str = "/records";
/// The name of the file's field in that form.
pub const UPLOAD_FIELD: &str = "record";

#[derive(Clone, Copy)]
enum Route {
    Home,
    Games,
    Game,
    Invitation,
    Download,
    Action(Action),
    Upload,
    Puzzles,
    NewPuzzle,
    Preferences,
    Asset,
}

const ROUTES: &[(&str, Route)] = &[
    ("/", Route::Home),
    ("/games", Route::Games),
    ("/games/{id}", Route::Game),
    ("/games/{id}/invitation.svg", Route::Invitation),
    ("/games/{id}/record.sgf", Route::Download),
    ("/games/{id}/join", Route::Action(Action::Join)),
    ("/games/{id}/moves", Route::Action(Action::Move)),
    ("/games/{id}/take-back", Route::Action(Action::TakeBack)),
    ("/games/{id}/take-back/accept", Route::Action(Action::AnswerTakeBack(true))),
    ("/games/{id}/take-back/decline", Route::Action(Action::AnswerTakeBack(false))),
    ("/games/{id}/resign", Route::Action(Action::Resign)),
    ("/games/{id}/rematch", Route::Action(Action::Rematch)),
    ("/games/{id}/reset", Route::Action(Action::Reset)),
    ("/games/{id}/retry", Route::Action(Action::Retry)),
    (UPLOAD_PATH, Route::Upload),
    ("/puzzles", Route::Puzzles),
    ("/puzzles/new", Route::NewPuzzle),
    ("/preferences", Route::Preferences),
    ("/assets/{version}/{name}", Route::Asset),
];

static ROUTER: LazyLock<Router<Route>> = LazyLock::new(|| {
    let mut router = Router::new();
    for &(pattern, route) in ROUTES {
        router.insert(pattern, route).expect("no two patterns overlap");
    }
    router
});

/// Every route, in the form `/games/{id}`, for a host that counts requests by route.
pub fn patterns() -> impl Iterator<Item = &'static str> {
    ROUTES.iter().map(|&(pattern, _)| pattern)
}

/// Answers a browser's request.
pub async fn respond(host: &impl Host, request: &http::Request<Vec<u8>>) -> Response {
    let reply = dispatch(&Visit::new(host, request)).await;
    reply.unwrap_or_else(|refusal| refusal_page(&refusal, request.headers()))
}

async fn dispatch(visit: &Visit<'_, impl Host>) -> Reply {
    let no_page = |_| Refusal::new(ErrorCode::NotFound, "there is no page at this address");
    let found = ROUTER.at(visit.request.uri().path()).map_err(no_page)?;
    let part = |name| found.params.get(name).unwrap_or_default();
    let id = part("id").parse::<GameId>().map_err(|why| Refusal::new(ErrorCode::NotFound, why));
    let method = visit.request.method();
    match (if method == Method::HEAD { &Method::GET } else { method }, *found.value) {
        (&Method::GET, Route::Home | Route::Games) => home::show(visit).await,
        (&Method::POST, Route::Games) => home::create(visit).await,
        (&Method::GET, Route::Game) => game::render(visit, id?, visit.query()?, None).await,
        (&Method::GET, Route::Invitation) => invitation::code(visit.host, id?),
        (&Method::GET, Route::Download) => records::download(visit.host, id?).await,
        (&Method::POST, Route::Action(action)) => actions::perform(visit, id?, action).await,
        (&Method::POST, Route::Upload) => records::open(visit).await,
        (&Method::GET, Route::Puzzles) => puzzles::show(visit).await,
        (&Method::POST, Route::Puzzles) => puzzles::play(visit),
        (&Method::POST, Route::NewPuzzle) => Ok(puzzles::pick(visit.host, visit.form()?)),
        (&Method::POST, Route::Preferences) => Ok(visit.preferences.change(visit.form()?)),
        (&Method::GET, Route::Asset) => assets::serve(part("version"), part("name")),
        _ => Err(Refusal::new(ErrorCode::WrongMethod, "this address cannot be opened in that way")),
    }
}
