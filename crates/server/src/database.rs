use std::path::PathBuf;
use std::{env, fmt, str::FromStr};

use etcetera::BaseStrategy;
use sqlx::postgres::PgConnectOptions;

use crate::Error;

/// Where games are kept: a SQLite file or a PostgreSQL database. As text it is a path or a
/// `postgres://` URL. It is never shown with its password.
#[derive(Clone)]
pub struct Database(pub(crate) Location);

#[derive(Clone)]
pub(crate) enum Location {
    Sqlite(PathBuf),
    Postgres(Box<PgConnectOptions>),
}

impl Database {
    /// A SQLite file, which a server makes if it is missing.
    pub fn sqlite(path: impl Into<PathBuf>) -> Database {
        Database(Location::Sqlite(path.into()))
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
        let refuse = |why: &str| {
            Error::Setting(format!(
                "{why}; give a file's path, or postgres://USER:PASSWORD@HOST:PORT/DATABASE"
            ))
        };
        let text = text.trim();
        let (scheme, rest) = text.split_once(':').unwrap_or(("", text));
        let path = match scheme.to_ascii_lowercase().as_str() {
            "postgres" | "postgresql" => {
                let options = text.parse().ok().filter(|_| rest.starts_with("//"));
                let options = options.ok_or_else(|| refuse("the database's URL is malformed"))?;
                return Ok(Database(Location::Postgres(Box::new(options))));
            }
            "sqlite" => rest.strip_prefix("//").unwrap_or(rest),
            _ if text.contains("://") || text.contains("password=") => {
                return Err(refuse("that kind of database address is not supported"));
            }
            _ => text,
        };
        match path {
            "" => Err(refuse("the database's path is empty")),
            ":memory:" => Err(refuse("games are always kept on disk")),
            path => Ok(Database::sqlite(path)),
        }
    }
}

impl fmt::Display for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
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
        for text in ["/srv/games.db", "sqlite:/srv/games.db", "sqlite:///srv/games.db"] {
            assert_eq!(text.parse::<Database>().unwrap().to_string(), "/srv/games.db");
        }
        assert_eq!(r"C:\games.db".parse::<Database>().unwrap().to_string(), r"C:\games.db");
    }
}
