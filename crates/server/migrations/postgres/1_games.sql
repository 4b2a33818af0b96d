-- `state` is the game, as the JSON that clients see. The other columns hold what clients must not
-- see, or repeat a part of the state for an index. Times are milliseconds since 1970.
CREATE TABLE games (
    seq         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    id          text COLLATE "C" NOT NULL UNIQUE,
    version     bigint NOT NULL,
    phase       text COLLATE "C" NOT NULL,
    listed      boolean NOT NULL,
    -- Hashes of tokens.
    x_key       text COLLATE "C",
    o_key       text COLLATE "C",
    creator_key text COLLATE "C" NOT NULL,
    -- Set while it is the machine's turn: the time from which any server may make that move.
    machine_due bigint,
    changed_at  bigint NOT NULL,
    state       text NOT NULL
) WITH (fillfactor = 80);

-- A move between people changes no indexed column until the game ends. With the room left in each
-- page, such a move then writes to no index.
CREATE INDEX games_listed ON games (seq) WHERE listed = TRUE;
CREATE INDEX games_by_phase ON games (phase, listed, seq);
CREATE INDEX games_by_x ON games (x_key, seq) WHERE x_key IS NOT NULL;
CREATE INDEX games_by_o ON games (o_key, seq) WHERE o_key IS NOT NULL;
CREATE INDEX games_machine_due ON games (machine_due) WHERE machine_due IS NOT NULL;

-- One row, changed to learn whether writing works.
CREATE TABLE write_probe (writes bigint NOT NULL);
INSERT INTO write_probe VALUES (0);
