"""Queries run in processes of their own, since only a process can be stopped at any point."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import BrokenExecutor
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from timegraph.errors import QueryError
from timegraph.store import Store
from timegraph.workers import Cores

if TYPE_CHECKING:
    from rdflib.query import Result

Rendered = TypeVar("Rendered")
_MOST_AT_ONCE = 4


class OutOfTime(QueryError):
    """A query met the time limit, or waited that long for its turn."""


class Queries:
    def __init__(self, path: Path, timeout: float) -> None:
        self._path, self._timeout = path, timeout
        self._turns = threading.BoundedSemaphore(min(max(os.cpu_count() or 1, 2), _MOST_AT_ONCE))
        self._idle: list[Cores] = []
        self._busy: set[Cores] = set()

    def run(
        self,
        query: str,
        render: Callable[[Result], Rendered],
        bindings: Mapping[str, object] | None = None,
    ) -> Rendered:
        """Blocks until `render`, which runs beside the query, has turned its result into data."""
        if not self._turns.acquire(timeout=self._timeout):
            raise OutOfTime("the server is busy with other queries")
        try:
            worker = self._worker()
            self._busy.add(worker)
            work = partial(_run, self._path, render, dict(bindings or {}))
            try:
                return worker.submit(work, query).result(self._timeout)  # type: ignore[no-any-return]
            except TimeoutError as error:
                self._stop(worker)
                raise OutOfTime(f"the query ran past the limit of {self._timeout:g} s") from error
            except BrokenExecutor as error:
                self._stop(worker)
                raise QueryError("the query's process died, perhaps for lack of memory") from error
            finally:
                if worker in self._busy:
                    self._busy.discard(worker)
                    self._idle.append(worker)
        finally:
            self._turns.release()

    def close(self) -> None:
        for worker in (*self._idle, *self._busy):
            self._stop(worker)

    def _stop(self, worker: Cores) -> None:
        self._busy.discard(worker)
        worker.close()

    def _worker(self) -> Cores:
        try:
            return self._idle.pop()
        except IndexError:
            worker = Cores(1)
            # Loading the engine is no part of a query's time.
            worker.submit(partial(_run, self._path, bool, {}), "ASK {}").result()
            return worker


@cache
def _store(path: Path) -> Store:
    return Store(path, create=False)


def _run(
    path: Path, render: Callable[[Result], Rendered], bindings: dict[str, object], query: str
) -> Rendered:
    from timegraph.rdf import run_query

    return render(run_query(_store(path), query, bindings))
