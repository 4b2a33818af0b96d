//! A browser with a profile of its own, driven as a person would.

use std::path::Path;
use std::time::{Duration, Instant};

use fantoccini::actions::{InputSource, KeyAction, KeyActions, MouseActions, PointerAction};
use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};

use super::driver::Driver;
use crate::visitor::http_client;

/// Long enough for a loaded machine. Nothing waits this long unless it fails.
const PATIENCE: Duration = Duration::from_secs(60);
const POLL: Duration = Duration::from_millis(40);

pub(super) struct Browser {
    pub(super) client: Client,
    driver: Driver,
}

impl Browser {
    pub(super) async fn new() -> Browser {
        Browser::driven_by(Driver::chromium(json!({}))).await
    }

    pub(super) async fn without_javascript() -> Browser {
        let blocked = json!({ "profile.managed_default_content_settings.javascript": 2 });
        Browser::driven_by(Driver::chromium(json!({ "prefs": blocked }))).await
    }

    /// A touch screen of so many pixels.
    pub(super) async fn phone(width: u32, height: u32) -> Browser {
        let screen = json!({ "width": width, "height": height, "pixelRatio": 1, "touch": true });
        let options = json!({ "mobileEmulation": { "deviceMetrics": screen } });
        Browser::driven_by(Driver::chromium(options)).await
    }

    pub(super) async fn driven_by(driver: Driver) -> Browser {
        let start = Instant::now();
        while http_client().get(format!("{}/status", driver.url)).send().await.is_err() {
            assert!(start.elapsed() < PATIENCE, "the driver does not answer");
            tokio::time::sleep(POLL).await;
        }
        let client = ClientBuilder::new(HttpConnector::new())
            .capabilities(driver.capabilities.as_object().unwrap().clone())
            .connect(&driver.url)
            .await
            .unwrap();
        Browser { client, driver }
    }

    pub(super) async fn open(&self, url: &str) {
        self.client.goto(url).await.unwrap();
    }

    pub(super) async fn url(&self) -> String {
        self.client.current_url().await.unwrap().to_string()
    }

    pub(super) async fn path(&self) -> String {
        self.client.current_url().await.unwrap().path().to_owned()
    }

    pub(super) async fn run(&self, script: &str) -> Value {
        self.client.execute(script, Vec::new()).await.unwrap()
    }

    /// Tries `attempt` until it works, as pages change under a test.
    async fn eventually(&self, what: &str, attempt: impl AsyncFn() -> Option<()>) {
        let start = Instant::now();
        while attempt().await.is_none() {
            if start.elapsed() > PATIENCE {
                panic!(
                    "gave up on {what} in:\n{}",
                    self.run("return document.body.innerText").await
                );
            }
            tokio::time::sleep(POLL).await;
        }
    }

    async fn until(&self, script: &str, selector: &str, words: &str) {
        let script =
            format!("const found = [...document.querySelectorAll(arguments[0])]; {script}");
        self.eventually(&format!("'{words}' in {selector}: {script}"), async || {
            let found = self.client.execute(&script, vec![json!(selector), json!(words)]).await;
            (found.ok()? == json!(true)).then_some(())
        })
        .await;
    }

    /// Waits until something matches `selector` and holds `words`.
    pub(super) async fn sees(&self, selector: &str, words: &str) {
        let script = "return found.some((it) => it.textContent.includes(arguments[1]))
            && document.readyState === 'complete'";
        self.until(script, selector, words).await;
    }

    /// Waits until all that matches `selector` is wholly on the screen.
    pub(super) async fn has_in_view(&self, selector: &str) {
        let script = "return found.length > 0 && found.map((it) => it.getBoundingClientRect())
            .every((it) => it.height > 0 && it.top >= 0 && it.bottom <= innerHeight + 1)";
        self.until(script, selector, "").await;
    }

    /// Waits until `selector` is there, and nothing is new enough to ignore a press.
    async fn settled(&self, selector: &str) {
        let script = "return found.length > 0 && !document.querySelector('[aria-busy]')
            && document.readyState === 'complete'
            && !document.getAnimations().some((it) => it.effect.target.matches('.button, .board, .games'))";
        self.until(script, selector, "").await;
    }

    pub(super) async fn count(&self, selector: &str) -> usize {
        self.client.find_all(Locator::Css(selector)).await.unwrap().len()
    }

    pub(super) async fn click(&self, selector: &str) {
        self.settled(selector).await;
        self.eventually(&format!("a click on {selector}"), async || {
            self.client.find(Locator::Css(selector)).await.ok()?.click().await.ok()
        })
        .await;
    }

