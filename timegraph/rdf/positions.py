"""The ways in which OWL-Time writes dates and lengths."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from decimal import Decimal, InvalidOperation
from typing import NamedTuple

from timegraph.errors import InputError
from timegraph.rdf.dates import read_date
from timegraph.rdf.terms import TIME, Term, Triple
from timegraph.vocabulary.calendar import CalendarTime, Unit
from timegraph.vocabulary.durations import Duration

_POSITIONS = (
    TIME.inXSDDateTimeStamp,
    TIME.inXSDDateTime,
    TIME.inXSDDate,
    TIME.inXSDgYearMonth,
    TIME.inXSDgYear,
)
_FIELDS = (Unit.YEAR, Unit.MONTH, Unit.DAY, Unit.HOUR, Unit.MINUTE, Unit.SECOND)
_LENGTHS = (
    Unit.MILLENNIUM,
    Unit.CENTURY,
    Unit.DECADE,
    Unit.YEAR,
    Unit.MONTH,
    Unit.WEEK,
    *_FIELDS[2:],
)


class Statements:
    """Triples, indexed both ways. Every answer comes in a fixed order."""

    def __init__(self, triples: Iterable[Triple]) -> None:
        self.triples = sorted(triples, key=lambda triple: tuple(map(str, triple)))
        self._objects: dict[tuple[Term, Term], list[Term]] = {}
        self._subjects: dict[tuple[Term, Term], list[Term]] = {}
        for subject, predicate, object in self.triples:
            self._objects.setdefault((subject, predicate), []).append(object)
            self._subjects.setdefault((predicate, object), []).append(subject)

    def objects(self, subject: Term, predicate: Term) -> list[Term]:
        return self._objects.get((subject, predicate), [])

    def subjects(self, predicate: Term, object: Term) -> list[Term]:
        return self._subjects.get((predicate, object), [])

    def pairs(self, predicate: Term) -> list[tuple[Term, Term]]:
        return [(s, o) for s, p, o in self.triples if p == predicate]


class Position(NamedTuple):
    time: CalendarTime  # the unit that holds the instant; in UTC for a timestamp with a zone
    written: CalendarTime
    exact: tuple[int, Decimal | int] | None  # of a timestamp: its moment, and its part of a second

    @property
    def tick(self) -> int | None:
        return None if self.exact is None else 2 * self.exact[0] + bool(self.exact[1])


def dates_of(graph: Statements, instant: Term) -> Iterator[Position]:
    for predicate in _POSITIONS:
        for value in graph.objects(instant, predicate):
            stamp = read_date(str(value).strip())
            if stamp is None or not CalendarTime.parse(str(stamp.time)):
                raise InputError(f"<{instant}> has a bad date: {str(value)!r}")
            if stamp.time.unit == Unit.SECOND:
                yield Position(CalendarTime.at(stamp.moment, Unit.SECOND), stamp.time, stamp[1:])
            else:
                yield Position(stamp.time, stamp.time, None)
    for description in graph.objects(instant, TIME.inDateTime):
        time = _described(graph, description)
        yield Position(time, time, None)


def date_described(graph: Statements, interval: Term) -> CalendarTime | None:
    """The unit of the calendar that a `time:DateTimeInterval` is."""
    descriptions = graph.objects(interval, TIME.hasDateTimeDescription)
    return _described(graph, descriptions[0]) if descriptions else None


def _described(graph: Statements, description: Term) -> CalendarTime:
    fields: list[int] = []
    try:
        for unit in _FIELDS:
            values = graph.objects(description, TIME[unit.name.lower()])
            if not values:
                break
            # XSD writes a month as --05 and a day as ---17. Only a year has a sign.
            fields.append(int(Decimal(values[0].lstrip("-") if fields else str(values[0]))))
        time = CalendarTime(_FIELDS[len(fields) - 1], *fields)  # type: ignore[arg-type]
    except (ArithmeticError, ValueError):
        time = CalendarTime(Unit.YEAR)
    if not CalendarTime.parse(str(time)) or time.span() is None:
        raise InputError(f"<{description}> does not describe a date of the Gregorian calendar")
    return time


def lengths_of(graph: Statements, interval: Term) -> Iterator[str]:
    """As TIMEX3 values."""
    values = [str(value) for value in graph.objects(interval, TIME.hasXSDDuration)]
    for length in graph.objects(interval, TIME.hasTemporalDuration):
        amounts = []
        for unit in _LENGTHS:
            counts = graph.objects(length, TIME[f"{unit.name.lower()}s"])
            if TIME[f"unit{unit.name.title()}"] in graph.objects(length, TIME.unitType):
                counts = counts or graph.objects(length, TIME.numericDuration)
            amounts += [(_amount(count), unit) for count in counts[:1]]
        values.append(str(Duration(tuple(amounts))))
    for value in values:
        if Duration.parse(value) is None:
            raise InputError(f"<{interval}> has a bad duration: {value!r}")
        yield value


def _amount(count: Term) -> float:
    try:
        return float(Decimal(str(count)))
    except InvalidOperation:
        raise InputError(f"{str(count)!r} is not a number") from None
