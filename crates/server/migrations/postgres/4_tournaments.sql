-- A tournament's games have its id for their `creator_key`, and are kept for as long as it is.
CREATE TABLE tournaments (
    id            text COLLATE "C" PRIMARY KEY,
    code          text COLLATE "C" NOT NULL UNIQUE,
    organiser_key text COLLATE "C" NOT NULL,
    version       bigint NOT NULL,
    stage         text NOT NULL,
    changed_at    bigint NOT NULL,
    -- The players and the pairings, as a document that names its format.
    document      text NOT NULL
);
CREATE INDEX tournaments_by_organiser ON tournaments (organiser_key);

-- The games whose results their tournaments have yet to count.
CREATE TABLE awaited_games (
    game_id       text COLLATE "C" PRIMARY KEY,
    tournament_id text COLLATE "C" NOT NULL
);
CREATE INDEX awaited_games_by_tournament ON awaited_games (tournament_id);
