"""Tell news from history by the expressions that a text uses, passage by passage."""

from __future__ import annotations

from itertools import accumulate

from timegraph.analyser.times.choosing import days_apart
from timegraph.analyser.times.meanings import Meaning, Point, Shift, root
from timegraph.vocabulary.calendar import CalendarTime, Unit

RECENT_DAYS = 300  # a date this near the day of writing is news
_NEARBY = 12  # expressions on each side that make a passage
_MANY = 4  # a history has this many old dates for each sign of news


def _sign(meaning: Meaning, date: CalendarTime | None) -> int:
    """1 for "yesterday" or "on Tuesday", -1 for a date long past, 0 for what tells nothing."""
    first = root(meaning)
    if isinstance(first, Shift):
        return int(first.basis == "speech")
    if not isinstance(first, Point):
        return 0
    if first.time.year is None:
        return int(first.basis == "speech" or first.time.weekday is not None)
    if date is None:
        return -1
    age = -days_apart(first.time, date)
    if abs(age) <= RECENT_DAYS:
        return int(first.unit <= Unit.DAY)
    return -1 if age > (RECENT_DAYS if first.unit < Unit.YEAR else 2 * RECENT_DAYS) else 0


class Passages:
    def __init__(self, meanings: list[Meaning], date: CalendarTime | None) -> None:
        signs = [_sign(meaning, date) for meaning in meanings]
        self._news = [0, *accumulate(sign > 0 for sign in signs)]
        self._old = [0, *accumulate(sign < 0 for sign in signs)]
        # News says in its first lines when it happened, however much history follows.
        self.opens_as_news = date is not None and 1 in signs[:2]
        self._all_history = self._old[-1] > _MANY * max(self._news[-1], 2)

    def _nearby(self, counts: list[int], index: int) -> int:
        return counts[min(index + _NEARBY, len(counts) - 1)] - counts[max(index - _NEARBY, 0)]

    def old_dates(self, index: int) -> int:
        return self._nearby(self._old, index)

    def news_signs(self, index: int) -> int:
        return self._nearby(self._news, index)

    def is_history(self, index: int) -> bool:
        """Whether the expression with this index stands in an account of things long past."""
        if self._all_history and not self.opens_as_news:
            return True
        return self.old_dates(index) > _MANY * self.news_signs(index)

    def is_plainly_history(self, index: int) -> bool:
        return self.is_history(index) and self._old[-1] >= 3 and not self.opens_as_news
