//! Reading and setting cookies.

use cookie::{Cookie, CookieBuilder, SameSite};
use http::{HeaderMap, header};

use crate::response::{Response, with_header};

/// The values of a request's cookies of this name. Other programs on the same host set cookies
/// too, and theirs may hold any bytes.
pub fn cookie_named(name: &str, headers: &HeaderMap) -> impl Iterator<Item = String> {
    let lines = headers.get_all(header::COOKIE).iter();
    lines
        .flat_map(|line| Cookie::split_parse(String::from_utf8_lossy(line.as_bytes())).flatten())
        .filter(move |cookie| cookie.name() == name)
        .map(|cookie| cookie.value().to_owned())
}

pub(crate) fn with_cookie(response: Response, cookie: CookieBuilder) -> Response {
    let cookie = cookie.same_site(SameSite::Lax).http_only(true);
    with_header(response, header::SET_COOKIE, &cookie.to_string())
}
