//! The JSON routes. `openapi.json` describes them, and a test holds the two together.

use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::{any, get, post};
use axum::{Json, Router};
use noughts_api::{
    self as api, Admission, ErrorCode, GameList, HeldSeats, Join, ListQuery, Move, NewGame,
    Refusal, TakeBack, TakeBackAnswer,
};

use super::extract::{Body, GamePath, invalid};
use super::live;
use super::refused::Refused;
use crate::app::App;
use crate::caller::Caller;

type Answer<T = api::State> = Result<Json<T>, Refused>;

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/api/games", post(create).get(list))
        .route("/api/games/{id}", get(state).delete(delete))
        .route("/api/games/{id}/seats", get(seats))
        .route("/api/games/{id}/join", post(join))
        .route("/api/games/{id}/moves", post(play))
        .route("/api/games/{id}/take-back", post(take_back))
        .route("/api/games/{id}/take-back/answer", post(answer_take_back))
        .route("/api/games/{id}/resign", post(resign))
        .route("/api/games/{id}/rematch", post(rematch))
        .route("/api/games/{id}/live", get(live::connect))
        .route("/api/openapi.json", get(description))
        .method_not_allowed_fallback(async || unknown(ErrorCode::WrongMethod, "method"))
        .route("/api/{*rest}", any(async || unknown(ErrorCode::NotFound, "route")))
}

fn unknown(code: ErrorCode, what: &str) -> Refused {
    Refusal::new(code, format!("there is no such {what}; see /api/openapi.json")).into()
}

async fn description() -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "application/json")], include_str!("openapi.json"))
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
) -> Answer<GameList> {
    let Query(query) = query.map_err(invalid)?;
    Ok(Json(app.games.list(&caller, query).await?))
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

async fn play(
    State(app): State<App>,
    caller: Caller,
    GamePath(id): GamePath,
    Body(the_move): Body<Move>,
) -> Answer {
    Ok(Json(app.games.play(&caller, id, the_move).await?))
}

async fn take_back(
    State(app): State<App>,
    caller: Caller,
    GamePath(id): GamePath,
    Body(request): Body<TakeBack>,
) -> Answer {
    Ok(Json(app.games.take_back(&caller, id, request).await?))
}

async fn answer_take_back(
    State(app): State<App>,
    caller: Caller,
    GamePath(id): GamePath,
    Body(answer): Body<TakeBackAnswer>,
) -> Answer {
    Ok(Json(app.games.answer_take_back(&caller, id, answer).await?))
}

async fn resign(State(app): State<App>, caller: Caller, GamePath(id): GamePath) -> Answer {
    Ok(Json(app.games.resign(&caller, id).await?))
}

async fn rematch(State(app): State<App>, caller: Caller, GamePath(id): GamePath) -> Answer {
    Ok(Json(app.games.rematch(&caller, id).await?))
}
