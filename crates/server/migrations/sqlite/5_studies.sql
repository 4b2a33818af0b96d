-- Each study, as a document that names its own version, with what a list shows of it.
CREATE TABLE studies (
    id         TEXT PRIMARY KEY,
    owner_key  TEXT NOT NULL,
    title      TEXT NOT NULL,
    game       TEXT NOT NULL,
    version    INTEGER NOT NULL,
    changed_at INTEGER NOT NULL,
    -- The length of the document, for its owner's quota.
    bytes      INTEGER NOT NULL,
    document   TEXT NOT NULL
) STRICT;
CREATE INDEX studies_by_owner ON studies (owner_key);
