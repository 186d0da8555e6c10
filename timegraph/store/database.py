"""Connections and transactions. Every SQLite error leaves here as a `StoreError`."""

from __future__ import annotations

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

from timegraph.errors import StoreError
from timegraph.store.schema import APPLICATION_ID, FORMAT, TABLES

_CAUSES = {
    sqlite3.SQLITE_BUSY: "another process is writing to this store; try again when it has finished",
    sqlite3.SQLITE_FULL: "the disk is full; everything stored so far is kept",
    sqlite3.SQLITE_IOERR: "the disk failed or is full; everything stored so far is kept",
    sqlite3.SQLITE_NOTADB: "not a timegraph store",
    sqlite3.SQLITE_CORRUPT: "the store is damaged",
    sqlite3.SQLITE_READONLY: "the store or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "cannot open the store; check the path and its permissions",
}


class Database:
    """Each transaction on a file borrows a connection of its own, so threads do not wait for one
    another. A database in memory has only one connection, which threads take in turns."""

    def __init__(self, path: str | os.PathLike[str] | None, create: bool, wait: float) -> None:
        self.path = None if path is None else Path(path).absolute()
        self.name = "store" if path is None else os.fspath(path)
        self._wait = wait
        self._turn: AbstractContextManager[object] = nullcontext()
        self._thread = threading.local()
        self._idle: list[sqlite3.Connection] = []
        self._closed = False
        if self.path is None:
            self._turn = threading.RLock()
        elif not create and not self.path.exists():
            raise StoreError(f"{self.name}: no such store")
        elif self.path.is_file() and self.path.stat().st_size == 1:  # SQLite takes it for empty
            raise StoreError(f"{self.name}: not a timegraph store")
        try:
            self._idle.append(self._connect("rwc" if create else "rw"))
            self._check_format(create or path is None)
        except BaseException as error:
            self.close()
            if isinstance(error, sqlite3.Error):
                raise self._explained(error) from error
            raise

    def _connect(self, mode: str) -> sqlite3.Connection:
        address = f"{self.path.as_uri()}?mode={mode}" if self.path else ":memory:"
        connection = sqlite3.connect(
            address, self._wait, isolation_level=None, check_same_thread=False, uri=True
        )
        try:
            connection.execute("PRAGMA synchronous = NORMAL")  # whole or absent, given the log
            connection.execute("PRAGMA secure_delete = ON")
            connection.execute("PRAGMA cache_size = -32000")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def _check_format(self, create: bool) -> None:
        with self.transaction() as connection:
            blank = _is_blank(connection)
        if blank and create:
            self._start_log()
            with self.transaction(write=True) as connection:
                if _is_blank(connection):  # still: another process may have got there first
                    for statement in TABLES.split(";"):
                        connection.execute(statement)
                    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                    connection.execute(f"PRAGMA user_version = {FORMAT}")
        elif blank:
            raise StoreError(f"{self.name}: no such store: the file is empty")
        with self.transaction() as connection:
            application, version = connection.execute(
                "SELECT * FROM pragma_application_id, pragma_user_version"
            ).fetchone()
        if application != APPLICATION_ID:
            raise StoreError(f"{self.name}: not a timegraph store")
        if version > FORMAT:
            raise StoreError(
                f"{self.name}: the store has format {version}, and this timegraph reads up to "
                f"format {FORMAT}; upgrade timegraph"
            )

    def _start_log(self) -> None:
        """SQLite does not wait for this one lock, so two processes that create a store must."""
        deadline = time.monotonic() + self._wait
        while True:
            try:
                self._idle[0].execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        """All that happens inside sees one state of the store. It may be entered again."""
        current = getattr(self._thread, "connection", None)
        try:
            if current is not None and write:  # it could not be rolled back on its own
                raise StoreError(f"{self.name}: cannot write while this thread is reading")
            if current is not None:
                yield current
                return
            with self._turn:
                connection = self._thread.connection = self._borrow()
                try:
                    connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                    yield connection
                    connection.execute("COMMIT")
                finally:
                    self._thread.connection = None
                    self._give_back(connection)
        except sqlite3.Error as error:
            raise self._explained(error) from error

    def _borrow(self) -> sqlite3.Connection:
        if self._closed:
            raise StoreError(f"{self.name}: the store is closed")
        try:
            return self._idle.pop()
        except IndexError:
            return self._connect("rw")

    def _give_back(self, connection: sqlite3.Connection) -> None:
        connection.rollback()
        self._idle.append(connection)
        if self._closed:
            self.close()

    def _explained(self, error: sqlite3.Error) -> StoreError:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        return StoreError(f"{self.name}: {_CAUSES.get(code, error)}")

    def close(self) -> None:
        self._closed = True
        idle, self._idle = self._idle, []
        for connection in idle:
            connection.close()


def _is_blank(connection: sqlite3.Connection) -> bool:
    return connection.execute("SELECT 1 FROM sqlite_master LIMIT 1").fetchone() is None
