//! Serves `noughts_pages` over this server's games and search pool.

use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::{DefaultBodyLimit, FromRequest, Multipart, Request, State};
use axum::http::{Method, StatusCode};
use axum::response::Response;
use axum::routing::any;
use axum::{Extension, Router};
use noughts_api::{self as api, ErrorCode, GameId, Refusal, Timestamp};
use noughts_engine::PlayerProgress;
use noughts_pages::{self as pages, Change, Host, Invitation, Progress, Search};

use super::extract::BODY_BYTES;
use crate::analysis_cache::AnalysisCache;
use crate::app::App;
use crate::caller::Caller;
use crate::games::Games;
use crate::quotas::Activity;
use crate::search_pool::Work;

/// How long a page that is loaded whole waits for the machine, which is enough for a quick reply.
const MACHINE_WAIT: Duration = Duration::from_millis(250);
/// How long one request waits for anyone to play.
const SEEK_WAIT: Duration = Duration::from_secs(8);

/// Each route is named here only so that the metrics can tell them apart.
pub(super) fn routes() -> Router<App> {
    let route = |router: Router<App>, pattern| {
        let room = if pattern == pages::UPLOAD_PATH { pages::MAX_UPLOAD } else { 0 };
        router.route(pattern, any(serve).layer(DefaultBodyLimit::max(room + form_bytes(pattern))))
    };
    let router = pages::patterns().fold(Router::new(), route);
    router.fallback(serve).layer(Extension(AnalysisCache::default()))
}

fn form_bytes(path: &str) -> usize {
    pages::long_form_kilobytes(path).map_or(BODY_BYTES, |kilobytes| kilobytes << 10)
}

async fn serve(
    app: State<App>,
    analyses: Extension<AnalysisCache>,
    caller: Caller,
    request: Request,
) -> Response {
    answer(app, analyses, caller, request).await.map(Body::from)
}

async fn answer(
    State(app): State<App>,
    Extension(analyses): Extension<AnalysisCache>,
    caller: Caller,
    request: Request,
) -> pages::Response {
    let (head, body) = request.into_parts();
    let whole = Request::from_parts(head.clone(), body);
    let is_upload = head.method == Method::POST && head.uri.path() == pages::UPLOAD_PATH;
    let admit = || {
        app.games
            .rates()
            .charge(caller.client, Activity::Upload)
            .and_then(|()| app.transfers.admit(Some(caller.client)))
    };
    let _permit = match is_upload.then(admit).transpose() {
        Ok(permit) => permit,
        Err(refusal) => return pages::refusal_page(&refusal, &head.headers),
    };
    match if is_upload { read_file(whole).await } else { read_form(whole).await } {
        Ok(body) => {
            let host = Visitor { games: app.games.clone(), analyses, caller };
            pages::respond(&host, &Request::from_parts(head, body.into())).await
        }
        Err(refusal) => pages::refusal_page(&refusal, &head.headers),
    }
}

async fn read_form(request: Request) -> Result<Bytes, Refusal> {
    let kilobytes = form_bytes(request.uri().path()) >> 10;
    let too_large = format!("the form is over {kilobytes} kB; go back and shorten what you typed");
    Bytes::from_request(request, &()).await.map_err(|error| unread(error.status(), too_large))
}

async fn read_file(request: Request) -> Result<Bytes, Refusal> {
    let broken = |status| unread(status, pages::UPLOAD_TOO_LARGE);
    let mut form = Multipart::from_request(request, &()).await.map_err(|it| broken(it.status()))?;
    while let Some(field) = form.next_field().await.map_err(|it| broken(it.status()))? {
        if field.name() == Some(pages::UPLOAD_FIELD) {
            return field.bytes().await.map_err(|it| broken(it.status()));
        }
    }
    Err(Refusal::new(ErrorCode::Invalid, "no file arrived; choose a record and try again"))
}

fn unread(status: StatusCode, too_large: impl std::fmt::Display) -> Refusal {
    match status {
        StatusCode::PAYLOAD_TOO_LARGE => Refusal::new(ErrorCode::TooLarge, too_large),
        _ => Refusal::new(ErrorCode::Invalid, "the form did not arrive whole; send it again"),
    }
}

/// The server as one browser may use it.
pub(super) struct Visitor {
    pub(super) games: Games,
    analyses: AnalysisCache,
    pub(super) caller: Caller,
}

impl Host for Visitor {
    fn now(&self) -> Timestamp {
        Timestamp::now()
    }

    fn random(&self) -> u64 {
        fastrand::u64(..)
    }

    fn invitation(&self, path: &str) -> Invitation {
        Invitation { link: self.caller.share_url(path), is_local: self.caller.share_is_local() }
    }

    async fn game(&self, id: GameId) -> Result<api::HeldSeats, Refusal> {
        self.games.seats(&self.caller, id).await
    }

    async fn list(&self, query: api::ListQuery) -> Result<api::GameList, Refusal> {
        self.games.list(&self.caller, query).await
    }

    async fn create(&self, game: api::NewGame) -> Result<api::State, Refusal> {
        Ok(self.games.create(&self.caller, game).await?.state)
    }

    async fn change(&self, id: GameId, change: Change) -> Result<api::State, Refusal> {
        let Visitor { games, caller, .. } = self;
        match change {
            Change::Join(join) => Ok(games.join(caller, id, join).await?.state),
            Change::Move(the_move) => games.play(caller, id, the_move).await,
            Change::Choose(choice) => games.choose(caller, id, choice).await,
            Change::TakeBack(request) => games.take_back(caller, id, request).await,
            Change::TakeBackAnswer(answer) => games.answer_take_back(caller, id, answer).await,
            Change::Rewind(request) => games.rewind(caller, id, request).await,
            Change::Draw(request) => games.draw(caller, id, request).await,
            Change::DrawAnswer(answer) => games.answer_draw(caller, id, answer).await,
            Change::RematchAnswer(answer) => games.answer_rematch(caller, id, answer).await,
            Change::Continue(request) => games.continue_from(caller, id, request).await,
            Change::Resign => games.resign(caller, id).await,
            Change::Rematch => games.rematch(caller, id).await,
        }
    }

    async fn delete(&self, id: GameId) -> Result<(), Refusal> {
        self.games.delete(&self.caller, id).await
    }

    async fn after_machine(&self, state: api::State) -> api::State {
        self.games.after_machine(state, MACHINE_WAIT).await
    }

    async fn seek(&self, seek: api::Seek) -> Result<Option<api::State>, Refusal> {
        Ok(self.games.seek(&self.caller, seek, SEEK_WAIT).await?.map(|seated| seated.state))
    }

    async fn progress(&self) -> Result<PlayerProgress, Refusal> {
        self.games.progress(&self.caller).await
    }

    async fn change_progress<T>(
        &self,
        change: impl FnOnce(&mut PlayerProgress) -> T,
    ) -> Result<T, Refusal> {
        self.games.update_progress(&self.caller, change).await
    }

    async fn search(&self, search: Search) -> Progress {
        self.analyses.ask(&self.games, &self.caller, search).await
    }

    async fn offload<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        self.games.analyse(&self.caller, Work::Fixed, Duration::MAX, |_| job()).await
    }
}
