//! The statements on tournaments.

use crate::storage::sql::{Sql, both};

pub(super) const FIND: Sql = both("SELECT id FROM tournaments WHERE code = $1");

/// Takes an id and the version that is known. Gives the row only if it is another, and says whether
/// a game has ended that it has yet to count.
pub(super) const READ: Sql = both(
    "SELECT organiser_key, CASE WHEN version <> $2 THEN document END,
            EXISTS (SELECT 1 FROM awaited_games WHERE tournament_id = $1
                    AND (SELECT phase FROM games WHERE games.id = game_id) = 'finished')
     FROM tournaments WHERE id = $1",
);

/// A tournament is locked before any of its games, and never after one, so nothing can deadlock.
pub(super) const LOCK: Sql = Sql {
    sqlite: "SELECT organiser_key, document FROM tournaments WHERE id = $1",
    postgres: "SELECT organiser_key, document FROM tournaments WHERE id = $1 FOR UPDATE",
};

/// Takes a key and a count.
pub(super) const ORGANISED_BY: Sql =
    both("SELECT id FROM tournaments WHERE organiser_key = $1 ORDER BY changed_at DESC LIMIT $2");

/// These two take the id, the version, the stage, the time and the document; this one also the
/// code and the organiser's key.
pub(super) const INSERT: Sql = both(
    "INSERT INTO tournaments (id, version, stage, changed_at, document, code, organiser_key)
     VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING",
);
pub(super) const UPDATE: Sql = both(
    "UPDATE tournaments SET version = $2, stage = $3, changed_at = $4, document = $5 WHERE id = $1",
);

/// The tournaments that have a result to count. The look-up is a subquery so that no plan can
/// start from all the finished games.
pub(super) const BEHIND: Sql = both(
    "SELECT DISTINCT tournament_id FROM awaited_games
     WHERE (SELECT phase FROM games WHERE games.id = game_id) = 'finished'",
);

pub(super) const ENDED_GAMES: Sql = both(
    "SELECT x_key, o_key, creator_key, state FROM games WHERE id IN (
         SELECT game_id FROM awaited_games WHERE tournament_id = $1
         AND (SELECT phase FROM games WHERE games.id = game_id) = 'finished')",
);

/// Takes rows of a game and its tournament.
pub(super) const AWAIT_GAMES: Sql = Sql {
    sqlite: "INSERT INTO awaited_games SELECT value ->> 0, value ->> 1 FROM json_each($1)",
    postgres: "INSERT INTO awaited_games
               SELECT value ->> 0, value ->> 1 FROM json_array_elements($1::json)",
};

/// Takes ids.
pub(super) const STOP_AWAITING: Sql = Sql {
    sqlite: "DELETE FROM awaited_games WHERE game_id IN (SELECT value FROM json_each($1))",
    postgres: "DELETE FROM awaited_games
               WHERE game_id = ANY (ARRAY(SELECT json_array_elements_text($1::json)))",
};

/// Takes the times before which those that never began, and finished ones, have expired.
pub(super) const DELETE_EXPIRED: Sql = both(
    "DELETE FROM tournaments
     WHERE (stage = 'open' AND changed_at < $1) OR (stage = 'finished' AND changed_at < $2)",
);

/// Takes the id to start above.
pub(super) const EXPORT_NEXT: Sql = both(
    "SELECT organiser_key, document, changed_at FROM tournaments WHERE id > $1 ORDER BY id LIMIT 1",
);
