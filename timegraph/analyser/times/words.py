"""The words of the calendar, and the labels by which patterns name them."""

from __future__ import annotations

import re

from timegraph.analyser.automata import label, one_of
from timegraph.vocabulary.calendar import Unit


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _numbered(names: str, first: int = 1, step: int = 1) -> dict[str, int]:
    return {
        name: first + index * step
        for index, spellings in enumerate(names.split())
        for name in spellings.split("|")
    }


def _with_stops(names: dict[str, int]) -> dict[str, int]:
    return names | {f"{name}.": number for name, number in names.items()}


FULL_MONTHS = _numbered(
    "january february march april may june july august september october november december"
)
MONTHS = FULL_MONTHS | _with_stops(
    _numbered("jan feb mar apr may jun jul aug sep|sept oct nov dec")
)
FULL_WEEKDAYS = _numbered("monday tuesday wednesday thursday friday saturday sunday")
WEEKDAYS = FULL_WEEKDAYS | _with_stops(_numbered("mon tue|tues wed thu|thur|thurs fri sat sun"))
SEASON_NAMES = {"spring": "SP", "summer": "SU", "autumn": "FA", "fall": "FA", "winter": "WI"}
DAY_PART_NAMES = {"morning": "MO", "afternoon": "AF", "evening": "EV", "night": "NI"}

_SINGULAR_UNITS = {
    unit.name.lower(): (1, unit)
    for unit in Unit
    if unit not in (Unit.DAY_PART, Unit.WEEKEND, Unit.SEASON, Unit.HALF)
} | {"fortnight": (2, Unit.WEEK), "hr": (1, Unit.HOUR), "yr": (1, Unit.YEAR)}
_PLURAL_UNITS = {f"{name}s": size for name, size in _SINGULAR_UNITS.items()} | {
    "centuries": (1, Unit.CENTURY),
    "millennia": (1, Unit.MILLENNIUM),
    "mins": (1, Unit.MINUTE),
    "secs": (1, Unit.SECOND),
    "nights": (1, Unit.DAY),
}
UNITS = _SINGULAR_UNITS | _PLURAL_UNITS | {"min": (1, Unit.MINUTE)}  # name: how many of which

