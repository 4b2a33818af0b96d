//! Requests to a server.

use std::error::Error;
use std::time::Duration;

use noughts_api::{Admission, ErrorBody, ErrorCode, GameId, HeldSeats, Join, Refusal, Seek};
use noughts_rules::printable;
use reqwest::header::LOCATION;
use reqwest::redirect::Policy;
use reqwest::{RequestBuilder, StatusCode};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub(super) const TIMEOUT: Duration = Duration::from_secs(10);
/// Far more than the longest answer, which is a full tournament with long names.
pub(super) const LARGEST_ANSWER: usize = 32 << 20;

/// Why a server did not do what was asked.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OnlineError {
    /// No answer came.
    #[error("cannot reach {server} ({cause}); check the address, and that the server is running")]
    Unreachable {
        /// The server's address.
        server: String,
        /// What the system reported.
        cause: String,
    },
    /// Something answered, but not as noughts does.
    #[error("{server} does not answer as a noughts server ({status}); check the address")]
    Foreign {
        /// The server's address.
        server: String,
        /// The HTTP status of the answer.
        status: u16,
    },
    /// The address leads elsewhere, where the token is not sent unasked.
    #[error("{server} redirects to {target}; {}", redirect_advice(server, target))]
    Redirected {
        /// The server's address.
        server: String,
        /// The scheme and host that it names in its place.
        target: String,
    },
    /// The server said no.
    #[error("{}", printable(&.0.message))]
    Refused(Refusal),
}

fn redirect_advice(server: &str, target: &str) -> &'static str {
    match server.starts_with("http:") && target.starts_with("https:") {
        true => "use https: begin the address with https://",
        false => "if that is the server, join by the address that a browser shows",
    }
}

impl OnlineError {
    /// Whether the same request may succeed later.
    pub(super) fn may_pass(&self) -> bool {
        match self {
            OnlineError::Unreachable { .. } => true,
            OnlineError::Redirected { .. } => false,
            // A proxy speaks for a server that is restarting.
            OnlineError::Foreign { status, .. } => matches!(status, 502..=504),
            OnlineError::Refused(refusal) => matches!(refusal.code.status(), 408 | 429 | 503),
        }
    }
}

#[derive(Clone)]
pub(super) struct Client {
    http: reqwest::Client,
    pub(super) server: String,
    pub(super) token: Option<String>,
}

impl Client {
    pub(super) fn new(server: &str) -> Result<Client, OnlineError> {
        // It fails only if there is a provider already.
        #[allow(deprecated, reason = "ring lacks post-quantum keys, but needs only a C compiler")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        // The token goes to the server that was named and to no other. The socket uses no proxy,
        // so requests use none either.
        let mut builder =
            reqwest::Client::builder().timeout(TIMEOUT).redirect(Policy::none()).no_proxy();
        if server.starts_with("http:") {
            // Plain HTTP must work on a system that has no certificates.
            builder = builder.tls_certs_only([]);
        }
        let http = builder.build().map_err(|error| unreachable(server, &error))?;
        Ok(Client { http, server: server.into(), token: None })
    }

    /// `route` is what follows `/api/games`.
    pub(super) async fn get<T: DeserializeOwned>(&self, route: &str) -> Result<T, OnlineError> {
        self.send(self.http.get(format!("{}/api/games{route}", self.server))).await
    }

    /// A game, with the sides that the token plays in it.
    pub(super) async fn seats(&self, id: GameId) -> Result<HeldSeats, OnlineError> {
        match self.token {
            Some(_) => self.get(&format!("/{id}/seats")).await,
            None => Ok(HeldSeats::new(Vec::new(), self.get(&format!("/{id}")).await?)),
        }
    }

    pub(super) async fn post<T: DeserializeOwned>(
        &self,
        route: &str,
        body: Option<&impl Serialize>,
    ) -> Result<T, OnlineError> {
        let request = self.http.post(format!("{}/api/games{route}", self.server));
        self.send(body.into_iter().fold(request, RequestBuilder::json)).await
    }

    /// `route` is what follows `/api/tournaments/`. With a body it is posted.
    pub(super) async fn tournament<T: DeserializeOwned>(
        &self,
        route: &str,
        body: Option<&Join>,
    ) -> Result<T, OnlineError> {
        let url = format!("{}/api/tournaments/{route}", self.server);
        self.send(body.map_or(self.http.get(&url), |body| self.http.post(&url).json(body))).await
    }

    /// The server holds this request for a while, and answers `None` if nobody has come.
    pub(super) async fn seek(&self, seek: &Seek) -> Result<Option<Admission>, OnlineError> {
        let request = self.http.post(format!("{}/api/seeks", self.server));
        self.send(request.json(seek).timeout(3 * TIMEOUT)).await
    }

    /// Takes up the token of `admission`.
    pub(super) fn admitted(&mut self, admission: Admission) -> HeldSeats {
        self.token = Some(admission.token);
        HeldSeats::new(admission.marks, admission.state)
    }

    async fn send<T: DeserializeOwned>(&self, request: RequestBuilder) -> Result<T, OnlineError> {
        let lost = |error| unreachable(&self.server, &error);
        let request = self.token.iter().fold(request, RequestBuilder::bearer_auth);
        let mut response = request.send().await.map_err(lost)?;
        let (status, mut body) = (response.status(), Vec::new());
        let location = response.headers().get(LOCATION).filter(|_| status.is_redirection());
        if let Some(url) = location.and_then(|it| response.url().join(it.to_str().ok()?).ok()) {
            let (server, target) = (self.server.clone(), url.origin().ascii_serialization());
            return Err(OnlineError::Redirected { server, target });
        }
        while body.len() <= LARGEST_ANSWER
            && let Some(chunk) = response.chunk().await.map_err(lost)?
        {
            body.extend(chunk);
        }
        let foreign =
            |_| OnlineError::Foreign { server: self.server.clone(), status: status.into() };
        if status == StatusCode::NO_CONTENT {
            return serde_json::from_value(serde_json::Value::Null).map_err(foreign);
        } else if status.is_success() {
            return serde_json::from_slice(&body).map_err(foreign);
        }
        let ErrorBody { error } = serde_json::from_slice(&body).map_err(foreign)?;
        Err(OnlineError::Refused(error))
    }
}

/// For a route that the first release of the server lacks.
pub(super) fn too_old() -> OnlineError {
    let message = "this server is too old for that; ask its host to update noughts";
    OnlineError::Refused(Refusal::new(ErrorCode::NotFound, message))
}

/// Only the innermost cause says anything useful.
pub(super) fn unreachable(server: &str, error: &dyn Error) -> OnlineError {
    let causes = std::iter::successors(Some(error), |error| (*error).source());
    let cause = causes.last().map(|cause| printable(&cause.to_string())).unwrap_or_default();
    OnlineError::Unreachable { server: server.into(), cause }
}
