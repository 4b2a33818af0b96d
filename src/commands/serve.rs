use std::io::{self, IsTerminal};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Duration;

use clap::builder::FalseyValueParser;
use noughts_server::{
    Config, Database, LogFormat, PublicUrl, Server, TrustedProxy, log_to_stderr, stop_signal,
};
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

use super::database::{named_database, server_failure};
use crate::options::parse_duration;
use crate::output::say;

const EXAMPLES: &str = "\
Examples:
  noughts serve                        play on this computer
  noughts serve --listen 0.0.0.0:3000  let phones on the same network join
  noughts serve --database postgres://noughts@localhost/noughts \\
    --public-url https://games.example.org --trusted-proxy 127.0.0.1";

/// Serve the game to browsers, and to terminals that use `noughts join`
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The address and port; 0.0.0.0:3000 lets other devices in
    #[arg(long, value_name = "ADDR", env = "NOUGHTS_LISTEN", value_parser = parse_address)]
    #[arg(default_value = "127.0.0.1:3000")]
    listen: SocketAddr,
    /// A SQLite file or a postgres:// URL [default: DATABASE_URL, or games.sqlite in the data folder]
    #[arg(long, value_name = "PATH|URL", env = "NOUGHTS_DATABASE", hide_env_values = true)]
    database: Option<String>,

    /// The address that visitors type, for links; with https, cookies are marked Secure
    #[arg(long, value_name = "URL", env = "NOUGHTS_PUBLIC_URL", help_heading = "Hosting")]
    public_url: Option<PublicUrl>,
    /// Believe X-Forwarded-For and X-Forwarded-Proto from these addresses or networks
    #[arg(long, value_name = "ADDR", env = "NOUGHTS_TRUSTED_PROXY", help_heading = "Hosting")]
    #[arg(value_delimiter = ',')]
    trusted_proxy: Vec<TrustedProxy>,
    /// Delete unfinished games that have not changed for this long, such as 30d
    #[arg(long, value_name = "DURATION", env = "NOUGHTS_REMOVE_ABANDONED")]
    #[arg(value_parser = parse_positive, help_heading = "Hosting")]
    remove_abandoned: Option<Duration>,
    /// Delete finished games once they are this old, such as 365d
    #[arg(long, value_name = "DURATION", env = "NOUGHTS_REMOVE_FINISHED")]
    #[arg(value_parser = parse_positive, help_heading = "Hosting")]
    remove_finished: Option<Duration>,
    /// Delete studies that have not changed for this long, such as 730d
    #[arg(long, value_name = "DURATION", env = "NOUGHTS_REMOVE_STUDIES")]
    #[arg(value_parser = parse_positive, help_heading = "Hosting")]
    remove_studies: Option<Duration>,
    /// text or json [default: text on a terminal, json elsewhere]
    #[arg(long, value_name = "FORMAT", env = "NOUGHTS_LOG_FORMAT", help_heading = "Hosting")]
    log_format: Option<LogFormat>,

    /// Lift the limits on each client's rates and sockets
    #[arg(long, env = "NOUGHTS_NO_RATE_LIMIT", help_heading = "Limits")]
    #[arg(value_parser = FalseyValueParser::new())]
    no_rate_limit: bool,
    /// The most live sockets in all
    #[arg(long, value_name = "N", env = "NOUGHTS_MAX_SOCKETS", help_heading = "Limits")]
    #[arg(default_value_t = Config::MAX_SOCKETS)]
    max_sockets: usize,
    /// How long a client may take to send its headers, or leave an answer unread
    #[arg(long, value_name = "DURATION", env = "NOUGHTS_CLIENT_TIMEOUT", default_value = "10s")]
    #[arg(value_parser = parse_positive, help_heading = "Limits")]
    client_timeout: Duration,
    /// The longest that the machine thinks about a move
    #[arg(long, value_name = "DURATION", env = "NOUGHTS_MACHINE_TIME", default_value = "1s")]
    #[arg(value_parser = parse_duration, help_heading = "Limits")]
    machine_time: Duration,
    /// The most games that may wait for the machine
    #[arg(long, value_name = "N", env = "NOUGHTS_MACHINE_QUEUE", help_heading = "Limits")]
    #[arg(default_value_t = Config::MACHINE_QUEUE)]
    machine_queue: usize,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let named = named_database(self.database.as_deref())?;
        let mut config =
            Config::new(named.map_or_else(Database::in_data_folder, Ok).map_err(server_failure)?);
        config.listen = self.listen;
        config.public_url = self.public_url;
        config.trusted_proxies = self.trusted_proxy;
        config.remove_abandoned = self.remove_abandoned;
        config.remove_finished = self.remove_finished;
        config.remove_studies = self.remove_studies;
        config.rate_limits = !self.no_rate_limit;
        config.max_sockets = self.max_sockets;
        config.client_timeout = self.client_timeout;
        config.machine_time = self.machine_time;
        config.machine_queue = self.machine_queue;
        log_to_stderr(self.log_format);
        tokio::runtime::Runtime::new()?.block_on(async {
            let (stop, database) = (stop_signal()?, config.database.to_string());
            let server = Server::bind(config).await.map_err(server_failure)?;
            // A server goes on serving even if nobody reads its output.
            let _ = say(welcome(&server, self.listen, &database));
            server.run(stop).await;
            Ok(())
        })
    }
}

fn welcome(server: &Server, asked: SocketAddr, database: &str) -> String {
    let address = server.address();
    let others = match server.shared_url() {
        Some(url) => format!("On other devices, open {url}\n\n{}\n", qr_code(&url)),
        None if asked.ip().is_unspecified() => "This computer seems to be on no network.".into(),
        None => format!("To let other devices in, add --listen 0.0.0.0:{}", address.port()),
    };
    let database = noughts_rules::printable(database);
    format!(
        "Play at http://{address}\n{others}\nGames are kept in {database}. Ctrl-C stops the server."
    )
}

/// The light modules are the ones drawn. On a terminal they are made white on black, so that the
/// code scans whatever the theme.
fn qr_code(url: &str) -> String {
    let Ok(code) = QrCode::new(url) else { return String::new() };
    let picture = code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
    let no_colour = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    if no_colour || !io::stdout().is_terminal() {
        return picture;
    }
    picture.lines().map(|line| format!("\x1b[97;40m{line}\x1b[0m")).collect::<Vec<_>>().join("\n")
}

/// Reads `ADDRESS:PORT`, `localhost:PORT`, or either half alone.
fn parse_address(text: &str) -> Result<SocketAddr, &'static str> {
    let text = text.trim().to_ascii_lowercase().replace("localhost", "127.0.0.1");
    let whole = text.parse().ok();
    let address_alone = || Some((text.parse::<IpAddr>().ok()?, 3000).into());
    let port_alone = || Some((Ipv4Addr::LOCALHOST, text.parse::<u16>().ok()?).into());
    let address = whole.or_else(address_alone).or_else(port_alone);
    address.ok_or("give an address and a port, as in 127.0.0.1:3000 or 0.0.0.0:3000")
}

fn parse_positive(text: &str) -> Result<Duration, String> {
    let duration = Some(parse_duration(text)?).filter(|duration| duration.as_millis() > 0);
    duration.ok_or_else(|| "the least is 1ms".into())
}
