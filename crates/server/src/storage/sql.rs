//! The statements on games. One that takes many games takes them as one JSON array, so that a batch of
//! any size is a single prepared statement and a single round trip.

#[derive(Clone, Copy)]
pub(super) struct Sql {
    pub(super) sqlite: &'static str,
    pub(super) postgres: &'static str,
}

pub(super) const fn both(sql: &'static str) -> Sql {
    Sql { sqlite: sql, postgres: sql }
}

pub(super) const BEGIN_WRITING: Sql = Sql { sqlite: "BEGIN IMMEDIATE", postgres: "BEGIN" };
pub(super) const BEGIN_READING: Sql = both("BEGIN");
pub(super) const COMMIT: Sql = both("COMMIT");
pub(super) const ROLL_BACK: Sql = both("ROLLBACK");
pub(super) const PROBE_READING: Sql = both("SELECT writes FROM write_probe");
pub(super) const PROBE_WRITING: Sql = both("UPDATE write_probe SET writes = writes + 1");

pub(super) const GET: Sql =
    both("SELECT x_key, o_key, creator_key, state FROM games WHERE id = $1");

/// Takes ids. Every server locks rows in the same order, so batches cannot deadlock.
pub(super) const LOCK: Sql = Sql {
    sqlite: "SELECT x_key, o_key, creator_key, state, flag_due
             FROM json_each($1) AS wanted CROSS JOIN games ON games.id = wanted.value",
    postgres: include_str!("../../sql/lock.sql"),
};

/// Takes whole rows. They are numbered in the order of the array.
pub(super) const INSERT: Sql = Sql {
    sqlite: "INSERT INTO games (id, version, phase, listed, extended, x_key, o_key, creator_key,
                                machine_due, flag_due, changed_at, state)
             SELECT value ->> 'id', value ->> 'version', value ->> 'phase', value ->> 'listed',
                    value ->> 'extended', value ->> 'x_key', value ->> 'o_key',
                    value ->> 'creator_key', value ->> 'machine_due', value ->> 'flag_due',
                    value ->> 'changed_at', value ->> 'state'
             FROM jsonb_each($1) WHERE TRUE
             ON CONFLICT (id) DO NOTHING",
    postgres: "INSERT INTO games (id, version, phase, listed, extended, x_key, o_key, creator_key,
                                  machine_due, flag_due, changed_at, state)
               SELECT * FROM json_to_recordset($1::json) AS new (
                   id text, version bigint, phase text, listed boolean, extended boolean,
                   x_key text, o_key text, creator_key text, machine_due bigint, flag_due bigint,
                   changed_at bigint, state text)
               ON CONFLICT (id) DO NOTHING",
};

/// Takes the columns that a move changes. It names no other, so that it touches no other index.
pub(super) const UPDATE: Sql = Sql {
    sqlite: "UPDATE games
             SET version = value ->> 'version', machine_due = value ->> 'machine_due',
                 changed_at = value ->> 'changed_at', state = value ->> 'state'
             FROM jsonb_each($1) WHERE games.id = value ->> 'id'",
    postgres: include_str!("../../sql/update.sql"),
};

/// Takes whole rows, of games with a new player, a new phase or a new deadline.
pub(super) const REFILE: Sql = Sql {
    sqlite: "UPDATE games
             SET version = value ->> 'version', machine_due = value ->> 'machine_due',
                 changed_at = value ->> 'changed_at', state = value ->> 'state',
                 phase = value ->> 'phase', x_key = value ->> 'x_key', o_key = value ->> 'o_key',
                 listed = value ->> 'listed', flag_due = value ->> 'flag_due'
             FROM jsonb_each($1) WHERE games.id = value ->> 'id'",
    postgres: "UPDATE games
               SET version = new.version, machine_due = new.machine_due,
                   changed_at = new.changed_at, state = new.state,
                   phase = new.phase, x_key = new.x_key, o_key = new.o_key,
                   listed = new.listed, flag_due = new.flag_due
               FROM json_to_recordset($1::json) AS new (
                   id text, version bigint, phase text, listed boolean, x_key text, o_key text,
                   machine_due bigint, flag_due bigint, changed_at bigint, state text)
               WHERE games.id = new.id",
};

/// Takes ids.
pub(super) const DELETE: Sql = Sql {
    sqlite: "DELETE FROM games WHERE id IN (SELECT value FROM json_each($1))",
    postgres: "DELETE FROM games WHERE id = ANY (ARRAY(SELECT json_array_elements_text($1::json)))",
};

