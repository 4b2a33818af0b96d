//! Who is asking: their token, from a header or the cookie, and their address.

use std::convert::Infallible;
use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;

use axum::extract::{FromRef, FromRequestParts, Request, State};
use axum::http::request::Parts;
use axum::http::uri::Authority;
use axum::http::{Extensions, HeaderMap, HeaderValue, header};
use axum::middleware::Next;
use axum::response::Response;
use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use noughts_api::{ErrorCode, Refusal};

use crate::quotas::Client;
use crate::site::Site;
use crate::token::{Key, Token};

const COOKIE: &str = "noughts";
/// The longest that browsers keep a cookie. Each page starts it afresh.
const COOKIE_LIFETIME: Duration = Duration::days(400);

/// The address at the other end of a request's connection.
#[derive(Clone, Copy)]
pub(crate) struct Peer(pub(crate) IpAddr);

impl Peer {
    fn of(extensions: &Extensions) -> IpAddr {
        extensions.get::<Peer>().map_or(Ipv4Addr::UNSPECIFIED.into(), |peer| peer.0)
    }
}

#[derive(Clone)]
pub(crate) struct Caller {
    bearer: Option<Token>,
    cookie: Option<Token>,
    pub(crate) client: Client,
    host: Option<HeaderValue>,
    https: bool,
    site: Arc<Site>,
}

impl Caller {
    pub(crate) fn token(&self) -> Option<&Token> {
        self.bearer.as_ref().or(self.cookie.as_ref())
    }

    /// What the caller's seats are stored under.
    pub(crate) fn key(&self) -> Result<Key, Refusal> {
        let message = "this needs a player's token, sent as 'Authorization: Bearer TOKEN'";
        self.token().map(Token::key).ok_or_else(|| Refusal::new(ErrorCode::NoToken, message))
    }

    /// The caller's own token if it is fit to hold a seat, and otherwise a new one.
    pub(crate) fn token_to_seat(&self) -> Token {
        self.token().filter(|token| token.is_well_formed()).cloned().unwrap_or_else(Token::random)
    }

    /// For answers that repeat the token: a script must not learn what is in an HttpOnly cookie.
    pub(crate) fn without_cookie(self) -> Caller {
        Caller { cookie: None, ..self }
    }

    /// The link to `path` that is likeliest to work on a friend's device.
    pub(crate) fn share_url(&self, path: &str) -> String {
        self.origin_to_share().0 + path
    }

    /// Whether [`Caller::share_url`] only works on the server's own computer.
    pub(crate) fn share_is_local(&self) -> bool {
        self.origin_to_share().1
    }

    fn origin_to_share(&self) -> (String, bool) {
        let host = self.host.as_ref().and_then(|host| Authority::try_from(host.as_bytes()).ok());
        self.site.origin_to_share(host.as_ref(), self.https)
    }
}

impl<S: Sync> FromRequestParts<S> for Caller
where
    Arc<Site>: FromRef<S>,
{
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Self::Rejection> {
        let site = Arc::<Site>::from_ref(state);
        let (peer, headers) = (Peer::of(&parts.extensions), &parts.headers);
        Ok(Caller {
            bearer: bearer(headers),
            cookie: parts.extensions.get::<Token>().cloned().or_else(|| cookie(headers)),
            client: site.visitor(peer, headers).into(),
            host: headers.get(header::HOST).cloned(),
            https: site.is_https(peer, headers),
            site,
        })
    }
}

fn bearer(headers: &HeaderMap) -> Option<Token> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| Token::presented(token.trim()))
}

fn cookie(headers: &HeaderMap) -> Option<Token> {
    let values = noughts_pages::cookie_named(COOKIE, headers);
    values.map(|value| Token::presented(&value)).find(Token::is_well_formed)
}

/// Gives a browser one token for all of its games, with the first page that it sees. Tabs opened
/// later then share it before any of them takes a seat.
pub(crate) async fn keep_cookie(
    State(site): State<Arc<Site>>,
    mut request: Request,
    next: Next,
) -> Response {
    let token = cookie(request.headers()).unwrap_or_else(Token::random);
    let https = site.is_https(Peer::of(request.extensions()), request.headers());
    request.extensions_mut().insert(token.clone());
    let mut response = next.run(request).await;

    let headers = response.headers();
    let kind = headers.get(header::CONTENT_TYPE).map(HeaderValue::as_bytes).unwrap_or_default();
    if kind.starts_with(b"text/html") || headers.contains_key(header::LOCATION) {
        let cookie = Cookie::build((COOKIE, token.reveal()))
            .path("/")
            .max_age(COOKIE_LIFETIME)
            .http_only(true)
            .same_site(SameSite::Lax)
            .secure(https);
        if let Ok(line) = HeaderValue::try_from(cookie.to_string()) {
            response.headers_mut().append(header::SET_COOKIE, line);
        }
    }
    response
}
