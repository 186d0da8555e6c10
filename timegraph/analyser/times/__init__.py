"""Find time expressions and give them TIMEX3 values: parse first, anchor later."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from timegraph.analyser.automata import label, many, one_of, optional
from timegraph.analyser.times.anchoring import anchored
from timegraph.analyser.times.cascade import Cascade
from timegraph.analyser.times.grammar import RULES
from timegraph.analyser.times.meanings import Period, Point, Recurrence, Reference, Shift
from timegraph.analyser.times.mentions import Mention, settled
from timegraph.analyser.times.rules import Around, Level, Rule, rule
from timegraph.analyser.times.timexes import as_timex
from timegraph.analyser.tokens import Tokens, tokenise
from timegraph.errors import InputError
from timegraph.vocabulary.calendar import CalendarTime, DateLike, document_date
from timegraph.vocabulary.document import Timex

__all__ = [
    "Around",
    "Level",
    "Period",
    "Point",
    "Recurrence",
    "Reference",
    "Rule",
    "Shift",
    "find_times",
    "label",
    "many",
    "one_of",
    "optional",
    "rule",
    "times_in",
]


def find_times(text: str, date: DateLike = None, rules: Iterable[Rule] = ()) -> list[Timex]:
    """The time expressions of a text written on `date`. Your own `rules` go before the others.

    >>> [(time.text, time.value) for time in find_times("It shut last week.", "1998-03-06")]
    [('last week', '1998-W09')]
    """
    return times_in(tokenise(text), document_date(date), rules)


def times_in(tokens: Tokens, date: CalendarTime | None, rules: Iterable[Rule] = ()) -> list[Timex]:
    """As `find_times`, for a text that is already in tokens."""
    return [as_timex(mention) for mention in anchored(mentions_in(tokens, date, rules), date)]


def mentions_in(
    tokens: Tokens, date: CalendarTime | None, rules: Iterable[Rule] = ()
) -> list[Mention]:
    """The expressions, parsed but not yet anchored."""
    own = tuple(rules)
    for each in own:
        if not isinstance(each, Rule):
            raise InputError(f"{each!r} is not a rule: decorate a function with @rule(pattern)")
    return settled([Mention(*found) for found in _cascade(own).phrases(tokens)], date)


@lru_cache(maxsize=8)
def _cascade(own: tuple[Rule, ...]) -> Cascade:
    return Cascade(own + RULES)
