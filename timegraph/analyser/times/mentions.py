"""Expressions in their places, and what the rest of the text settles about how they are written."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

from timegraph.analyser.times import clauses
from timegraph.analyser.times.cascade import Phrase
from timegraph.analyser.times.meanings import Meaning, Period, Point, Shift
from timegraph.analyser.times.rules import Around
from timegraph.vocabulary.calendar import CalendarTime, Unit

_JOINERS = frozenset("- — -- / & to and or until till through".split())
_SAME_AGE = 150  # years within which a doubtful number fits the years around it
_NEIGHBOURS = 6


@dataclass
class Mention:
    meaning: Meaning
    phrase: Phrase
    around: Around
    id: str = ""
    time: CalendarTime | None = None
    anchor_id: str | None = None
    guessed: bool = False
    compares: bool = False  # it dates a figure given for comparison

    @cached_property
    def tense(self) -> clauses.Tense:
        return clauses.tense(self.around)

    @cached_property
    def aside(self) -> bool:
        return clauses.is_aside(self.around, self.tense)


def joined(first: Mention, second: Mention) -> bool:
    """Whether two neighbours are the ends of a range, or items of one list."""
    gap = second.around.first - first.around.stop
    between = first.around.words_after(gap) if gap <= 2 else []
    return (
        bool(between)
        and between[0 if between[-1] in ("on", "in") else -1] in _JOINERS
        and (gap == 1 or between[0] == "," or between[-1] in ("on", "in"))
    )


def stated(meaning: Meaning) -> Point | None:
    """The part of a meaning that states a year, if any does."""
    while isinstance(meaning, Point):
        if meaning.time.year is not None:
            return meaning
        if meaning.within is None:
            break
        meaning = meaning.within
    return None


def _with_stated(meaning: Point, point: Point) -> Point:
    if meaning.time.year is not None or not isinstance(meaning.within, Point):
        return point
    return replace(meaning, within=_with_stated(meaning.within, point))


def settled(mentions: list[Mention], date: CalendarTime | None) -> list[Mention]:
    """Settle eras, centuries and the order of figures, and drop numbers that prove no years."""
    _settle_order(mentions)
    dated = [(mention, point) for mention in mentions if (point := stated(mention.meaning))]
    eras = [point.time.year or 0 for _, point in dated if not point.lacks]
    sure = [
        (index, point.time.year or 0)
        for index, (_, point) in enumerate(dated)
        if not point.doubtful and point.lacks != "century"
    ]
    previous: int | None = None
    marked = passed = 0
    dropped = set()
    for index, (mention, point) in enumerate(dated):
        year = point.time.year or 0
        passed += passed < len(sure) and sure[passed][0] < index
        if not point.lacks:
            marked += 1
        elif point.lacks == "century":
            year = _with_century(year, point.unit, previous, date)
            mention.guessed |= date is None and previous is None
        elif eras:
            following = dated[index + 1] if index + 1 < len(dated) else None
            ranged = following and not following[1].lacks and joined(mention, following[0])
            near = eras[min(marked, len(eras) - 1)] if ranged or previous is None else previous
            if near <= 0 and abs(1 - year - near) < min(abs(year - near), 1000):
                year = 1 - year if abs(1 - year - near) < (1000 if ranged else 400) else year
        if point.doubtful:
            others = [
                other for _, other in sure[max(passed - _NEIGHBOURS, 0) : passed + _NEIGHBOURS]
            ]
            others += [date.year] if date and date.year else []
            written = point.time.year or 0
            reach = _SAME_AGE if written % 50 else _SAME_AGE // 5
            if not any(min(abs(year - other), abs(written - other)) <= reach for other in others):
                dropped.add(id(mention))
                continue
        previous = year
        if year != point.time.year and isinstance(mention.meaning, Point):
            known = replace(point, time=replace(point.time, year=year))
            mention.meaning = _with_stated(mention.meaning, known)
    return [mention for mention in mentions if id(mention) not in dropped and not _is_name(mention)]


def _with_century(year: int, unit: Unit, previous: int | None, date: CalendarTime | None) -> int:
    """Near the last year stated if that is long past; else the latest that is not far ahead."""
    written = date.year if date and date.year else None
    if previous is not None and previous > 100 and (written is None or written - previous > 70):
        latest = previous + 50
    else:
        latest = (written or 2015) + (0 if unit == Unit.DECADE else 15)
    return latest - (latest - year) % 100


def _settle_order(mentions: list[Mention]) -> None:
    """Figures that can be read both ways follow the text's other figures, or else its words."""
    points = [(mention, point) for mention in mentions if (point := _ordered(mention.meaning))]
    in_figures = {
        point.order for _, point in points if point.numeric and (point.time.day or 0) > 12
    }
    in_words = {point.order for _, point in points if not point.numeric}
    shown = in_figures or in_words
    for mention, point in points:
        time = point.time
        if point.numeric and (time.day or 0) <= 12 and time.day != time.month:
            mention.guessed = len(in_figures) != 1
            if len(shown) == 1 and point.order not in shown and isinstance(mention.meaning, Point):
                swapped = replace(point, time=replace(time, month=time.day, day=time.month))
                inner = point is not mention.meaning
                mention.meaning = replace(mention.meaning, within=swapped) if inner else swapped


def _ordered(meaning: Meaning) -> Point | None:
    if isinstance(meaning, Point) and meaning.unit < Unit.DAY and meaning.within:
        meaning = meaning.within
    return meaning if isinstance(meaning, Point) and meaning.order else None


def _is_name(mention: Mention) -> bool:
    """Capitals in running text make "the Thirty Years' War" and "This Week" names."""
    around = mention.around
    if not isinstance(mention.meaning, Period | Shift) or around.stop - around.first < 2:
        return False
    words = around.tokens.words
    if not words[around.stop - 1].istitle():
        return False
    if isinstance(mention.meaning, Shift) and (mention.meaning.origin or mention.meaning.mod):
        return False
    return any(len(word) > 4 and word.islower() for word in words[slice(*around.sentence)])
