-- A tournament's games have its id for their `creator_key`, and are kept for as long as it is.
CREATE TABLE tournaments (
    id            TEXT PRIMARY KEY,
    code          TEXT NOT NULL UNIQUE,
    organiser_key TEXT NOT NULL,
    version       INTEGER NOT NULL,
    stage         TEXT NOT NULL,
    changed_at    INTEGER NOT NULL,
    -- The players and the pairings, as a document that names its format.
    document      TEXT NOT NULL
) STRICT;
CREATE INDEX tournaments_by_organiser ON tournaments (organiser_key);

-- The games whose results their tournaments have yet to count.
CREATE TABLE awaited_games (
    game_id       TEXT PRIMARY KEY,
    tournament_id TEXT NOT NULL
) STRICT;
CREATE INDEX awaited_games_by_tournament ON awaited_games (tournament_id);
