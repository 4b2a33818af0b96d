//! A browser with a profile of its own, driven as a person would.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};

use crate::visitor::http_client;

/// Long enough for a loaded machine. Nothing waits this long unless it fails.
const PATIENCE: Duration = Duration::from_secs(60);

pub(super) struct Browser {
    pub(super) client: Client,
    driver: Driver,
}

/// Ends chromedriver, and through it the browser, also when a test fails.
struct Driver {
    process: Child,
    address: String,
}

impl Driver {
    fn start() -> Driver {
        let program = std::env::var_os("CHROMEDRIVER").unwrap_or("chromedriver".into());
        let process = Command::new(program).arg("--port=0").stdout(Stdio::piped()).spawn();
        let mut driver =
            Driver { process: process.expect("install chromedriver"), address: String::new() };
        let mut lines = BufReader::new(driver.process.stdout.take().unwrap()).lines();
        let port = lines.by_ref().map_while(Result::ok).find_map(|line| {
            Some(line.split_once("successfully on port ")?.1.trim_end_matches('.').to_owned())
        });
        std::thread::spawn(move || lines.map_while(Result::ok).count());
        driver.address = format!("127.0.0.1:{}", port.expect("chromedriver names its port"));
        driver
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        use std::io::{Read, Write};
        if let Ok(mut stream) = std::net::TcpStream::connect(&self.address) {
            let _ = stream.set_read_timeout(Some(PATIENCE));
            let _ = write!(stream, "GET /shutdown HTTP/1.1\r\nHost: {}\r\n\r\n", self.address);
            let _ = stream.read(&mut [0]);
        }
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl Browser {
    pub(super) async fn new() -> Browser {
        Browser::with_options(json!({})).await
    }

    pub(super) async fn without_javascript() -> Browser {
        let blocked = json!({ "profile.managed_default_content_settings.javascript": 2 });
        Browser::with_options(json!({ "prefs": blocked })).await
    }

    /// A touch screen 360 pixels wide.
    pub(super) async fn phone() -> Browser {
        let screen = json!({ "width": 360, "height": 740, "pixelRatio": 1, "touch": true });
        Browser::with_options(json!({ "mobileEmulation": { "deviceMetrics": screen } })).await
    }

    async fn with_options(mut options: Value) -> Browser {
        let driver = Driver::start();
        let mut arguments = vec![
            "--headless",
            "--window-size=1280,1000",
            "--disable-gpu",
            "--disable-quic",
            "--disable-component-update",
            "--disable-dev-shm-usage",
        ];
        // Chromium will not start as root with its sandbox on.
        if Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n") {
            arguments.push("--no-sandbox");
        }
        options["args"] = json!(arguments);
        let wishes =
            json!({ "goog:chromeOptions": options, "goog:loggingPrefs": { "browser": "ALL" } });
        let client = ClientBuilder::new(HttpConnector::new())
            .capabilities(wishes.as_object().unwrap().clone())
            .connect(&format!("http://{}", driver.address))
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
            tokio::time::sleep(Duration::from_millis(40)).await;
        }
    }

    /// Waits until something matches `selector` and holds `words`.
    pub(super) async fn sees(&self, selector: &str, words: &str) {
        let script = "return [...document.querySelectorAll(arguments[0])]
            .some((it) => it.textContent.includes(arguments[1])) && document.readyState === 'complete'";
        self.eventually(&format!("'{words}' in {selector}"), async || {
            let found = self.client.execute(script, vec![json!(selector), json!(words)]).await;
            (found.ok()? == json!(true)).then_some(())
        })
        .await;
    }

    pub(super) async fn count(&self, selector: &str) -> usize {
        self.client.find_all(Locator::Css(selector)).await.unwrap().len()
    }

    pub(super) async fn click(&self, selector: &str) {
        self.sees("main:not([aria-busy])", "").await;
        self.eventually(&format!("a click on {selector}"), async || {
            self.client.find(Locator::Css(selector)).await.ok()?.click().await.ok()
        })
        .await;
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
        use fantoccini::actions::{InputSource, KeyAction, KeyActions};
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
        let url = format!("http://{}/session/{session}/se/log", self.driver.address);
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
