"""Labels that stand apart from the TempEval-3 texts: MATRES and event times."""

import re
from collections import defaultdict

from analysis.corpora import CORPORA

Labelled = tuple[str, str, str]  # id, label, id
DENSE_TEST = frozenset(
    """APW19980227.0489 APW19980227.0494 APW19980308.0201 APW19980418.0210 CNN19980126.1600.1104
    CNN19980213.2130.0155 NYT19980402.0453 PRI19980115.2000.0186 PRI19980306.2000.1675""".split()
)


def _rows(name: str) -> list[list[str]]:
    return [line.split("\t") for line in (CORPORA / name).read_text("utf-8").splitlines() if line]


def matres(*parts: str) -> dict[str, list[Labelled]]:
    """By document: which of two event instances starts first (BEFORE, AFTER, EQUAL or VAGUE)."""
    found = defaultdict(list)
    for part in parts:
        for document, _, _, first, second, label in _rows(f"matres/{part}.txt"):
            found[document].append((f"ei{first}", label, f"ei{second}"))
    return dict(found)


def event_times() -> dict[str, dict[str, str]]:
    """By document and `eid`: a day, bounds on a day, or such values for a beginning and an end."""
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for row in _rows("event-time/event-times_normalized.tab"):
        found[row[0]][row[4]] = row[7]
    return dict(found)


def begin_and_end(value: str) -> tuple[str, str]:
    """The two parts of an event time. They are the same for an event within one day."""
    found = re.fullmatch("beginPoint=(.*)endPoint=(.*)", value)
    return (found[1], found[2]) if found else (value, value)
