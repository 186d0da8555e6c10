"""The store: whole documents in, and entries, events and passages out."""

from __future__ import annotations

import os
import zlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from functools import lru_cache, partial
from pathlib import Path
from sqlite3 import Connection
from typing import Any, Self, TypeVar

from timegraph.errors import InputError, StoreError, UnknownDocument
from timegraph.reasoner import Reasoning
from timegraph.store import passages
from timegraph.store.corrections import Correction, corrected
from timegraph.store.database import Database
from timegraph.store.encoding import Record, decode, decode_corrections, decode_reasoning
from timegraph.store.matching import matching_rows, words_of
from timegraph.store.preparing import prepare, reason_about
from timegraph.store.records import BOUNDARY, Entry, EventRow, Hit, Prepared
from timegraph.store.text import is_storable
from timegraph.vocabulary.calendar import Moment

Value = TypeVar("Value")
CACHED_ENTRIES = 512
HAPPENED = "factuality IN ('happened', 'hedged')"
_IS_EVENT = f"shape != {BOUNDARY}"
_COLUMNS = ", ".join(f'events."{name}"' for name in EventRow._fields[1:])
_SELECT_EVENTS = (
    f"SELECT documents.id, {_COLUMNS} FROM events JOIN documents ON documents.key = document"
)
_INSERT_EVENT = f"INSERT INTO events VALUES (NULL{', ?' * len(EventRow._fields)})"
_as_row: Callable[[Any], EventRow] = partial(tuple.__new__, EventRow)


