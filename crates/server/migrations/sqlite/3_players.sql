-- What each token has achieved, as a document that names its own version.
CREATE TABLE progress (
    token_key TEXT PRIMARY KEY,
    document  TEXT NOT NULL
) STRICT;

-- The people who wait for an opponent. A row lasts only as long as the request that made it.
CREATE TABLE seeks (
    seq        INTEGER PRIMARY KEY AUTOINCREMENT,
    -- The board, the rule and the clock.
    terms      TEXT NOT NULL,
    token_key  TEXT NOT NULL,
    name       TEXT NOT NULL,
    expires_at INTEGER NOT NULL,
    -- Set once they are paired.
    game_id    TEXT
) STRICT;
CREATE INDEX seeks_by_terms ON seeks (terms, seq);
