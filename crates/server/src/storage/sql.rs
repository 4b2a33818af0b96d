//! Every statement. One that takes many games takes them as one JSON array, so that a batch of
//! any size is a single prepared statement and a single round trip.

#[derive(Clone, Copy)]
pub(super) struct Sql {
    pub(super) sqlite: &'static str,
    pub(super) postgres: &'static str,
}

const fn both(sql: &'static str) -> Sql {
    Sql { sqlite: sql, postgres: sql }
}

pub(super) const BEGIN_WRITING: Sql = Sql { sqlite: "BEGIN IMMEDIATE", postgres: "BEGIN" };
pub(super) const BEGIN_READING: Sql = both("BEGIN");
pub(super) const COMMIT: Sql = both("COMMIT");
pub(super) const PROBE_READING: Sql = both("SELECT writes FROM write_probe");
pub(super) const PROBE_WRITING: Sql = both("UPDATE write_probe SET writes = writes + 1");

pub(super) const GET: Sql =
    both("SELECT x_key, o_key, creator_key, state FROM games WHERE id = $1");

/// Takes ids. Every server locks rows in the same order, so batches cannot deadlock.
pub(super) const LOCK: Sql = Sql {
    sqlite: "SELECT x_key, o_key, creator_key, state
             FROM json_each($1) AS wanted CROSS JOIN games ON games.id = wanted.value",
    postgres: include_str!("../../sql/lock.sql"),
};

/// Takes whole rows. They are numbered in the order of the array.
pub(super) const INSERT: Sql = Sql {
    sqlite: "INSERT INTO games (id, version, phase, listed, x_key, o_key, creator_key,
                                machine_due, changed_at, state)
             SELECT value ->> 'id', value ->> 'version', value ->> 'phase', value ->> 'listed',
                    value ->> 'x_key', value ->> 'o_key', value ->> 'creator_key',
                    value ->> 'machine_due', value ->> 'changed_at', value ->> 'state'
             FROM jsonb_each($1) WHERE TRUE
             ON CONFLICT (id) DO NOTHING",
    postgres: "INSERT INTO games (id, version, phase, listed, x_key, o_key, creator_key,
                                  machine_due, changed_at, state)
               SELECT * FROM json_to_recordset($1::json) AS new (
                   id text, version bigint, phase text, listed boolean, x_key text, o_key text,
                   creator_key text, machine_due bigint, changed_at bigint, state text)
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

/// Takes whole rows, of games in which a seat was taken or that began or ended.
pub(super) const REFILE: Sql = Sql {
    sqlite: "UPDATE games
             SET version = value ->> 'version', machine_due = value ->> 'machine_due',
                 changed_at = value ->> 'changed_at', state = value ->> 'state',
                 phase = value ->> 'phase', x_key = value ->> 'x_key', o_key = value ->> 'o_key'
             FROM jsonb_each($1) WHERE games.id = value ->> 'id'",
    postgres: "UPDATE games
               SET version = new.version, machine_due = new.machine_due,
                   changed_at = new.changed_at, state = new.state,
                   phase = new.phase, x_key = new.x_key, o_key = new.o_key
               FROM json_to_recordset($1::json) AS new (
                   id text, version bigint, phase text, x_key text, o_key text,
                   machine_due bigint, changed_at bigint, state text)
               WHERE games.id = new.id",
};

/// Takes ids.
pub(super) const DELETE: Sql = Sql {
    sqlite: "DELETE FROM games WHERE id IN (SELECT value FROM json_each($1))",
    postgres: "DELETE FROM games WHERE id = ANY (ARRAY(SELECT json_array_elements_text($1::json)))",
};

/// Each list takes the `seq` to start below and a count, so a page costs the same at any depth.
pub(super) const LIST_ALL: Sql = both(
    "SELECT seq, state FROM games WHERE listed = TRUE AND seq < $1 ORDER BY seq DESC LIMIT $2",
);

pub(super) const LIST_BY_PHASE: Sql = both(
    "SELECT seq, state FROM games
     WHERE listed = TRUE AND seq < $1 AND phase = $3 ORDER BY seq DESC LIMIT $2",
);

pub(super) const LIST_BY_KEY: Sql = both(
    "SELECT * FROM (SELECT seq, state FROM games
                    WHERE seq < $1 AND x_key = $3 ORDER BY seq DESC LIMIT $2) AS as_x
     UNION
     SELECT * FROM (SELECT seq, state FROM games
                    WHERE seq < $1 AND o_key = $3 ORDER BY seq DESC LIMIT $2) AS as_o
     ORDER BY seq DESC LIMIT $2",
);

/// Takes an object from id to version. Returns those that are newer, and with no state, those
/// that are gone.
pub(super) const NEWER: Sql = Sql {
    sqlite: "SELECT seen.key, state FROM json_each($1) AS seen
             LEFT JOIN games ON games.id = seen.key
             WHERE version IS NULL OR version > seen.value",
    postgres: "SELECT seen.key, state FROM json_each_text($1::json) AS seen
               LEFT JOIN games ON games.id = seen.key
               WHERE version IS NULL OR version > seen.value::bigint",
};

/// Takes the latest due time to accept, the new due time and a count.
pub(super) const CLAIM_MACHINE_TURNS: Sql = Sql {
    sqlite: "UPDATE games SET machine_due = $2
             WHERE seq IN (SELECT seq FROM games WHERE machine_due <= $1
                           ORDER BY machine_due LIMIT $3)
             RETURNING state",
    postgres: "UPDATE games SET machine_due = $2
               WHERE seq = ANY (ARRAY(SELECT seq FROM games WHERE machine_due <= $1
                                      ORDER BY machine_due LIMIT $3 FOR UPDATE SKIP LOCKED))
               RETURNING state",
};

/// Takes a time and a count.
pub(super) const DELETE_ABANDONED: Sql = Sql {
    sqlite: "DELETE FROM games
             WHERE seq IN (SELECT seq FROM games
                           WHERE phase IN ('waiting', 'playing') AND changed_at < $1 LIMIT $2)",
    postgres: "DELETE FROM games
               WHERE seq = ANY (ARRAY(SELECT seq FROM games
                                      WHERE phase IN ('waiting', 'playing') AND changed_at < $1
                                      LIMIT $2 FOR UPDATE SKIP LOCKED))",
};

/// Takes the `seq` to start above and a count.
pub(super) const EXPORT: Sql = both(
    "SELECT seq, changed_at, x_key, o_key, creator_key, state FROM games
     WHERE seq > $1 ORDER BY seq LIMIT $2",
);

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
