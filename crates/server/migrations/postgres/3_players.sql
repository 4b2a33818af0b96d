-- What each token has achieved, as a document that names its own version.
CREATE TABLE progress (
    token_key text COLLATE "C" PRIMARY KEY,
    document  text NOT NULL
);

-- The people who wait for an opponent. A row lasts only as long as the request that made it.
CREATE TABLE seeks (
    seq        bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    -- The board, the rule and the clock.
    terms      text NOT NULL,
    token_key  text NOT NULL,
    name       text NOT NULL,
    expires_at bigint NOT NULL,
    -- Set once they are paired.
    game_id    text
);
CREATE INDEX seeks_by_terms ON seeks (terms, seq);
