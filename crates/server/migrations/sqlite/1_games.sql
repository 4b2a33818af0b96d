-- `state` is the game, as the JSON that clients see. The other columns hold what clients must not
-- see, or repeat a part of the state for an index. Times are milliseconds since 1970.
CREATE TABLE games (
    seq         INTEGER PRIMARY KEY,
    id          TEXT NOT NULL UNIQUE,
    version     INTEGER NOT NULL,
    phase       TEXT NOT NULL,
    listed      INTEGER NOT NULL,
    -- Hashes of tokens.
    x_key       TEXT,
    o_key       TEXT,
    creator_key TEXT NOT NULL,
    -- Set while it is the machine's turn: the time from which any server may make that move.
    machine_due INTEGER,
    changed_at  INTEGER NOT NULL,
    state       TEXT NOT NULL
) STRICT;

-- A move between people changes no indexed column until the game ends.
CREATE INDEX games_listed ON games (seq) WHERE listed = TRUE;
CREATE INDEX games_by_phase ON games (phase, listed, seq);
CREATE INDEX games_by_x ON games (x_key, seq) WHERE x_key IS NOT NULL;
CREATE INDEX games_by_o ON games (o_key, seq) WHERE o_key IS NOT NULL;
CREATE INDEX games_machine_due ON games (machine_due) WHERE machine_due IS NOT NULL;

-- One row, changed to learn whether writing works.
CREATE TABLE write_probe (writes INTEGER NOT NULL) STRICT;
INSERT INTO write_probe VALUES (0);
