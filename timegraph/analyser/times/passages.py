"""Tell news from history by the expressions that a text uses, passage by passage."""

from __future__ import annotations

from functools import cached_property
from itertools import accumulate, pairwise

from timegraph.analyser.times.choosing import days_apart
from timegraph.analyser.times.clauses import Tense
from timegraph.analyser.times.meanings import Point, Shift, root
from timegraph.analyser.times.mentions import Mention
from timegraph.vocabulary.calendar import CalendarTime, Unit

RECENT_DAYS = 300  # a date this near the day of writing is news
_NEARBY = 12  # expressions on each side that make a passage
_LEAD = 120  # tokens
_MANY = 4  # a history has this many old dates for each sign of news


def sign_of_news(mention: Mention, date: CalendarTime | None) -> int:
    """1 for "yesterday" or "on Tuesday", -1 for a date long past, 0 for what tells nothing."""
    first = root(mention.meaning)
    text = mention.around.text.lower()
    if text == "overnight" or (text == "today" and mention.tense == Tense.PRESENT):
        return 0  # "today" may mean "nowadays"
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


def _age(mention: Mention, date: CalendarTime) -> float:
    first = root(mention.meaning)
    return -days_apart(first.time, date) if isinstance(first, Point) else 0


def _opens_as_news(mentions: list[Mention], signs: list[int]) -> bool:
    """News says at once when it happened or who said so, however much history follows."""
    if not mentions or 1 in [sign for sign in signs if sign][:2]:
        return True
    points = (root(mention.meaning) for mention in mentions)
    first = next((each for each in points if isinstance(each, Point | Shift)), None)
    if isinstance(first, Point) and first.time.year is None and first.time.month:
        return True
    tokens = mentions[0].around.tokens
    lead = tokens.lower[: tokens.sentences[:2][-1][1]]
    dated = any(
        sign < 0 and each.around.sentence[0] == 0
        for each, sign in zip(mentions, signs[:3], strict=False)
    )
    quotes = any(
        word in ("said", "says") and before not in ("is", "are", "was", "were", "been", "be")
        for before, word in pairwise(lead)
    )
    return quotes and (not dated or 1 in signs)


class Passages:
    def __init__(self, mentions: list[Mention], date: CalendarTime | None) -> None:
        signs = [sign_of_news(mention, date) for mention in mentions]
        self.opens_as_news = date is not None and _opens_as_news(mentions, signs)
        if date and self.opens_as_news:  # news sets its figures beside last year's
            signs = [
                0 if sign < 0 and _age(mention, date) <= 2 * RECENT_DAYS else sign
                for mention, sign in zip(mentions, signs, strict=True)
            ]
        self._news = [0, *accumulate(sign > 0 for sign in signs)]
        self._old = [0, *accumulate(sign < 0 for sign in signs)]
        self._words = mentions[0].around.tokens.lower if mentions else []
        self._all_history = self._old[-1] > _MANY * max(self._news[-1], 2)

    @cached_property
    def cites(self) -> bool:
        """Whether it opens by saying who said so, as news does."""
        return not {"said", "says"}.isdisjoint(self._words[:_LEAD])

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
        if not (self.opens_as_news or self.old_dates(index) or self.news_signs(index)):
            return self._old[index] > _MANY * self._news[index]  # it has gone long without a year
        return self.old_dates(index) > _MANY * self.news_signs(index)

    def is_plainly_history(self, index: int) -> bool:
        if self.opens_as_news:  # a long stretch of history under a lead of news
            return self.old_dates(index) >= _NEARBY // 2 and not self.news_signs(index)
        return self.is_history(index) and self._old[-1] >= 3
