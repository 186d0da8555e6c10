"""How a link is read: which comparisons of endpoints it makes."""

from __future__ import annotations

from functools import cache

from timegraph.vocabulary.relations import RELATIONS

# (earlier, later, strict), where the points xs, xe, ys and ye are numbered 0 to 3.
Comparison = tuple[int, int, bool]
EQUALITIES = frozenset({"SIMULTANEOUS", "IDENTITY", "DURING", "DURING_INV"})
_POINTS = {"xs": 0, "xe": 1, "ys": 2, "ye": 3}

# A date only says which unit a point falls in, so nothing is equal to one of its ends.
_AGAINST_A_DATE = {
    **dict.fromkeys((*EQUALITIES, "BEGINS", "ENDS"), "IS_INCLUDED"),
    "BEGUN_BY": "STARTS_IN",
    "STARTS_WITH": "STARTS_IN",
    "ENDED_BY": "ENDS_IN",
    "ENDS_WITH": "ENDS_IN",
    "IBEFORE": "BEFORE",
    "IAFTER": "AFTER",
}
# A past tense allows the day of writing itself, and so does a future.
_BY_TENSE = {"BEFORE": "ENDS_BY", "AFTER": "STARTS_AFTER"}


@cache
def reading(name: str, x_is_date: bool, y_is_date: bool, by_tense: bool) -> tuple[str, bool]:
    """The row of the relations table to reason with, and whether x and y change places."""
    swap = x_is_date and not y_is_date
    if swap and name not in ("STARTS_WITH", "ENDS_WITH"):
        inverse = RELATIONS[name].inverse()
        if inverse is None:
            return name, False
        name = inverse.name
    if x_is_date and y_is_date and name in EQUALITIES:
        return "HOLDS_AT", False  # either may be the finer one
    if by_tense:
        name = _BY_TENSE.get(name, name)
    return _AGAINST_A_DATE.get(name, name) if x_is_date or y_is_date else name, swap


@cache
def comparisons(name: str) -> tuple[Comparison, ...]:
    found = []
    for first, sign, second in sorted(RELATIONS[name].loose):
        found.append((_POINTS[first], _POINTS[second], sign == "<"))
        if sign == "=":
            found.append((_POINTS[second], _POINTS[first], False))
    return tuple(found)