/// Takes rows of an id, a reason and a time.
pub(super) const EXPLAIN_DELETIONS: Sql = Sql {
    sqlite: "INSERT INTO deleted_games SELECT value ->> 0, value ->> 1, value ->> 2
             FROM json_each($1) WHERE TRUE ON CONFLICT (id) DO NOTHING",
    postgres: "INSERT INTO deleted_games SELECT value ->> 0, value ->> 1, (value ->> 2)::bigint
               FROM json_array_elements($1::json) ON CONFLICT (id) DO NOTHING",
};
pub(super) const WHY_DELETED: Sql = both("SELECT reason FROM deleted_games WHERE id = $1");
pub(super) const FORGET_DELETIONS: Sql = both("DELETE FROM deleted_games WHERE deleted_at < $1");

/// The newest games of two runs of an index, so that a page costs the same at any depth.
macro_rules! list {
    ($first:literal, $second:literal) => {
        both(concat!(
            "SELECT x_key, o_key, creator_key, state, seq FROM games WHERE seq IN (
                 SELECT seq FROM (SELECT seq FROM games WHERE ",
            $first,
            " ORDER BY seq DESC LIMIT $3) AS one
                 UNION
                 SELECT seq FROM (SELECT seq FROM games WHERE ",
            $second,
            " ORDER BY seq DESC LIMIT $3) AS two
                 ORDER BY seq DESC LIMIT $3)
             ORDER BY seq DESC"
        ))
    };
}

/// Each list takes the `seq` to start below, the same for extended games, and a count.
pub(super) const LIST_ALL: Sql = list!(
    "listed = TRUE AND extended = FALSE AND seq < $1",
    "listed = TRUE AND extended = TRUE AND seq < $2"
);
pub(super) const LIST_BY_PHASE: Sql = list!(
    "phase = $4 AND listed = TRUE AND extended = FALSE AND seq < $1",
    "phase = $4 AND listed = TRUE AND extended = TRUE AND seq < $2"
);
pub(super) const LIST_BY_KEY: Sql = list!(
    "x_key = $4 AND seq < $1 AND (NOT extended OR seq < $2) AND phase <> 'offered'",
    "o_key = $4 AND seq < $1 AND (NOT extended OR seq < $2) AND phase <> 'offered'"
);

/// Takes an object from id to version. Returns those that are newer, and with no state, those
/// that are gone.
pub(super) const NEWER: Sql = Sql {
    sqlite: "SELECT seen.key, x_key, o_key, creator_key, state FROM json_each($1) AS seen
             LEFT JOIN games ON games.id = seen.key
             WHERE version IS NULL OR version > seen.value",
    postgres: "SELECT seen.key, x_key, o_key, creator_key, state
               FROM json_each_text($1::json) AS seen LEFT JOIN games ON games.id = seen.key
               WHERE version IS NULL OR version > seen.value::bigint",
};

pub(super) const READ_UPTIME: Sql = Sql {
    sqlite: "SELECT CAST(unixepoch('subsec') * 1000 AS INTEGER), seen_at, downtime,
                    EXISTS (SELECT 1 FROM games WHERE flag_due IS NOT NULL)
             FROM uptime",
    postgres: "SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint, seen_at, downtime,
                      EXISTS (SELECT 1 FROM games WHERE flag_due IS NOT NULL)
               FROM uptime",
};
pub(super) const LAST_TIMED_CHANGE: Sql =
    both("SELECT max(changed_at) FROM games WHERE flag_due IS NOT NULL");
/// Takes the time, the downtime, and the time of the beat that it follows.
pub(super) const BEAT: Sql =
    both("UPDATE uptime SET seen_at = $1, downtime = $2 WHERE seen_at = $3");

/// Takes an uptime and a count.
pub(super) const FLAGS_DUE: Sql =
    both("SELECT id, flag_due FROM games WHERE flag_due <= $1 ORDER BY flag_due LIMIT $2");

/// Takes the latest due time to accept, the new due time and a count.
pub(super) const CLAIM_MACHINE_TURNS: Sql = Sql {
    sqlite: "UPDATE games SET machine_due = $2
             WHERE seq IN (SELECT seq FROM games WHERE machine_due <= $1
                           ORDER BY machine_due LIMIT $3)
             RETURNING x_key, o_key, creator_key, state",
    postgres: "UPDATE games SET machine_due = $2
               WHERE seq = ANY (ARRAY(SELECT seq FROM games WHERE machine_due <= $1
                                      ORDER BY machine_due LIMIT $3 FOR UPDATE SKIP LOCKED))
               RETURNING x_key, o_key, creator_key, state",
};

/// Takes the `seq` to start above and a count. Returns the last of those games' `seq`.
pub(super) const END_OF_RUN: Sql = both(
    "SELECT max(seq) FROM (SELECT seq FROM games WHERE seq > $1 ORDER BY seq LIMIT $2) AS run",
);

/// Takes a run of `seq`, and the times before which unfinished and finished games have expired.
/// It walks the table, since an index of `changed_at` would be written at every move.
pub(super) const DELETE_EXPIRED: Sql = Sql {
    sqlite: "DELETE FROM games WHERE seq > $1 AND seq <= $2
             AND changed_at < CASE phase WHEN 'finished' THEN $4 ELSE $3 END
             AND NOT EXISTS (SELECT 1 FROM tournaments WHERE tournaments.id = creator_key)",
    postgres: "DELETE FROM games WHERE seq = ANY (ARRAY(
                   SELECT seq FROM games WHERE seq > $1 AND seq <= $2
                   AND changed_at < CASE phase WHEN 'finished' THEN $4 ELSE $3 END
                   AND NOT EXISTS (SELECT 1 FROM tournaments WHERE tournaments.id = creator_key)
                   FOR UPDATE SKIP LOCKED))",
};

