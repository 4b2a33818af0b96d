//! The JSON routes.

use std::sync::LazyLock;

use axum::body::Bytes;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::any;
use axum::{Json, Router};
use noughts_api::{
    self as api, Admission, Choose, Continue, Draw, DrawAnswer, ErrorCode, GameList, HeldSeats,
    Join, ListQuery, Move, NewGame, Refusal, RematchAnswer, Rewind, TakeBack, TakeBackAnswer,
};

use super::extract::{Body, GamePath, invalid};
use super::openapi::{self, Route};
use super::refused::Refused;
use super::{live, monitoring, players, tournaments};
use crate::app::App;
use crate::caller::Caller;
use crate::quotas::Permit;

const LONG_LIST_BYTES: usize = 128 * 1024;

type Answer<T = api::State> = Result<Json<T>, Refused>;

/// A route by which a player calls a method of `Games`, with any body, and gets a state back.
macro_rules! action {
    ($route:literal, $summary:literal, $method:ident $(, $body:ty)?) => {{
        async fn handle(
            State(app): State<App>,
            caller: Caller,
            GamePath(id): GamePath,
            $(Body(body): Body<$body>,)?
        ) -> Answer {
            Ok(Json(app.games.$method(&caller, id $(, body as $body)?).await?))
        }
        let route = Route::new(concat!("POST /api/games/{id}/", $route), $summary, handle);
        route.needs_token()$(.takes::<$body>())?.gives::<api::State>(200)
    }};
}

fn table() -> Vec<Route> {
    let mut routes = vec![
        Route::new("POST /api/games createGame", "Start a game", create)
            .heeds_token()
            .takes::<NewGame>()
            .gives::<Admission>(201),
        Route::new("GET /api/games listGames", "List games, newest first", list)
            .heeds_token()
            .takes_query::<ListQuery>()
            .refuses(&[401])
            .gives::<GameList>(200),
        Route::new("GET /api/games/{id} getGame", "Read a game", state).gives::<api::State>(200),
        Route::new("DELETE /api/games/{id} deleteGame", "Delete a game", delete)
            .needs_token()
            .answers(204, "It is gone."),
        Route::new("GET /api/games/{id}/seats getSeats", "Read a game and your sides", seats)
            .heeds_token()
            .gives::<HeldSeats>(200),
        Route::new("POST /api/games/{id}/join joinGame", "Take the open seat", join)
            .heeds_token()
            .takes::<Join>()
            .gives::<Admission>(200),
        action!("moves playMove", "Play a move", play, Move),
        action!("choice choose", "Answer a swap2 opening", choose, Choose),
        action!("take-back askTakeBack", "Take back a move, or ask to", take_back, TakeBack),
        action!(
            "take-back/answer answerTakeBack",
            "Answer a take-back",
            answer_take_back,
            TakeBackAnswer
        ),
        action!("rewind rewind", "Go back to any move, or ask to", rewind, Rewind),
        action!("draw offerDraw", "Offer a draw", draw, Draw),
        action!("draw/answer answerDraw", "Answer a draw", answer_draw, DrawAnswer),
        action!("resign resign", "Resign", resign),
        action!("rematch rematch", "Offer or accept the next game", rematch),
        action!("rematch/answer answerRematch", "Answer a rematch", answer_rematch, RematchAnswer),
        action!(
            "continue continueGame",
            "Go on from a move as a new game",
            continue_from,
            Continue
        ),
        Route::new("GET /api/games/{id}/live watchGame", "Watch a game", live::connect)
            .refuses(&[403, 422])
            .answers(101, "A WebSocket that sends the state, on connecting and at each change."),
        Route::new("GET /api/openapi.json describeApi", "This description", description)
            .answers(200, "OpenAPI 3.1."),
        Route::new("GET /healthz health", "Whether the database can be used", monitoring::health)
            .answers(200, "It can."),
        Route::new("GET /metrics metrics", "Prometheus metrics", monitoring::metrics)
            .answers(200, "Text."),
    ];
    routes.extend(players::table());
    routes.extend(tournaments::table());
    routes
}

pub(super) fn routes() -> Router<App> {
    openapi::assemble(table())
        .0
        .method_not_allowed_fallback(async || unknown(ErrorCode::WrongMethod, "method"))
        .route("/api/{*rest}", any(async || unknown(ErrorCode::NotFound, "route")))
}

fn unknown(code: ErrorCode, what: &str) -> Refused {
    Refusal::new(code, format!("there is no such {what}; see /api/openapi.json")).into()
}

async fn description() -> impl IntoResponse {
    static JSON: LazyLock<String> = LazyLock::new(|| openapi::assemble(table()).1.to_string());
    ([(header::CONTENT_TYPE, "application/json")], JSON.as_str())
}

async fn create(
    State(app): State<App>,
    caller: Caller,
    Body(game): Body<NewGame>,
) -> Result<impl IntoResponse, Refused> {
    let admission = app.games.create(&caller.without_cookie(), game).await?;
    let location = [(header::LOCATION, format!("/api/games/{}", admission.state.id))];
    Ok((StatusCode::CREATED, location, Json(admission)))
}

async fn list(
    State(app): State<App>,
    caller: Caller,
    query: Result<Query<ListQuery>, QueryRejection>,
) -> Result<impl IntoResponse, Refused> {
    let Query(query) = query.map_err(invalid)?;
    let json = serde_json::to_vec(&app.games.list(&caller, query).await?).unwrap_or_default();
    let permit = (json.len() > LONG_LIST_BYTES).then(|| app.transfers.admit(Some(caller.client)));
    let body = Bytes::from_owner(Unsent { bytes: json, _permit: permit.transpose()? });
    Ok(([(header::CONTENT_TYPE, "application/json")], body))
}

/// A body that counts against its client until the last byte has been sent.
pub(super) struct Unsent {
    pub(super) bytes: Vec<u8>,
    pub(super) _permit: Option<Permit>,
}

impl AsRef<[u8]> for Unsent {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

async fn state(State(app): State<App>, GamePath(id): GamePath) -> Answer {
    Ok(Json(app.games.get(id).await?))
}

async fn seats(
    State(app): State<App>,
    caller: Caller,
    GamePath(id): GamePath,
) -> Answer<HeldSeats> {
    Ok(Json(app.games.seats(&caller, id).await?))
}

async fn delete(
    State(app): State<App>,
    caller: Caller,
    GamePath(id): GamePath,
) -> Result<StatusCode, Refused> {
    app.games.delete(&caller, id).await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn join(
    State(app): State<App>,
    caller: Caller,
    GamePath(id): GamePath,
    Body(join): Body<Join>,
) -> Answer<Admission> {
    Ok(Json(app.games.join(&caller.without_cookie(), id, join).await?))
}
