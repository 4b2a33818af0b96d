//! Everything that a person sees in a browser.
//!
//! The server renders each page whole, and every action is a plain form that answers with a
//! redirect. The script in `assets/scripts` sends the same forms and fetches the same pages, and
//! patches what is shown. So there is one renderer, and the script knows no rules.

mod actions;
mod assets;
mod board;
mod coach;
mod failure;
mod frame;
mod game;
mod graph;
mod home;
mod invitation;
mod preferences;
mod puzzles;
mod records;
mod setup;
mod sketch;
mod studies;
mod view;
mod wording;

use axum::routing::{get, post};
use axum::{Extension, Router, middleware};

pub(crate) use self::failure::refusal_page;
use crate::App;
use crate::http::upload_limit;

pub(crate) fn routes() -> Router<App> {
    Router::new()
        .route("/", get(home::show))
        .route("/games", get(home::show).post(home::create))
        .route("/games/{id}", get(game::show))
        .route("/games/{id}/invitation.svg", get(invitation::code))
        .route("/games/{id}/record.sgf", get(records::download))
        .route("/games/{id}/join", post(actions::join))
        .route("/games/{id}/moves", post(actions::play))
        .route("/games/{id}/take-back", post(actions::take_back))
        .route("/games/{id}/take-back/accept", post(actions::answer_take_back::<true>))
        .route("/games/{id}/take-back/decline", post(actions::answer_take_back::<false>))
        .route("/games/{id}/resign", post(actions::resign))
        .route("/games/{id}/rematch", post(actions::rematch))
        .route("/games/{id}/reset", post(actions::reset))
        .route("/games/{id}/retry", post(actions::retry))
        .route("/records", post(records::open).layer(upload_limit()))
        .route("/puzzles", get(puzzles::show).post(puzzles::play))
        .route("/puzzles/new", post(puzzles::pick))
        .route("/preferences", post(preferences::change))
        .route("/assets/{version}/{name}", get(assets::serve))
        .fallback(failure::no_such_page)
        .method_not_allowed_fallback(failure::wrong_method)
        .layer(middleware::map_response(failure::render))
        .layer(Extension(studies::Studies::default()))
}
