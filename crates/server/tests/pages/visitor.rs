//! A browser with no script and no eyes: it keeps cookies, sends forms and follows redirects.

use std::collections::BTreeMap;

use reqwest::header::{CONTENT_TYPE, COOKIE, HeaderMap, LOCATION, SET_COOKIE};
use reqwest::{Client, RequestBuilder, redirect};
use scraper::{Html, Selector};

#[derive(Clone)]
pub(crate) struct Visitor {
    client: Client,
    origin: String,
    cookies: BTreeMap<String, String>,
}

pub(crate) struct Page {
    /// Where the redirects ended.
    pub(crate) address: String,
    pub(crate) status: u16,
    pub(crate) headers: HeaderMap,
    pub(crate) body: String,
}

/// A client that goes straight to the server, and follows no redirect.
pub(crate) fn http_client() -> Client {
    // Built together with the terminal's crate, reqwest has TLS and wants a provider for it.
    #[allow(deprecated, reason = "it is the provider that the product is built with")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    Client::builder().no_proxy().redirect(redirect::Policy::none()).build().unwrap()
}

impl Visitor {
    pub(crate) fn new(origin: String) -> Visitor {
        Visitor { client: http_client(), origin, cookies: BTreeMap::new() }
    }

    pub(crate) async fn get(&mut self, path: &str) -> Page {
        self.send(self.client.get(format!("{}{path}", self.origin))).await
    }

    pub(crate) async fn post(&mut self, path: &str, fields: &[(&str, &str)]) -> Page {
        let body = serde_urlencoded::to_string(fields).unwrap();
        self.post_bytes(path, "application/x-www-form-urlencoded", body.into()).await
    }

    pub(crate) async fn upload(&mut self, file: &[u8]) -> Page {
        self.upload_to("/records?key=1", file).await
    }

    /// Sends a file to be opened as a `study`, or as whatever suits it `best`.
    pub(crate) async fn upload_as(&mut self, open: &str, file: &[u8]) -> Page {
        self.upload_to(&format!("/records?key=1&open={open}"), file).await
    }

    async fn upload_to(&mut self, path: &str, file: &[u8]) -> Page {
        let head =
            "--cut\r\nContent-Disposition: form-data; name=\"record\"; filename=\"a\"\r\n\r\n";
        let body = [head.as_bytes(), file, b"\r\n--cut--\r\n"].concat();
        self.post_bytes(path, "multipart/form-data; boundary=cut", body).await
    }

    async fn post_bytes(&mut self, path: &str, kind: &str, body: Vec<u8>) -> Page {
        let request = self.client.post(format!("{}{path}", self.origin));
        self.send(request.header(CONTENT_TYPE, kind).body(body)).await
    }

    /// Starts a game for Ada and Bob on one page, with `more` fields, and plays `moves` in it.
    pub(crate) async fn play_here(&mut self, more: &[(&str, &str)], moves: &str) -> Page {
        let fields = [&[("opponent", "here"), ("name", "Ada"), ("other", "Bob")], more].concat();
        let mut page = self.post("/games", &fields).await;
        for cell in moves.split_whitespace() {
            page = self.press(&page, cell).await;
        }
        page
    }

    /// Sends the board of `page`, however old that is, with `cell` as the move.
    pub(crate) async fn press(&mut self, page: &Page, cell: &str) -> Page {
        self.send_form(page, "#board", &[("cell", cell)]).await
    }

    /// Loads the game at `address` afresh, and moves in it.
    pub(crate) async fn play(&mut self, address: &str, cell: &str) -> Page {
        let page = self.get(address).await;
        self.press(&page, cell).await
    }

    /// Presses the button of a form that has only hidden fields.
    pub(crate) async fn submit(&mut self, page: &Page, form: &str) -> Page {
        self.send_form(page, form, &[]).await
    }

    /// Sends a form's hidden fields, and `more`.
    pub(crate) async fn send_form(
        &mut self,
        page: &Page,
        form: &str,
        more: &[(&str, &str)],
    ) -> Page {
        let [names, values] =
            ["name", "value"].map(|it| page.attributes(&format!("{form} [type=hidden]"), it));
        let hidden = names.iter().zip(&values).map(|(name, value)| (name.as_str(), value.as_str()));
        self.post(
            &page.attribute(form, "action"),
            &hidden.chain(more.iter().copied()).collect::<Vec<_>>(),
        )
        .await
    }

    /// Loads `page` again for as long as it waits for the other side.
    pub(crate) async fn answered(&mut self, mut page: Page) -> Page {
        while !page.reload().is_empty() {
            page = self.get(&page.address).await;
        }
        page
    }

    /// Loads a page, and again for as long as it asks to be reloaded at once.
    pub(crate) async fn settled(&mut self, path: &str) -> Page {
        let mut page = self.get(path).await;
        while let Some(("0", address)) = page.reload().split_once("; url=") {
            page = self.get(address).await;
        }
        page
    }

    async fn send(&mut self, mut request: RequestBuilder) -> Page {
        loop {
            let cookies: Vec<&str> = self.cookies.values().map(String::as_str).collect();
            let response = request.header(COOKIE, cookies.join("; ")).send().await.unwrap();
            let headers = response.headers().clone();
            for cookie in headers.get_all(SET_COOKIE) {
                let pair = cookie.to_str().unwrap().split(';').next().unwrap();
                self.cookies.insert(pair.split('=').next().unwrap().into(), pair.into());
            }
            let Some(location) = headers.get(LOCATION) else {
                let address = response.url().as_str().strip_prefix(&self.origin).unwrap().into();
                let status = response.status().as_u16();
                return Page { address, status, headers, body: response.text().await.unwrap() };
            };
            let path = location.to_str().unwrap();
            assert!(path.starts_with('/') && !path.starts_with("//"), "led away to {path}");
            request = self.client.get(format!("{}{path}", self.origin));
        }
    }
}

impl Page {
    pub(crate) fn texts(&self, selector: &str) -> Vec<String> {
        let page = Html::parse_document(&self.body);
        let selector = Selector::parse(selector).unwrap();
        page.select(&selector).map(|it| it.text().collect::<String>().trim().into()).collect()
    }

    pub(crate) fn text(&self, selector: &str) -> String {
        self.texts(selector).join(" ")
    }

    pub(crate) fn has(&self, selector: &str) -> bool {
        !self.texts(selector).is_empty()
    }

    pub(crate) fn attributes(&self, selector: &str, name: &str) -> Vec<String> {
        let page = Html::parse_document(&self.body);
        let selector = Selector::parse(selector).unwrap();
        page.select(&selector).filter_map(|it| it.attr(name).map(String::from)).collect()
    }

    pub(crate) fn attribute(&self, selector: &str, name: &str) -> String {
        let found = self.attributes(selector, name).into_iter().next();
        found.unwrap_or_else(|| panic!("no {selector} with {name} in: {}", self.text("body")))
    }

    /// The cells that have `class`, such as `x` or `won`.
    pub(crate) fn cells(&self, class: &str) -> String {
        self.attributes(&format!(".cell.{class}"), "value").join(" ")
    }

    /// When and to what a browser with no script reloads the page.
    pub(crate) fn reload(&self) -> String {
        self.without_script().attributes("meta", "content").concat()
    }

    /// What only a browser with no script sees of the page.
    pub(crate) fn without_script(&self) -> Page {
        let body = self.text("noscript");
        Page { body, address: String::new(), status: 0, headers: HeaderMap::new() }
    }
}
