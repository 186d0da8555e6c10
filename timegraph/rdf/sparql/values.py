"""Comparing, ordering and adding terms. Dates compare by when they start, whatever their types."""

from __future__ import annotations

import datetime
import operator
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from rdflib import BNode, Literal, URIRef
from rdflib.plugins.sparql.operators import EBV
from rdflib.plugins.sparql.sparql import SPARQLError
from rdflib.xsd_datetime import Duration

from timegraph.rdf.dates import DATATYPES, Stamp, date_literal, date_of, read_date
from timegraph.rdf.terms import FALSE, TRUE, XSD, Term, integer
from timegraph.vocabulary.calendar import Unit, add_units
from timegraph.vocabulary.durations import MEAN_MONTH_SECONDS

Number = int | Decimal | float
_NUMBERS = (int, Decimal, float)
_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}
_MAX_INTEGER_BITS = 4096


def truth(term: Term) -> bool:
    return term is TRUE or (term is not FALSE and EBV(term) is True)


def _value(term: Term) -> tuple[int, Any]:
    """A rank for the kind of value, and something that orders values of that kind."""
    if not isinstance(term, Literal):
        return 1 if isinstance(term, BNode) else 2, str(term)
    datatype, value = term.datatype, term.value
    if datatype is None:
        return (6, str(term)) if term.language is None else (8, (str(term), term.language))
    if type(value) in _NUMBERS:
        return 3, value
    if stamp := date_of(term):
        return 4, stamp[1:]
    if type(value) is bool:
        return 5, value
    if type(value) is datetime.timedelta:
        return 7, value.total_seconds()
    if isinstance(value, Duration):
        return 7, _months(value) * MEAN_MONTH_SECONDS + value.tdelta.total_seconds()
    return (6, str(term)) if datatype == XSD.string else (9, (str(datatype), str(term)))


def _months(length: Duration) -> int:
    return int(12 * length.years + length.months)


def sort_key(term: Term | None) -> tuple[int, Any]:
    return (0, 0) if term is None else _value(term)


def _comparable(a: Term, b: Term) -> tuple[Any, Any] | None:
    (kind, x), (other, y) = _value(a), _value(b)
    if {kind, other} == {4, 6}:  # a date against a string: read it as one, rather than drop the row
        stamps = read_date(str(a)), read_date(str(b))
        return (stamps[0][1:], stamps[1][1:]) if stamps[0] and stamps[1] else None
    return (x, y) if kind == other and 3 <= kind <= 7 else None


def equal(a: Term, b: Term) -> bool:
    if not (isinstance(a, Literal) and isinstance(b, Literal)):
        return type(a) is type(b) and str.__eq__(a, b)
    if pair := _comparable(a, b):
        return bool(pair[0] == pair[1])
    if a != b and 9 in (_value(a)[0], _value(b)[0]):
        raise SPARQLError("cannot tell whether values of an unknown type are equal")
    return a == b


def _ordering(test: Callable[[Any, Any], Any]) -> Callable[[Term, Term], bool]:
    def compare(a: Term, b: Term) -> bool:
        pair = _comparable(a, b)
        if pair is None:
            raise SPARQLError("these terms have no order")
        return bool(test(*pair))

    return compare


COMPARISONS: dict[str, Callable[[Term, Term], bool]] = {
    "=": equal,
    "!=": lambda a, b: not equal(a, b),
    "<": _ordering(operator.lt),
    ">": _ordering(operator.gt),
    "<=": _ordering(operator.le),
    ">=": _ordering(operator.ge),
}


def number(term: Term) -> Number:
    if isinstance(term, Literal) and type(term.value) in _NUMBERS:
        return term.value  # type: ignore[no-any-return]
    raise SPARQLError("not a number")


def arithmetic(sign: str, a: Term, b: Term) -> Term:
    if sign in "+-" and (stamp := date_of(a)):
        return _moved(stamp, 1 if sign == "+" else -1, b)
    x, y = number(a), number(b)
    if float in (type(x), type(y)):
        x, y = float(x), float(y)
    elif sign == "/":
        x = Decimal(x)
    try:
        result = _ARITHMETIC[sign](x, y)
    except ArithmeticError as error:
        raise SPARQLError("division by zero, or overflow") from error
    if type(result) is not int:
        return Literal(result)
    if result.bit_length() > _MAX_INTEGER_BITS:
        raise SPARQLError("overflow")
    return integer(result)


def _moved(stamp: Stamp, sign: int, term: Term) -> Term:
    """A date plus or minus a duration, or minus another date."""
    if sign < 0 and (other := date_of(term)):
        seconds = float(stamp.moment + stamp.fraction - other.moment - other.fraction)
        return Literal(datetime.timedelta(seconds=seconds), datatype=XSD.dayTimeDuration)
    length = term.value if isinstance(term, Literal) else None
    months = 0
    if isinstance(length, Duration):
        months, length = _months(length), length.tdelta
    if not isinstance(length, datetime.timedelta):
        raise SPARQLError("not a duration")
    moment = add_units(stamp.moment, sign * months, Unit.MONTH) + sign * int(length.total_seconds())
    return date_literal(moment, stamp.time.unit)


def date_field(name: str, term: Term) -> Term:
    stamp = date_of(term)
    value = stamp and getattr(stamp.time, name)
    if stamp is None or value is None:
        raise SPARQLError(f"it has no {name}")
    return Literal(Decimal(value + stamp.fraction)) if name == "second" else integer(value)


def cast_to_date(datatype: URIRef, term: Term) -> Term:
    stamp = read_date(str(term)) if isinstance(term, Literal) else None
    if stamp is None:
        raise SPARQLError("not a date")
    unit = DATATYPES[datatype]
    if unit == stamp.time.unit == Unit.SECOND and 0 < (stamp.time.year or 0) < 10_000:
        return Literal(str(term), datatype=datatype)  # with its zone and fraction
    start, _ = stamp.time.span() or (0, 0)
    return date_literal(start, unit)