_ONES = _numbered("one two three four five six seven eight nine")
_TEENS = _numbered(
    "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen", 10
)
_TENS = _numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
CARDINALS = _ONES | _TEENS | _TENS
ORDINALS = _numbered(
    """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
) | {"thirtieth": 30}
DECADE_NAMES = {f"{name[:-1]}ies": number for name, number in _TENS.items()}
BEFORE_CHRIST = word_set("bc b.c. bce b.c.e.")
_ZONES = """gmt utc ut bst cet cest eet eest msk ist jst kst hkt sgt pkt aest aedt acst awst nzst
    nzdt est edt cst cdt mst mdt pst pdt akst hst ast et ct pt z"""

_CLASSES = {
    "MONTH": MONTHS,
    "WEEKDAY": WEEKDAYS,
    "WEEKDAYS": [f"{name}s" for name in FULL_WEEKDAYS],
    "SEASON": SEASON_NAMES,
    "DAY_PART": DAY_PART_NAMES,
    "UNIT": _SINGULAR_UNITS,
    "UNITS": [*_PLURAL_UNITS, "min"],
    "ONES": _ONES,
    "TEENS": _TEENS,
    "TENS": _TENS,
    "NUMBER": CARDINALS,
    "SPELLED": [*CARDINALS, *ORDINALS],
    "ORDINAL": ORDINALS,
    "DAY_ORDINAL": ORDINALS,
    "HOUR": [name for name, number in CARDINALS.items() if number <= 12],
    "DECADE_NAME": DECADE_NAMES,
    "ERA": [*BEFORE_CHRIST, "ad", "a.d.", "ce", "c.e."],
    "ZONE": _ZONES.split(),
}
_LABELS: dict[str, set[str]] = {}
for _name, _words in _CLASSES.items():
    for _word in _words:
        _LABELS.setdefault(_word, set()).add(_name)

_SHAPES = {
    name: re.compile(shape)
    for name, shape in {
        "NUMBER": r"[0-9]{1,11}(\.[0-9]{1,3})?|[0-9]{1,3}(,[0-9]{3}){1,2}",
        "WHOLE": r"[1-9][0-9]{0,3}|[1-9],[0-9]{3}",
        "TWO_DIGITS": r"[0-9]{2}",
        "THREE_DIGITS": r"[1-9][0-9]{2}",
        "FOUR_DIGITS": r"[0-9]{4}",
        "YEAR": r"(1[0-9]|2[01])[0-9]{2}",
        "SHORT_YEAR": r"'[0-9]{2}",
        "DUAL_YEAR": r"[1-9][0-9]{2,3}/[0-9]{1,4}",
        "DAY": r"0?[1-9]|[12][0-9]|3[01]",
        "HOUR": r"0?[1-9]|1[0-2]",
        "ORDINAL": r"[0-9]{1,3}(st|nd|rd|th)",
        "DAY_ORDINAL": r"(0?[1-9]|[12][0-9]|3[01])(st|nd|rd|th)",
        "DECADE": r"[12]?[0-9]{2}0'?s",
        "SHORT_DECADE": r"'?[0-9]0'?s",
        "SLASHED": r"[0-9]{1,2}/[0-9]{1,2}",
        "DAY_AND_YEAR": r"[0-9]{1,2},[12][0-9]{3}",
        "FIGURE_DATE": r"[0-9]{1,4}([./])[0-9]{1,2}\1[0-9]{1,4}",
        "MONTH_AND_YEAR": r"(0?[1-9]|1[0-2])/(19|20)[0-9]{2}",
        "CLOCK": r"([01]?[0-9]|2[0-4]):[0-5][0-9](:[0-5][0-9]([.,][0-9]+)?)?",
        "DOTTED_CLOCK": r"([01]?[0-9]|2[0-4])\.[0-5][0-9]",
        "ISO_HOUR": r"t([01][0-9]|2[0-4])",
        "ISO_MINUTE": r"[0-5][0-9](:[0-5][0-9]([.,][0-9]+)?)?",
        "YEAR_PART": r"q[1-4]|h[12]",
        "ISO_WEEK": r"w[0-5][0-9]",
        "FISCAL_YEAR": r"fy([0-9]{2}|(19|20)[0-9]{2})",
    }.items()
}
_DIGIT = re.compile("[0-9]")


def labels_of(word: str) -> set[str]:
    """A word in lower case is a label itself; the classes that it belongs to are in capitals."""
    if _DIGIT.search(word):
        return {word, *(name for name, shape in _SHAPES.items() if shape.fullmatch(word))}
    return {word, *_LABELS.get(word, ())}


def number(word: str) -> float:
    """
    >>> [number(word) for word in ("twelve", "third", "23rd", "1,200", "2.5", "a")]
    [12, 3, 23.0, 1200.0, 2.5, 1]
    """
    if word in ("a", "an"):
        return 1
    return CARDINALS.get(word) or ORDINALS.get(word) or float(re.sub("[^0-9.]", "", word))


def whole(word: str) -> int:
    return int(number(word))


NUMBER = label("NUMBER")
ORDINAL = label("ORDINAL")
MONTH = label("MONTH")
WEEKDAY = label("WEEKDAY")
UNIT = label("UNIT")
ANY_UNIT = label("UNIT", "UNITS")
DAY = label("DAY", "DAY_ORDINAL")
ERA = label("ERA")
ERA_YEAR = one_of(label("WHOLE", "DUAL_YEAR") + ERA, "ad|a.d." + label("WHOLE"))
YEAR = ERA_YEAR | label("YEAR", "SHORT_YEAR", "THREE_DIGITS", "DUAL_YEAR")
DASH = label("-", "—", "--")

# Words that cannot be what a number counts, so that "in 476 the" has no 476 of anything.
FUNCTION_WORDS = word_set(
    """a an the this that these those his her its their our my your he she it they we i you there
    and or but nor as at by for from in into of on onto to with within without after before during
    since until till through throughout over under between against when while where which who whose
    whom because although though if than then so was were is are be been had has have did does do
    will would could should may might must can also only not both all some many most several
    however alone onwards onward saw via due despite following near off out up about around"""
)
TIME_PREPOSITIONS = word_set(
    "in on since until till til during by from before after through throughout between circa"
)
