"""Which events to show when there are too many."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeVar

from timegraph.reasoner import Placement

Item = TypeVar("Item")
Merit = tuple[float, int]
_MOST_COMPARED = 40  # in one stretch


def stretches(items: Sequence[Item], count: int) -> list[Sequence[Item]]:
    """
    >>> stretches("abcdefg", 3)
    ['ab', 'cd', 'efg']
    """
    return [items[len(items) * n // count : len(items) * (n + 1) // count] for n in range(count)]


def sample(items: Sequence[Item], limit: int, key: Callable[[Item], Merit]) -> Sequence[Item]:
    """The best of each of `limit` equal stretches."""
    if len(items) <= limit:
        return items
    return [max(it[:: len(it) // _MOST_COMPARED + 1], key=key) for it in stretches(items, limit)]


def merit(placement: Placement, phrase: str) -> Merit:
    """A sure date counts first, and then a phrase that says enough."""
    dates = (placement.when, placement.begins, placement.ends)
    sure = max((dated.confidence for dated in dates if dated), default=0.0)
    return round(sure, 1), min(len(phrase), 60)
