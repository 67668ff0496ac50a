DROP VIEW saves;

-- The version of the stored form. upgrades/stored_rows.py rewrites whatever is behind.
ALTER TABLE games ADD COLUMN version INTEGER NOT NULL DEFAULT 1;
ALTER TABLE characters ADD COLUMN version INTEGER NOT NULL DEFAULT 1;

-- This and `steps` hold only games that are still in version 1.
ALTER TABLE outbox RENAME TO version_1_outbox;

-- The current encounter, as parts.py splits it. NULL is a part that is gone.
CREATE TABLE parts (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    name TEXT NOT NULL,
    value BLOB,
    PRIMARY KEY (game_id, name)
);

-- The parts that each of the latest steps changed, before and after.
CREATE TABLE undo_steps (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    step INTEGER NOT NULL,
    changes BLOB NOT NULL,
    PRIMARY KEY (game_id, step)
);

-- A long entry takes several rows, each but the first of which continues it.
ALTER TABLE log ADD COLUMN continues INTEGER NOT NULL DEFAULT 0;

-- What must still be posted.
CREATE TABLE outbox (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    record BLOB NOT NULL,
    events BLOB NOT NULL,
    PRIMARY KEY (game_id, number)
);

-- The parts that changed while a post was the latest unsent one, as they stood at that post.
CREATE TABLE post_parts (
    game_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    name TEXT NOT NULL,
    value BLOB,
    PRIMARY KEY (game_id, number, name),
    FOREIGN KEY (game_id, number) REFERENCES outbox ON DELETE CASCADE
);

-- The message that quiet posts are edited into. `number` is the last post that it shows.
CREATE TABLE boards (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    version INTEGER NOT NULL,
    board BLOB NOT NULL
);
