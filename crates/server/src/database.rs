use std::path::{Path, PathBuf};
use std::{env, fmt, str::FromStr};

use etcetera::BaseStrategy;
use sqlx::ConnectOptions;
use sqlx::postgres::PgConnectOptions;
use sqlx::sqlite::SqliteConnectOptions;
use url::Url;

use crate::{Error, libpq};

const ON_DISK: &str = "games are always kept on disk";
const IF_FOREIGN: &str = "Unset it, or name the database for noughts in NOUGHTS_DATABASE";

/// Where games are kept: a SQLite file or a PostgreSQL database. As text it is a path or a
/// `postgres://` URL. It is never shown with its password.
#[derive(Clone)]
pub struct Database {
    pub(crate) location: Location,
    /// It came from `DATABASE_URL`, which may have been set for another program.
    pub(crate) may_be_foreign: bool,
}

#[derive(Clone)]
pub(crate) enum Location {
    Sqlite(PathBuf),
    Postgres(Box<PgConnectOptions>),
}

impl Database {
    /// A SQLite file, which a server makes if it is missing.
    pub fn sqlite(path: impl Into<PathBuf>) -> Database {
        Database { location: Location::Sqlite(path.into()), may_be_foreign: false }
    }

    /// What `DATABASE_URL` names, if it is set. Other programs read that variable too, so this
    /// database opens only if it is empty or already holds games.
    pub fn from_environment() -> Result<Option<Database>, Error> {
        let url = env::var("DATABASE_URL").ok().filter(|url| !url.is_empty());
        let database = url
            .map(|url| url.parse())
            .transpose()
            .map_err(|cause| Error::Setting(format!("DATABASE_URL: {cause}. {IF_FOREIGN}")))?;
        Ok(database.map(|database| Database { may_be_foreign: true, ..database }))
    }

    /// `games.sqlite` in `NOUGHTS_DATA_DIR`, or else in the platform's data folder for noughts.
    pub fn in_data_folder() -> Result<Database, Error> {
        let folder = match env::var_os("NOUGHTS_DATA_DIR").filter(|folder| !folder.is_empty()) {
            Some(folder) => PathBuf::from(folder),
            None => etcetera::choose_base_strategy()
                .map_err(|_| {
                    Error::Setting("there is no home folder; set NOUGHTS_DATA_DIR".into())
                })?
                .data_dir()
                .join("noughts"),
        };
        Ok(Database::sqlite(folder.join("games.sqlite")))
    }

    pub(crate) fn foreign(&self) -> Error {
        let cause = format!("DATABASE_URL names {self}, which has another program's tables");
        Error::Setting(format!("{cause}. {IF_FOREIGN}"))
    }

    pub(crate) fn failure(&self, cause: impl fmt::Display) -> Error {
        // These openings of sqlx's only repeat ours.
        let cause = cause.to_string().replace("error communicating with database: ", "");
        let cause = cause.replace("error returned from database: ", "");
        Error::Database { database: self.to_string(), cause }
    }
}

impl FromStr for Database {
    type Err = Error;

    /// The errors do not quote `text`, since a mistyped URL still holds its password.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let (scheme, rest) = text.split_once(':').unwrap_or(("", text));
        let path = match scheme.to_ascii_lowercase().as_str() {
            "postgres" | "postgresql" => {
                let url = Url::parse(text).ok().filter(|_| rest.starts_with("//"));
                let url = url.ok_or_else(malformed)?;
                let options = PgConnectOptions::from_url(&url).map_err(|_| malformed())?;
                let location = Location::Postgres(Box::new(libpq::with_tls_rules(options, &url)?));
                return Ok(Database { location, may_be_foreign: false });
            }
            "sqlite" | "file" => sqlite_path(rest.strip_prefix("//").unwrap_or(rest))?,
            _ if text.contains("://") || text.contains("password=") => {
                return Err(refuse("that kind of database address is not supported"));
            }
            _ => text.into(),
        };
        match path.to_str() {
            Some("") => Err(refuse("the database's path is empty")),
            Some(":memory:") => Err(refuse(ON_DISK)),
            _ => Ok(Database::sqlite(path)),
        }
    }
}

/// The file in what follows `sqlite://`. The server chooses its own options.
fn sqlite_path(rest: &str) -> Result<PathBuf, Error> {
    // Version 0.1.0 took the options for a part of the name, and such a file may hold games.
    if Path::new(rest).is_file() {
        return Ok(rest.into());
    }
    let (path, options) = rest.split_once('?').unwrap_or((rest, ""));
    if path == ":memory:" || options.split('&').any(|option| option == "mode=memory") {
        return Err(refuse(ON_DISK));
    }
    let options: SqliteConnectOptions = path.parse().map_err(|_| malformed())?;
    Ok(options.get_filename().to_owned())
}

fn malformed() -> Error {
    refuse("the database's URL is malformed")
}

fn refuse(why: &str) -> Error {
    let cure = "give a file's path, or postgres://USER:PASSWORD@HOST:PORT/DATABASE";
    Error::Setting(format!("{why}; {cure}"))
}

impl fmt::Display for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.location {
            Location::Sqlite(path) => path.display().fmt(f),
            Location::Postgres(options) => {
                let (user, port) = (options.get_username(), options.get_port());
                let socket = options.get_socket().map(|folder| folder.to_string_lossy());
                let host = socket.as_deref().unwrap_or(options.get_host());
                let name = options.get_database().unwrap_or(user);
                write!(f, "postgres://{user}@{host}:{port}/{name}")
            }
        }
    }
}

impl fmt::Debug for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_is_never_shown() {
        for text in [
            "postgres://ada:hunter2@db.example/games",
            "postgresql://ada@db.example/games?password=hunter2",
            "postgres://ada:hunter2@db.example:port/games",
            "postgres:/ada:hunter2@db.example/games",
            "mysql://ada:hunter2@db.example/games",
            "host=db.example password=hunter2",
        ] {
            let shown = format!("{:?}", text.parse::<Database>());
            assert!(!shown.contains("hunter2"), "{shown}");
        }
    }

    #[test]
    fn a_file_is_named_by_its_path_or_by_a_url() {
        for text in [
            "/srv/games.db",
            "sqlite:/srv/games.db",
            "sqlite:///srv/games.db",
            "sqlite:///srv/games.db?mode=rwc",
            "file:/srv/g%61mes.db?cache=shared",
        ] {
            assert_eq!(text.parse::<Database>().unwrap().to_string(), "/srv/games.db");
        }
        assert_eq!(r"C:\games.db".parse::<Database>().unwrap().to_string(), r"C:\games.db");
    }

    #[test]
    fn a_database_in_memory_is_refused() {
        for text in [":memory:", "sqlite::memory:", "sqlite://games?cache=shared&mode=memory"] {
            assert!(text.parse::<Database>().unwrap_err().to_string().contains(ON_DISK));
        }
    }
}
