//! The programs that drive browsers: `chromedriver`, `geckodriver`, and `WebKitWebDriver` under
//! `Xvfb`. Each is on the path, or named by a variable that is its name in capitals.

use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, geteuid, kill_process_group};
use serde_json::{Value, json};
use tempfile::TempDir;

/// Ends its programs and all that they started, also when a test fails.
pub(super) struct Driver {
    processes: Vec<Child>,
    /// Takes the browser's profile with it.
    folder: TempDir,
    pub(super) url: String,
    pub(super) capabilities: Value,
}

impl Driver {
    pub(super) fn chromium(mut options: Value) -> Driver {
        let mut arguments = vec![
            "--headless",
            "--window-size=1280,1000",
            "--disable-gpu",
            "--disable-quic",
            "--disable-component-update",
            "--disable-dev-shm-usage",
        ];
        // Chromium will not start as root with its sandbox on.
        arguments.extend(geteuid().is_root().then_some("--no-sandbox"));
        options["args"] = json!(arguments);
        let wishes =
            json!({ "goog:chromeOptions": options, "goog:loggingPrefs": { "browser": "ALL" } });
        let mut driver = Driver::new(wishes);
        let port = driver.start("chromedriver", &["--port=0"], "successfully on port ");
        driver.url += port.trim_end_matches('.');
        driver
    }

    pub(super) fn firefox() -> Driver {
        let mut driver = Driver::new(json!({ "moz:firefoxOptions": { "args": ["-headless"] } }));
        let port = driver.start("geckodriver", &["--port=0"], "Listening on 127.0.0.1:");
        driver.url += &port;
        driver
    }

    pub(super) fn webkit() -> Driver {
        let mut driver = Driver::new(json!({}));
        let display =
            driver.start("Xvfb", &["-displayfd", "1", "-screen", "0", "1280x1000x24"], "");
        // This driver cannot choose a port and say which.
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let mut command = driver.command("WebKitWebDriver");
        command.arg(format!("--port={port}")).env("DISPLAY", format!(":{display}"));
        driver.processes.push(command.spawn().expect("install webkit2gtk-driver"));
        driver.url += &port.to_string();
        driver
    }

    fn new(capabilities: Value) -> Driver {
        let (folder, url) = (TempDir::new().unwrap(), "http://127.0.0.1:".to_owned());
        Driver { processes: Vec::new(), folder, url, capabilities }
    }

    fn command(&self, program: &str) -> Command {
        let mut command =
            Command::new(std::env::var_os(program.to_uppercase()).unwrap_or(program.into()));
        command.env("TMPDIR", self.folder.path()).stderr(Stdio::null()).process_group(0);
        command
    }

    /// Starts `program`, and returns what it prints after `words`.
    fn start(&mut self, program: &str, arguments: &[&str], words: &str) -> String {
        let spawned = self.command(program).args(arguments).stdout(Stdio::piped()).spawn();
        let mut process = spawned.unwrap_or_else(|error| panic!("install {program}: {error}"));
        let mut lines =
            BufReader::new(process.stdout.take().unwrap()).lines().map_while(Result::ok);
        self.processes.push(process);
        let rest = lines.find_map(|line| Some(line.split_once(words)?.1.to_owned()));
        std::thread::spawn(move || lines.count());
        rest.unwrap_or_else(|| panic!("{program} did not start"))
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        for process in self.processes.iter_mut().rev() {
            let _ = kill_process_group(Pid::from_child(process), Signal::TERM);
            let _ = process.wait();
        }
    }
}
