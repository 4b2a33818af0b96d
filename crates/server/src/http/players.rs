//! The JSON routes about a player apart from any one game.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use noughts_api::{Admission, AutoStrength, Progress, Seek};
use noughts_engine::coach::{Course, today};

use super::extract::Body;
use super::openapi::Route;
use super::refused::Refused;
use crate::app::App;
use crate::caller::Caller;

pub(super) fn table() -> [Route; 3] {
    [
        Route::new("POST /api/seeks seek", "Wait for anyone who wants the same game", seek)
            .heeds_token()
            .takes::<Seek>()
            .gives::<Admission>(200)
            .answers(204, "Nobody has come yet; ask again at once."),
        Route::new("GET /api/progress getProgress", "Read a token's progress", progress)
            .needs_token()
            .gives::<Progress>(200),
        Route::new("DELETE /api/progress resetProgress", "Reset it", reset)
            .needs_token()
            .answers(204, "It is as new."),
    ]
}

async fn seek(
    State(app): State<App>,
    caller: Caller,
    Body(seek): Body<Seek>,
) -> Result<Response, Refused> {
    let (caller, mut stopping) = (caller.without_cookie(), app.stopping.subscribe());
    let admission = tokio::select! {
        found = app.games.seek(&caller, seek, app.client_timeout) => found?,
        _ = stopping.wait_for(|&stop| stop) => None,
    };
    Ok(admission.map(Json).ok_or(StatusCode::NO_CONTENT).into_response())
}

async fn progress(State(app): State<App>, caller: Caller) -> Result<Json<Progress>, Refused> {
    let (kept, mut shown) = (app.games.progress(&caller).await?, Progress::default());
    for (variant, strength) in kept.strengths() {
        shown.auto.push(AutoStrength::new(
            variant.shape,
            variant.rule,
            strength.value().round() as u8,
        ));
    }
    let lessons = Course::ALL.into_iter().flat_map(Course::lessons);
    shown.lessons = lessons.filter(|&it| kept.has_done(it)).map(|it| it.id().to_owned()).collect();
    (shown.best_streak, shown.days_in_a_row) = (kept.best_streak(), kept.days_in_a_row(today()));
    Ok(Json(shown))
}

async fn reset(State(app): State<App>, caller: Caller) -> Result<StatusCode, Refused> {
    app.games.reset_progress(&caller).await?;
    Ok(StatusCode::NO_CONTENT)
}