/// Takes the `seq` to start above and a count.
pub(super) const EXPORT: Sql = both(
    "SELECT seq, changed_at, x_key, o_key, creator_key, state FROM games
     WHERE seq > $1 ORDER BY seq LIMIT $2",
);

pub(super) const READ_PROGRESS: Sql = both("SELECT document FROM progress WHERE token_key = $1");

/// Takes keys, in order, and returns a row for each. PostgreSQL can lock only a row that exists.
pub(super) const LOCK_PROGRESS: Sql = Sql {
    sqlite: "SELECT value, coalesce(document, '')
             FROM json_each($1) LEFT JOIN progress ON token_key = value",
    postgres: "INSERT INTO progress SELECT json_array_elements_text($1::json), ''
               ON CONFLICT (token_key) DO UPDATE SET document = progress.document
               RETURNING token_key, document",
};

/// Takes rows of a key and a document.
pub(super) const WRITE_PROGRESS: Sql = Sql {
    sqlite: "REPLACE INTO progress SELECT value ->> 0, value ->> 1 FROM json_each($1)",
    postgres:
        "INSERT INTO progress SELECT value ->> 0, value ->> 1 FROM json_array_elements($1::json)
               ON CONFLICT (token_key) DO UPDATE SET document = excluded.document",
};

/// Takes the key to start above and a count.
pub(super) const EXPORT_PROGRESS: Sql = both(
    "SELECT token_key, document FROM progress WHERE token_key > $1 ORDER BY token_key LIMIT $2",
);
/// PostgreSQL only. Takes what the export gives.
pub(super) const IMPORT_PROGRESS: Sql = both(
    "INSERT INTO progress SELECT value ->> 0, value ->> 1 FROM json_array_elements($1::json)
     ON CONFLICT (token_key) DO NOTHING",
);

pub(super) const ADD_SEEK: Sql = both(
    "INSERT INTO seeks (terms, token_key, name, expires_at) VALUES ($1, $2, $3, $4) RETURNING seq",
);
/// Takes a seek and the time.
pub(super) const LOOK_FOR_OPPONENT: Sql = both(
    "SELECT other.seq, other.token_key, other.name FROM seeks AS own LEFT JOIN seeks AS other
         ON other.terms = own.terms AND other.seq > own.seq AND other.token_key <> own.token_key
         AND other.game_id IS NULL AND other.expires_at > $2
     WHERE own.seq = $1 AND own.game_id IS NULL ORDER BY other.seq LIMIT 1",
);
/// Takes two seeks and a game.
pub(super) const PAIR_SEEKS: Sql = Sql {
    sqlite: "UPDATE seeks SET game_id = $3 WHERE seq IN ($1, $2) AND game_id IS NULL",
    postgres: "UPDATE seeks SET game_id = $3
               WHERE seq = ANY (ARRAY(SELECT seq FROM seeks WHERE seq IN ($1, $2) AND game_id IS NULL
                                      ORDER BY seq FOR UPDATE))",
};
pub(super) const END_SEEK: Sql = both("DELETE FROM seeks WHERE seq = $1 RETURNING game_id");
/// Those that a server left when it died.
pub(super) const FORGET_SEEKS: Sql = both("DELETE FROM seeks WHERE expires_at < $1");

/// PostgreSQL only. Takes a channel and a text. A notice is worth nothing after a crash, so its
/// commit waits for no disk.
pub(super) const NOTIFY: Sql =
    both("SELECT pg_notify($1, $2), set_config('synchronous_commit', 'off', TRUE)");

/// The names of the tables, but for those of the system and its extensions.
pub(super) const TABLES: Sql = Sql {
    sqlite: "SELECT name FROM sqlite_schema WHERE type = 'table'",
    postgres: "SELECT relname::text FROM pg_class JOIN pg_namespace AS schema ON schema.oid = relnamespace
               WHERE relkind IN ('r', 'p') AND nspname !~ '^(pg_|information_schema$)'
                 AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = pg_class.oid AND deptype = 'e')",
};

/// Run on each new connection to PostgreSQL.
pub(super) const POSTGRES_SESSION: &str = include_str!("../../sql/session.sql");

/// SQLite only. Takes a path.
pub(super) const VACUUM_INTO: &str = "VACUUM INTO $1";
pub(super) const COUNT: &str = "SELECT count(*) FROM games";
