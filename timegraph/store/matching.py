"""Which events a few words pick out."""

from __future__ import annotations

import re
from collections.abc import Iterable

from timegraph.store.records import EventRow

_WORD = re.compile(r"[^\W_]+")


def words_of(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold()))


def matching_rows(rows: Iterable[EventRow], words: set[str]) -> list[EventRow]:
    """Events whose phrase has all the words. If some are named by one of them, only those:
    "strike" finds the strikes, not also "the strike *ended*"."""
    found = [row for row in rows if words <= words_of(f"{row.phrase} {row.text} {row.lemma}")]
    return [row for row in found if words & words_of(f"{row.text} {row.lemma}")] or found
