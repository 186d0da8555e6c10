"""The state of one query while it runs."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import islice
from typing import Any, TypeVar

from rdflib import Variable

from timegraph.errors import QueryError
from timegraph.rdf.patterns import Patterns
from timegraph.rdf.terms import Term

MAX_ROWS = 2_000_000
Solution = dict[Variable, Term]
Item = TypeVar("Item")


class Deadline:
    def __init__(self, seconds: float | None) -> None:
        self._seconds = seconds
        self._end = None if seconds is None else time.monotonic() + seconds

    def check(self) -> None:
        if self._end is not None and time.monotonic() > self._end:
            raise self.error()

    def left(self) -> float | None:
        return None if self._end is None else max(self._end - time.monotonic(), 1e-3)

    def error(self) -> QueryError:
        return QueryError(f"the query ran past its time limit of {self._seconds:g} s")


@dataclass(frozen=True, slots=True)
class Run:
    patterns: Patterns
    deadline: Deadline
    fixed: Solution  # parameters, and within EXISTS the solution that is being tested
    kept: dict[object, Any] = field(default_factory=dict)  # by operator, for these fixed values
    now: datetime = field(default_factory=lambda: datetime.now(UTC))  # only for NOW()


Expression = Callable[[Run, Solution], Term]  # raises SPARQLError where SPARQL says "error"


def held(items: Iterable[Item]) -> list[Item]:
    """Rows in memory, up to a limit."""
    found = list(islice(items, MAX_ROWS + 1))
    check_size(len(found))
    return found


def check_size(rows: int) -> None:
    if rows > MAX_ROWS:
        raise QueryError(
            f"the query holds more than {MAX_ROWS:,} rows; fix one end of each relation in time,"
            " or add a LIMIT"
        )
