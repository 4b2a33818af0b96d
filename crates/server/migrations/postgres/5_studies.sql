-- Each study, as a document that names its own version, with what a list shows of it.
CREATE TABLE studies (
    id         text COLLATE "C" PRIMARY KEY,
    owner_key  text NOT NULL,
    title      text NOT NULL,
    game       text NOT NULL,
    version    bigint NOT NULL,
    changed_at bigint NOT NULL,
    -- The length of the document, for its owner's quota.
    bytes      bigint NOT NULL,
    document   text NOT NULL
);
CREATE INDEX studies_by_owner ON studies (owner_key);