class Store:
    """A file, or memory if `path` is None. Any number of threads and processes may use a file.

    A writer waits up to `wait` seconds for another to finish. Readers never wait.
    """

    def __init__(
        self, path: str | os.PathLike[str] | None = None, create: bool = True, wait: float = 30.0
    ) -> None:
        self._database = Database(path, create, wait)
        self._entry = lru_cache(CACHED_ENTRIES)(partial(_read_entry, self._database))
        self._derived: dict[object, tuple[int, Any]] = {}

    @property
    def path(self) -> Path | None:
        return self._database.path

    def reading(self) -> AbstractContextManager[Connection]:
        """Inside this block the calling thread sees one state, whatever others write."""
        return self._database.transaction()

    @property
    def generation(self) -> int:
        """A number that changes with every write, by any process."""
        return int(self._column("SELECT generation FROM state")[0])

    def derived(self, build: Callable[[Store], Value]) -> Value:
        """`build(self)`, worked out once and kept until the store changes."""
        with self.reading():
            generation = self.generation
            kept = self._derived.get(build)
            if kept is None or kept[0] != generation:
                kept = self._derived[build] = generation, build(self)
            return kept[1]

    def put(self, prepared: Iterable[Prepared]) -> None:
        """Write all the documents or none. Each replaces the one that has its id."""
        batch = list(prepared)  # before the lock is taken: making them may be slow
        if batch:
            with self._database.transaction(write=True) as connection:
                for document in batch:
                    self._replace(connection, document)

    def remove(self, id: str) -> None:
        with self._database.transaction(write=True) as connection:
            self._delete(connection, self._key(id), id)

    def correct(self, id: str, correction: Correction) -> None:
        """Store a correction, in place of any earlier one on the same matter."""
        self._change_corrections(
            id, lambda stored: [*(c for c in stored if not correction.overrules(c)), correction]
        )

    def withdraw(self, id: str, correction: Correction | None = None) -> None:
        """Take back one correction of a document, or all of them."""
        self._change_corrections(
            id, lambda stored: [c for c in stored if correction not in (None, c)]
        )

    def ids(self) -> list[str]:
        """In order of id, so that the order of writing shows nowhere."""
        return self._column("SELECT id FROM documents ORDER BY id")

    def ids_with_conflicts(self) -> list[str]:
        return self._column("SELECT id FROM documents WHERE conflicts ORDER BY id")

    def ids_of_facts(self) -> list[str]:
        return self._column("SELECT id FROM documents WHERE facts ORDER BY id")

    def digest(self, id: str) -> str | None:
        """What the writer of this document said that it was made from. None if there is none."""
        found = self._by_id("digest", id)
        return found[0] if found else None

    def load(self, id: str) -> Entry:
        with self.reading():
            return self._entry(self._key(id), id)

    def reasoning(self, id: str) -> Reasoning:
        """As in `load`, for a pass over many documents: no text is read, and nothing is kept."""
        with self.reading():
            stored = _read(self._database, "reasoning", self._key(id), id, decode_reasoning)
            return stored or self.load(id).reasoning

    def corrections(self, id: str) -> tuple[Correction, ...]:
        with self.reading():
            return _read(self._database, "record", self._key(id), id, decode_corrections)

    def search(
        self, groups: Iterable[Sequence[str]], limit: int, doc: str | None = None
    ) -> list[Hit]:
        """The best passages for any of the groups. Each is a word and then its alternatives."""
        with self.reading() as connection:
            within = range(1 << 62)
            if doc is not None:
                keys = self._column("SELECT key FROM passages WHERE document = ?", self._key(doc))
                within = range(min(keys), max(keys) + 1) if keys else range(0)
            (total,) = self._column("SELECT passages FROM state")
            return passages.search(connection, groups, limit, within, total)

    def events(
        self, doc: str | None = None, matching: str | None = None, happened: bool = False
    ) -> list[EventRow]:
        """Events by document id and then in reading order.

        `matching` holds words of the event or its phrase. `happened` leaves out the planned,
        denied and counterfactual.
        """
        words = words_of(matching or "")
        if matching and not words:
            return []
        conditions = [_IS_EVENT, *[HAPPENED] * happened]
        values: list[Any] = []
        for word in sorted(filter(str.isascii, words))[:8]:  # a sieve; LIKE folds only ASCII
            conditions.append("(phrase LIKE ? OR lemma LIKE ? OR text LIKE ?)")
            values += [f"%{word}%"] * 3
        with self.reading():
            if doc is not None:
                conditions.append("document = ?")
                values.append(self._key(doc))
            rows = self.events_where(" AND ".join(conditions), values)
        return sorted(matching_rows(rows, words) if words else rows, key=_reading_order)

    def events_between(
        self, earliest: Moment | None, latest: Moment | None, doc: str | None = None
    ) -> list[EventRow]:
        """Events that happened, and whose bounds prove that they lie wholly within the limits.

        A limit of None is open. Ends may coincide.
        """
        conditions = [_IS_EVENT, HAPPENED]
        if earliest is not None:
            conditions.append("start_earliest >= :earliest")
        if latest is not None:
            conditions.append("end_latest <= :latest")
        if earliest is not None and latest is not None:
            conditions.append("start_earliest <= :latest")  # implied; it narrows the index
        values = {"earliest": earliest, "latest": latest}
        with self.reading():
            if doc is not None:
                conditions.append("document = :document")
                values["document"] = self._key(doc)
            rows = self.events_where(" AND ".join(conditions), values)
        return sorted(rows, key=_reading_order)

    def events_where(self, condition: str, values: Any = ()) -> list[EventRow]:
        """Rows that meet an SQL condition on `events` and `documents`, in no fixed order."""
        with self.reading() as connection:
            cursor = connection.execute(f"{_SELECT_EVENTS} WHERE {condition}", values)
            return list(map(_as_row, cursor))

    def close(self) -> None:
        self._database.close()
        self._entry.cache_clear()
        self._derived.clear()

    def __contains__(self, id: object) -> bool:
        return bool(self._by_id("key", id))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Store {self.path or 'in memory'}>"

    def _column(self, query: str, *values: object) -> list[Any]:
        with self.reading() as connection:
            return [row[0] for row in connection.execute(query, values)]

    def _by_id(self, column: str, id: object) -> list[Any]:
        if not isinstance(id, str) or not is_storable(id):
            return []
        return self._column(f"SELECT {column} FROM documents WHERE id = ?", id)

    def _key(self, id: str) -> int:
        found = self._by_id("key", id)
        if not found:
            raise UnknownDocument(f"no document has the id {id!r}")
        return int(found[0])

    def _change_corrections(
        self, id: str, change: Callable[[Sequence[Correction]], Sequence[Correction]]
    ) -> None:
        with self._database.transaction(write=True) as connection:
            document, stored, facts = _read_record(self._database, self._key(id), id)
            changed = change(stored)
            if facts and changed:
                raise InputError(f"{id!r} holds your own facts: change them and add them again")
            self._replace(connection, prepare(id, document, changed, self.digest(id) or "", facts))

    def _replace(self, connection: Connection, new: Prepared) -> None:
        for key in self._by_id("key", new.id):
            kept = self._delete(connection, key, new.id)
            if kept and new.inherits_corrections and not new.is_facts:
                new = prepare(new.id, decode(new.id, new.record)[0], kept, new.digest)
        key = connection.execute(
            "INSERT INTO documents VALUES (NULL, ?, ?, ?, ?)",
            (new.id, new.digest, new.is_facts, new.conflicts),
        ).lastrowid
        connection.execute("INSERT INTO records VALUES (?, ?, ?)", (key, new.record, new.reasoning))
        connection.executemany(_INSERT_EVENT, [(key, *row) for row in new.events])
        for *place, words in new.passages:
            passage = connection.execute(
                "INSERT INTO passages VALUES (NULL, ?, ?, ?, ?)", (key, *place)
            ).lastrowid
            connection.execute("INSERT INTO words (rowid, body) VALUES (?, ?)", (passage, words))
        _count_write(connection, len(new.passages))

    def _delete(self, connection: Connection, key: int, id: str) -> tuple[Correction, ...]:
        """Returns the corrections that went with the document."""
        places = connection.execute(
            "SELECT key, heading_end, start, end FROM passages WHERE document = ?", [key]
        ).fetchall()
        try:
            document, corrections, _ = _read_record(self._database, key, id)
        except StoreError:  # damaged: its words stay in the index, and lead nowhere
            corrections = ()
        else:
            connection.executemany(
                "INSERT INTO words (words, rowid, body) VALUES ('delete', ?, ?)",
                [(passage, passages.indexed_words(document.text, *at)) for passage, *at in places],
            )
        for table in ("passages", "events", "records"):
            connection.execute(f"DELETE FROM {table} WHERE document = ?", [key])
        connection.execute("DELETE FROM documents WHERE key = ?", [key])
        _count_write(connection, -len(places))
        return corrections


def _count_write(connection: Connection, new_passages: int) -> None:
    connection.execute(
        "UPDATE state SET generation = generation + 1, passages = passages + ?", [new_passages]
    )


def _reading_order(row: EventRow) -> tuple[str, int, str]:
    return row.doc, row.start, row.id


def _read(
    database: Database, column: str, key: int, id: str, read: Callable[[bytes], Value]
) -> Value:
    with database.transaction() as connection:
        query = f"SELECT {column} FROM records WHERE document = ?"
        try:
            return read(connection.execute(query, [key]).fetchone()[0])
        except (zlib.error, ValueError, KeyError, TypeError) as error:
            raise StoreError(f"{database.name}: the {column} of {id!r} is damaged") from error


def _read_record(database: Database, key: int, id: str) -> Record:
    return _read(database, "record", key, id, partial(decode, id))


def _read_entry(database: Database, key: int, id: str) -> Entry:
    analysis, corrections, facts = _read_record(database, key, id)
    document = corrected(analysis, corrections)
    reasoning = _read(database, "reasoning", key, id, decode_reasoning)
    return Entry(
        id, document, analysis, reasoning or reason_about(document, facts), corrections, facts
    )
