"""Python values as terms. They are bound to variables, and never written into the query."""

from __future__ import annotations

import datetime
import re
from collections.abc import Mapping
from contextlib import suppress

from rdflib import Literal, Variable

from timegraph.errors import InputError, QueryError
from timegraph.rdf.inferred import RULES
from timegraph.rdf.nodes import calendar_unit
from timegraph.rdf.parts import WITHIN_A_DOCUMENT
from timegraph.rdf.sparql.compiling import Query
from timegraph.rdf.sparql.run import Solution
from timegraph.rdf.terms import CAL, DAML, PREFIXES, RDF, TG, TIME, Term, iri, string
from timegraph.store import Store
from timegraph.vocabulary.calendar import CalendarTime, named_period

_TO_RESOURCES = frozenset(
    (*RULES, *WITHIN_A_DOCUMENT, RDF.type, TIME.hasBeginning, TIME.hasEnd)
    + (TG.begins, TG.ends, TG.when, TG.plannedFor)
)
_IRI = re.compile(r'<?([A-Za-z][\w+.-]*):([^\x00-\x20<>"{}|^`\\\ud800-\udfff]+)>?')


def bind(store: Store, query: Query, given: Mapping[str, object]) -> Solution:
    """A string is text, unless its variable stands where only a resource can."""
    solution = {}
    for name, value in given.items():
        variable = query.variables.get(str(name).lstrip("?$"))
        if variable is None:
            raise QueryError(f"the query has no variable ?{name}")
        if value is not None:
            solution[variable] = _term(store, variable, value, _is_resource(query, variable))
    return solution


def _is_resource(query: Query, variable: Variable) -> bool:
    for pattern in query.patterns:
        predicate = pattern.predicate
        if variable is pattern.subject or variable is predicate:
            return True
        if variable is pattern.object and not isinstance(predicate, Variable):
            if callable(predicate) or predicate in _TO_RESOURCES:
                return True
            if str.startswith(predicate, DAML.base):
                return True
    return False


def _term(store: Store, variable: Variable, value: object, is_resource: bool) -> Term:
    if isinstance(value, Term) and not (is_resource and isinstance(value, Literal)):
        return value
    if hasattr(value, "iri"):
        return iri(str(value.iri))
    if not isinstance(value, str | int | float | datetime.date | CalendarTime):
        raise QueryError(f"?{variable} cannot be a {type(value).__name__}")
    if isinstance(value, CalendarTime) and is_resource:
        return CAL[str(value)]
    if is_resource:
        return _resource(store, variable, str(value).strip())
    return string(str(value)) if isinstance(value, str | CalendarTime) else Literal(value)


def _resource(store: Store, variable: Variable, text: str) -> Term:
    """A date, an IRI, or words that pick out one event."""
    with suppress(InputError):
        if unit := calendar_unit("--".join(str(named_period(it)) for it in text.split("--"))):
            return unit.iri
    if match := _IRI.fullmatch(text):
        if match[1] == "cal" and not calendar_unit(match[2]):
            raise QueryError(f"?{variable}: {text} is not in the calendar")
        return iri(PREFIXES.get(match[1], f"{match[1]}:") + match[2])
    found = {row.iri for row in store.events(matching=text)} if text else set()
    if len(found) != 1:
        raise QueryError(
            f"?{variable}: {text!r} is no date or IRI, and {len(found) or 'no'} events match it"
        )
    return iri(found.pop())