    /// Presses twice in one place, whatever has come to be there by the second time.
    pub(super) async fn tap_twice(&self, selector: &str) {
        self.settled(selector).await;
        let element = self.client.find(Locator::Css(selector)).await.unwrap();
        let tap = || [PointerAction::Down { button: 0 }, PointerAction::Up { button: 0 }];
        let aim = PointerAction::MoveToElement { element, duration: None, x: 0.0, y: 0.0 };
        let pause = PointerAction::Pause { duration: Duration::from_millis(120) };
        let actions = [aim].into_iter().chain(tap()).chain([pause]).chain(tap());
        let finger = actions.fold(MouseActions::new("finger".to_owned()), InputSource::then);
        self.client.perform_actions(finger).await.unwrap();
    }

    /// Presses a cell, once it can be played.
    pub(super) async fn press(&self, cell: &str) {
        self.click(&format!(".cell[value={cell}]:not([aria-disabled])")).await;
    }

    pub(super) async fn fill(&self, selector: &str, text: &str) {
        let field = self.client.find(Locator::Css(selector)).await.unwrap();
        field.clear().await.unwrap();
        field.send_keys(text).await.unwrap();
    }

    /// Types at whatever has the focus.
    pub(super) async fn keys(&self, keys: &[char]) {
        let strokes =
            keys.iter().flat_map(|&value| [KeyAction::Down { value }, KeyAction::Up { value }]);
        let typing = strokes.fold(KeyActions::new("keyboard".to_owned()), InputSource::then);
        self.client.perform_actions(typing).await.unwrap();
    }

    /// Fills in the form on the home page as Ada, with Bob as the second name.
    pub(super) async fn start(&self, home: &str, opponent: &str, game: &str) {
        self.open(home).await;
        self.click(&format!("[name=opponent][value={opponent}]")).await;
        self.click(&format!("[name=game][value='{game}']")).await;
        self.fill("#setup [name=name]", "Ada").await;
        if opponent == "here" {
            self.fill("#setup [name=other]", "Bob").await;
        }
        self.click("#setup .primary").await;
        self.sees("#status", "Turn for Ada").await;
    }

    /// Takes the open seat, which is O's, as Bob.
    pub(super) async fn join(&self, link: &str) {
        self.open(link).await;
        self.fill("#join [name=name]", "Bob").await;
        self.click("#join button").await;
        self.sees(".player.o", "you").await;
    }

    /// Waits to be told `news`. With no script it is in the bulletin, which leads to the game.
    pub(super) async fn catch_up(&self, news: &str) {
        if self.count("iframe").await > 0 {
            let told = "return found[0].contentDocument.body?.textContent.includes(arguments[1])";
            self.until(told, "iframe", news).await;
            // A press is lost if the bulletin reloads under it.
            self.eventually("the bulletin's link", async || {
                let side = self.client.find(Locator::Css("#side")).await.ok()?;
                if side.text().await.ok()?.contains(news) {
                    return Some(());
                }
                self.client.enter_frame(0).await.ok()?;
                let _ = async { self.client.find(Locator::Css("a")).await?.click().await }.await;
                let _ = self.client.enter_parent_frame().await;
                None
            })
            .await;
        }
        self.sees("#side", news).await;
    }

    pub(super) async fn solve_with_hints(&self) {
        while self.count("main[data-ending]").await == 0 {
            self.click("#ask-hint").await;
            self.click(".cell.advised").await;
            self.sees("main:not([aria-busy], [data-pending], :has(.advised))", "").await;
        }
    }

    /// Fails if axe-core finds fault with the page, or if it is wider than the window.
    pub(super) async fn audit(&self) {
        let axe =
            Path::new(env!("CARGO_MANIFEST_DIR")).join("../../node_modules/axe-core/axe.min.js");
        self.run(&std::fs::read_to_string(axe).expect("run `npm ci` to fetch axe-core")).await;
        let script = "axe.run({ preload: false, resultTypes: ['violations'] }).then(({ violations }) => arguments[0](
            violations.map((fault) => [fault.id, fault.nodes.slice(0, 3).map((it) => it.html + it.failureSummary)])))";
        let faults = self.client.execute_async(script, Vec::new()).await.unwrap();
        assert_eq!(faults, json!([]), "at {}", self.url().await);
        let spill =
            "const page = document.documentElement; return page.scrollWidth - page.clientWidth";
        assert_eq!(self.run(spill).await, json!(0), "at {}", self.url().await);
    }

    /// Fails if a script threw, or the content security policy stopped anything.
    pub(super) async fn finish(self) {
        let session = self.client.session_id().await.unwrap().unwrap();
        let url = format!("{}/session/{session}/se/log", self.driver.url);
        let request = http_client().post(url);
        let answer = request.json(&json!({ "type": "browser" })).send().await.unwrap();
        let log: Value = answer.json().await.unwrap();
        let entries = log["value"].as_array().unwrap().iter();
        let errors: Vec<&Value> =
            entries.filter(|it| it["level"] == "SEVERE" && it["source"] != "network").collect();
        assert!(errors.is_empty(), "{errors:#?}");
        self.client.clone().close().await.unwrap();
    }
}
