//! The JSON routes about tournaments.

use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{FromRequestParts, Path, State};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use noughts_api::Join;
use noughts_api::tournament::{
    AddLevel, Entry, Instruction, NewTournament, Place, Rename, SetResult, Tournament,
    TournamentId, no_such_tournament,
};

use super::api::Unsent;
use super::extract::Body;
use super::openapi::Route;
use super::refused::Refused;
use crate::app::App;
use crate::caller::Caller;
use crate::storage::Snapshot;
use crate::token::Token;

type Answer = Result<Response, Refused>;

/// A route by which the organiser gives an instruction, made of any body.
macro_rules! instruction {
    ($route:literal, $summary:literal, $(|$name:ident: $body:ty|)? => $instruction:expr) => {{
        async fn handle(
            State(app): State<App>,
            caller: Caller,
            TournamentPath(id): TournamentPath,
            $(Body($name): Body<$body>,)?
        ) -> Answer {
            Ok(shown(app.games.instruct(&caller, id, $instruction).await?))
        }
        let route = Route::new(concat!("POST /api/tournaments/{id}/", $route), $summary, handle);
        route.needs_token()$(.takes::<$body>())?.gives::<Tournament>(200)
    }};
}

pub(super) fn table() -> Vec<Route> {
    vec![
        Route::new("POST /api/tournaments createTournament", "Make a tournament", create)
            .heeds_token()
            .takes::<NewTournament>()
            .gives::<Entry>(201),
        Route::new("GET /api/tournaments/{id} getTournament", "Read a tournament", read)
            .gives::<Tournament>(200),
        Route::new("GET /api/tournaments/{id}/place getPlace", "Read your part in it", place)
            .heeds_token()
            .gives::<Place>(200),
        Route::new(
            "GET /api/tournaments/{id}/standings.csv getStandings",
            "Download the table",
            csv,
        )
        .answers(200, "CSV: a header, and a row for each player."),
        Route::new("GET /api/tournaments/{id}/games.sgf getRecords", "Download the games", sgf)
            .answers(200, "One SGF collection."),
        Route::new("POST /api/tournaments/{id}/join joinTournament", "Join", join)
            .heeds_token()
            .takes::<Join>()
            .gives::<Entry>(200),
        Route::new("POST /api/tournaments/{id}/leave leaveTournament", "Leave", leave)
            .needs_token()
            .gives::<Tournament>(200),
        instruction!("start startTournament", "Pair the first round", => Instruction::Start),
        instruction!("pause pauseTournament", "Hold back the next round", => Instruction::Pause),
        instruction!("resume resumeTournament", "Let the next round come", => Instruction::Resume),
        instruction!("finish finishTournament", "End it now", => Instruction::Finish),
        instruction!("admit admitPlayer", "Let a player in", |it: Join| => Instruction::Admit(it.name)),
        instruction!("remove removePlayer", "Remove a player", |it: Join| => Instruction::Remove(it.name)),
        instruction!("release releaseSeat", "Give a seat back", |it: Join| => Instruction::Release(it.name)),
        instruction!("rename renamePlayer", "Rename a player", |it: Rename| => Instruction::Rename(it)),
        instruction!("levels addLevel", "Add the machine", |it: AddLevel| => Instruction::AddLevel(it)),
        instruction!("result setResult", "Set a result", |it: SetResult| => Instruction::SetResult(it)),
    ]
}

/// The `{id}` of a route, for which the code can stand.
struct TournamentPath(TournamentId);

impl FromRequestParts<App> for TournamentPath {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Refused> {
        let path = Path::<String>::from_request_parts(parts, app).await;
        let given = path.map_err(|_| no_such_tournament())?.parse()?;
        let Ok(caller) = Caller::from_request_parts(parts, app).await;
        Ok(TournamentPath(app.games.find_tournament(&caller, given).await?))
    }
}

fn shown(snapshot: Arc<Snapshot>) -> Response {
    Json(&*snapshot.shown).into_response()
}

fn entry((token, snapshot): (Token, Arc<Snapshot>)) -> Json<Entry> {
    Json(Entry::new(token.reveal().to_owned(), Tournament::clone(&snapshot.shown)))
}

fn download(kind: &str, name: String, body: impl IntoResponse) -> Response {
    let (kind, disposition) =
        (format!("{kind}; charset=utf-8"), format!("attachment; filename=\"{name}\""));
    ([(header::CONTENT_TYPE, kind), (header::CONTENT_DISPOSITION, disposition)], body)
        .into_response()
}

async fn create(
    State(app): State<App>,
    caller: Caller,
    Body(request): Body<NewTournament>,
) -> Answer {
    let made = entry(app.games.create_tournament(&caller.without_cookie(), request).await?);
    let location = [(header::LOCATION, format!("/api/tournaments/{}", made.tournament.id))];
    Ok((StatusCode::CREATED, location, made).into_response())
}

async fn read(State(app): State<App>, TournamentPath(id): TournamentPath) -> Answer {
    Ok(shown(app.games.tournament(id).await?))
}

async fn place(
    State(app): State<App>,
    caller: Caller,
    TournamentPath(id): TournamentPath,
) -> Answer {
    Ok(Json(app.games.tournament(id).await?.stored.place_of(&caller)).into_response())
}

async fn csv(State(app): State<App>, TournamentPath(id): TournamentPath) -> Answer {
    let snapshot = app.games.tournament(id).await?;
    Ok(download(
        "text/csv",
        format!("standings-{}.csv", snapshot.shown.code),
        snapshot.stored.csv(),
    ))
}

async fn sgf(State(app): State<App>, caller: Caller, TournamentPath(id): TournamentPath) -> Answer {
    let (permit, snapshot) =
        (app.transfers.admit(Some(caller.client))?, app.games.tournament(id).await?);
    let bytes = app.games.tournament_records(&snapshot.stored).await?.into_bytes();
    let body = Bytes::from_owner(Unsent { bytes, _permit: Some(permit) });
    Ok(download("application/x-go-sgf", format!("games-{}.sgf", snapshot.shown.code), body))
}

async fn join(
    State(app): State<App>,
    caller: Caller,
    TournamentPath(id): TournamentPath,
    Body(join): Body<Join>,
) -> Answer {
    Ok(entry(app.games.join_tournament(&caller.without_cookie(), id, join.name).await?)
        .into_response())
}

async fn leave(
    State(app): State<App>,
    caller: Caller,
    TournamentPath(id): TournamentPath,
) -> Answer {
    Ok(shown(app.games.leave_tournament(&caller, id).await?))
}
