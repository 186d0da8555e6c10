"""XSD dates, for any year. rdflib and Python's `datetime` stop at year 1."""

from __future__ import annotations

import datetime
import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from rdflib import Literal

from timegraph.rdf.terms import XSD, Term, typed
from timegraph.vocabulary.calendar import DAY_SECONDS, CalendarTime, Moment, Unit

DATATYPES = {
    XSD.dateTime: Unit.SECOND,
    XSD.dateTimeStamp: Unit.SECOND,
    XSD.date: Unit.DAY,
    XSD.gYearMonth: Unit.MONTH,
    XSD.gYear: Unit.YEAR,
}
_DATATYPE_OF = {unit: datatype for datatype, unit in reversed(DATATYPES.items())}
_XSD_DATE = re.compile(
    r"(-?\d{4,12}) (?: -(\d\d) (?: -(\d\d) (?: T(\d\d):(\d\d):(\d\d)(\.\d{1,30})? )? )? )?"
    r"(?: Z | ([+-])(\d\d):(\d\d) )?",
    re.VERBOSE | re.ASCII,
)


class Stamp(NamedTuple):
    time: CalendarTime  # as written, in its own zone
    moment: Moment  # when it starts; in UTC if it has a time and a zone
    fraction: Decimal | int  # of a second


@lru_cache(maxsize=1 << 14)
def read_date(text: str) -> Stamp | None:
    """
    >>> str(read_date("-0489-09-12").time)
    'BC0490-09-12'
    """
    match = _XSD_DATE.fullmatch(text)
    if match is None:
        return None
    fields = [int(digits) for digits in match.groups()[:6] if digits]
    unit = {1: Unit.YEAR, 2: Unit.MONTH, 3: Unit.DAY, 6: Unit.SECOND}[len(fields)]
    time = CalendarTime(unit, *fields)  # type: ignore[arg-type]
    span = time.span()
    if span is None:
        return None
    fraction, sign, hours, minutes = match.groups()[6:]
    ahead = int(sign + "1") * (int(hours) * 3600 + int(minutes) * 60) if sign else 0
    return Stamp(time, span[0] - ahead * (unit == Unit.SECOND), Decimal(fraction or 0) or 0)


def date_of(term: Term | None) -> Stamp | None:
    """The date that a term is, if it has a date's type and is well formed."""
    if not isinstance(term, Literal) or term.datatype not in DATATYPES:
        return None
    stamp = read_date(str(term))
    return stamp if stamp and stamp.time.unit == DATATYPES[term.datatype] else None


@lru_cache(maxsize=1 << 15)
def date_literal(moment: Moment, unit: Unit = Unit.SECOND) -> Literal:
    """The second, day, month or year that holds a moment. XSD's year 0000 is 1 BC."""
    time = CalendarTime.at(moment, unit)
    year = time.year or 0
    text = f"{'-' * (year < 0)}{abs(year):04}"
    fields = (time.month, time.day, time.hour, time.minute, time.second)
    text += "".join(
        f"{mark}{n:02}" for mark, n in zip("--T::", fields, strict=True) if n is not None
    )
    value: datetime.date | None = None
    if datetime.MINYEAR <= year <= datetime.MAXYEAR and unit <= Unit.DAY:
        start = datetime.datetime.min + datetime.timedelta(*divmod(moment, DAY_SECONDS))
        value = start.date() if unit == Unit.DAY else start
    return typed(text, _DATATYPE_OF[unit], value)


def literal(text: str, datatype: Term | None = None, language: str | None = None) -> Literal:
    """Any literal. `xsd:string` is the same as no type, as RDF 1.1 has it."""
    if datatype in DATATYPES and text.startswith(("-", "0000")):
        return typed(text, XSD[str(datatype).removeprefix(XSD.base)], None)
    return Literal(text, language or None, None if datatype == XSD.string else datatype or None)
