"""The tables of the store. `docs/store.md` describes them."""

APPLICATION_ID = 0x54475250  # "TGRP"
FORMAT = 1

TABLES = """
CREATE TABLE state (generation INTEGER NOT NULL, passages INTEGER NOT NULL);
INSERT INTO state VALUES (0, 0);

CREATE TABLE documents (
    key INTEGER PRIMARY KEY AUTOINCREMENT,  -- never used again, so it can key a cache
    id TEXT NOT NULL UNIQUE,
    digest TEXT NOT NULL,
    facts INTEGER NOT NULL,
    conflicts INTEGER NOT NULL
);
CREATE TABLE records (
    document INTEGER PRIMARY KEY,
    record BLOB NOT NULL,
    reasoning BLOB NOT NULL
);

CREATE TABLE events (
    key INTEGER PRIMARY KEY,
    document INTEGER NOT NULL,
    id TEXT NOT NULL,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    text TEXT NOT NULL,
    lemma TEXT NOT NULL,
    phrase TEXT NOT NULL,
    factuality TEXT NOT NULL,
    start_earliest INTEGER,
    start_latest INTEGER,
    end_earliest INTEGER,
    end_latest INTEGER,
    begins TEXT,
    ends TEXT,
    "when" TEXT,
    length TEXT,
    shape INTEGER NOT NULL,
    strict INTEGER NOT NULL
);
CREATE INDEX events_by_document ON events (document);
CREATE INDEX events_by_lemma ON events (lemma);
CREATE INDEX events_by_start ON events (start_earliest) WHERE start_earliest IS NOT NULL;
CREATE INDEX events_by_end ON events (end_latest) WHERE end_latest IS NOT NULL;
CREATE INDEX lasting_events ON events (start_latest) WHERE start_latest <= end_earliest;

CREATE TABLE passages (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    document INTEGER NOT NULL,
    heading_end INTEGER NOT NULL,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL
);
CREATE INDEX passages_by_document ON passages (document);
CREATE VIRTUAL TABLE words USING fts5(
    body, content='', tokenize='porter unicode61 remove_diacritics 2'
)
"""
