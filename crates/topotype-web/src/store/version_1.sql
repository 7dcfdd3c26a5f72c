-- Times are UTC, to the millisecond.

CREATE TABLE experiments (
    id INTEGER PRIMARY KEY,
    code TEXT NOT NULL UNIQUE,
    title TEXT NOT NULL,
    practice INTEGER NOT NULL,
    design TEXT NOT NULL, -- JSON
    created TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ'))
) STRICT;

CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    experiment INTEGER NOT NULL REFERENCES experiments,
    key TEXT NOT NULL, -- known only to the player's browser
    name TEXT NOT NULL,
    UNIQUE (experiment, key)
) STRICT;

CREATE TABLE walks (
    id INTEGER PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players,
    number INTEGER NOT NULL, -- from 0
    seed INTEGER NOT NULL,
    mean_degree INTEGER NOT NULL,
    model TEXT NOT NULL, -- JSON
    truth TEXT NOT NULL,
    nodes INTEGER NOT NULL,
    edges BLOB NOT NULL, -- pairs of little-endian 16-bit node numbers
    UNIQUE (player, number)
) STRICT;

CREATE TABLE moves (
    walk INTEGER NOT NULL REFERENCES walks,
    step INTEGER NOT NULL, -- 0 is the start
    node INTEGER NOT NULL,
    time TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')),
    PRIMARY KEY (walk, step)
) STRICT, WITHOUT ROWID;

CREATE TABLE answers (
    walk INTEGER PRIMARY KEY REFERENCES walks,
    answer TEXT NOT NULL,
    time TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ'))
) STRICT;
