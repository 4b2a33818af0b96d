use std::fmt;
use std::str::FromStr;

use noughts_api::GameId;
use noughts_api::tournament::{IdOrCode, TournamentId};
use reqwest::Url;

/// A server, or a game or a tournament on it: `host:3000`, `https://host/games/ID` or
/// `https://host/join/CODE`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    /// With no slash at the end.
    pub(super) server: String,
    pub(super) game: Option<GameId>,
    pub(super) tournament: Option<IdOrCode>,
}

/// Why a text is no [`Address`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AddressError {
    /// It is no web address.
    #[error("give a game's link, or a server's address such as http://127.0.0.1:3000")]
    Malformed,
    /// What follows `/games/` is no id.
    #[error(transparent)]
    Game(#[from] noughts_api::GameIdError),
    /// What follows `/tournaments/` or `/join/` is no id or code.
    #[error("that is not the code or the id of a tournament; check that the whole link was copied")]
    Tournament,
}

impl Address {
    /// Whether it names a game, and not only a server.
    pub fn is_game(&self) -> bool {
        self.game.is_some()
    }

    /// Whether it names a tournament.
    #[doc(hidden)]
    pub fn is_tournament(&self) -> bool {
        self.tournament.is_some()
    }

    /// Whether it works on this computer only.
    pub(crate) fn is_loopback(&self) -> bool {
        let host = self.server.split('/').nth(2).unwrap_or_default();
        ["127.", "localhost", "[::1]", "0.0.0.0"].iter().any(|start| host.starts_with(start))
    }

    pub(super) fn of_game(&self, id: GameId) -> Address {
        Address { server: self.server.clone(), game: Some(id), tournament: None }
    }

    pub(super) fn of_tournament(&self, id: TournamentId) -> Address {
        Address { server: self.server.clone(), game: None, tournament: Some(IdOrCode::Id(id)) }
    }
}

impl FromStr for Address {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // A link copied out of a message often brings its brackets or full stop along.
        let text = text.trim().trim_start_matches('<').trim_end_matches(['>', '.', ',', ')']);
        let scheme = if text.contains("://") { "" } else { "http://" };
        let url = Url::parse(&format!("{scheme}{text}")).ok();
        let url = url.filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.ok_or(AddressError::Malformed)?;
        let path = url.path().trim_end_matches('/');
        let split = |folder| {
            let (prefix, rest) = path.rsplit_once(folder)?;
            Some((prefix.trim_end_matches("/api"), rest.split('/').next()?))
        };
        let (prefix, game, tournament) =
            match (split("/games/"), split("/tournaments/").or(split("/join/"))) {
                (Some((prefix, id)), _) => (prefix, Some(id.parse()?), None),
                (_, Some((prefix, id))) => {
                    (prefix, None, Some(id.parse().map_err(|_| AddressError::Tournament)?))
                }
                _ => (path, None, None),
            };
        Ok(Address { server: url.origin().ascii_serialization() + prefix, game, tournament })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.server)?;
        self.tournament.iter().try_for_each(|id| write!(f, "/tournaments/{id}"))?;
        self.game.map_or(Ok(()), |id| write!(f, "/games/{id}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_read_as_people_paste_it() {
        const GAME: &str = "https://example.org/games/0123456789abcdefghjk";
        for (text, clean) in [
            ("localhost:3000", "http://localhost:3000"),
            ("lab:3000/join/k7o-2lx", "http://lab:3000/tournaments/K7021X"),
            (" HTTP://[::1]:80/ ", "http://[::1]"),
            ("https://example.org/play/", "https://example.org/play"),
            ("<https://example.org/games/0123456789ABCDEFGHJK/?ply=2#top>", GAME),
            ("https://example.org/api/games/0123456789abcdefghjk/live.", GAME),
        ] {
            assert_eq!(text.parse::<Address>().unwrap().to_string(), clean);
        }
        for text in ["", "ftp://example.org", "no such thing", "example.org/games/0123"] {
            assert!(text.parse::<Address>().is_err(), "{text}");
        }
    }
}
