use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};

use anyhow::Context;

use crate::Setup;
use crate::scratch::Scratch;

/// A running `noughts serve`. Dropping it kills it, with no chance to flush anything.
pub(crate) struct Server {
    process: Child,
    pub(crate) address: SocketAddr,
}

impl Server {
    pub(crate) fn start(setup: &Setup, database: &Scratch) -> anyhow::Result<Server> {
        Server::start_with(setup, database, "--no-rate-limit")
    }

    pub(crate) fn start_with(
        setup: &Setup,
        database: &Scratch,
        flag: &str,
    ) -> anyhow::Result<Server> {
        let mut process = Command::new(&setup.program)
            .args(["serve", "--listen", "127.0.0.1:0", flag])
            .env_remove("NOUGHTS_DATABASE")
            .env("DATABASE_URL", database.address())
            .env("RUST_LOG", "warn")
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot run {}", setup.program.display()))?;
        let mut line = String::new();
        BufReader::new(process.stdout.take().context("no output")?).read_line(&mut line)?;
        let address = line.trim().split_once("http://").context("the server did not start")?.1;
        Ok(Server { process, address: address.parse()? })
    }

    /// The most memory that it has held, in megabytes. Only Linux tells.
    pub(crate) fn peak_memory(&self) -> Option<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).ok()?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
        Some(line.trim().strip_suffix(" kB")?.parse::<f64>().ok()? * 1024.0 / 1e6)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

pub(crate) fn allow_many_files() -> anyhow::Result<()> {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let maximum = getrlimit(Resource::Nofile).maximum;
        setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum })?;
    }
    Ok(())
}
