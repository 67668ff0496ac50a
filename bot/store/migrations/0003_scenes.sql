-- The scenes that each GM has saved. `key` is the name without letter case.
CREATE TABLE scenes (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    version INTEGER NOT NULL,
    prep BLOB NOT NULL,
    PRIMARY KEY (guild_id, user_id, key)
);
