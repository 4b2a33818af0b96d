-- From here on `state` is a document of the server's own, which names its format. Rows in the
-- first format are read as they are, and rewritten at their next change.

-- Set while a clock runs: an uptime no later than the one at which a flag falls.
ALTER TABLE games ADD COLUMN flag_due bigint;
CREATE INDEX games_flag_due ON games (flag_due) WHERE flag_due IS NOT NULL;

-- Whether the game has a level or a rule that the first release's clients cannot read.
ALTER TABLE games ADD COLUMN extended boolean NOT NULL DEFAULT FALSE;
DROP INDEX games_listed;
DROP INDEX games_by_phase;
CREATE INDEX games_listed ON games (extended, seq) WHERE listed = TRUE;
CREATE INDEX games_by_phase ON games (phase, listed, extended, seq);

-- One row: when a server last looked after the clocks, and for how long in all none has.
CREATE TABLE uptime (seen_at bigint NOT NULL, downtime bigint NOT NULL);
INSERT INTO uptime VALUES (0, 0);

-- What to tell those who come looking for a game that a player has lately deleted.
CREATE TABLE deleted_games (
    id         text COLLATE "C" PRIMARY KEY,
    reason     text NOT NULL,
    deleted_at bigint NOT NULL
);
CREATE INDEX deleted_games_by_age ON deleted_games (deleted_at);
