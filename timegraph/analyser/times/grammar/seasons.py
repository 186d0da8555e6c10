"""Seasons, quarters, halves of the year and weekends."""

from dataclasses import replace

from timegraph.analyser.automata import label, one_of, optional
from timegraph.analyser.times.grammar.eras import PART_MODS, in_year
from timegraph.analyser.times.meanings import Point
from timegraph.analyser.times.quantities import ends_phrase
from timegraph.analyser.times.rules import Around, rule
from timegraph.analyser.times.words import SEASON_NAMES, YEAR, whole, word_set
from timegraph.vocabulary.calendar import CalendarTime, Unit

_THE = optional("the" + optional(label(*PART_MODS)("part") + optional("-")))
_SEASON_LEADS = word_set(
    "in during by until through throughout since over for before into of spent"
)
_SEASONAL = word_set("offensive offensives campaign term semester session season")
_NTH = label(*"first second third fourth 1st 2nd 3rd 4th last final latter".split())("nth")
_SPORT = word_set(
    """game touchdown scored yards goal match minutes coach quarterback halftime penalty referee
    striker captain ball kick goals equalised equalized"""
)


def _beside_season(around: Around) -> bool:
    """As either season in "the spring and early summer"."""
    joiners = ("and", "or", "to")
    follows = around.before() in joiners and around.before(2) in ("summer", "winter")
    precedes = around.after() in joiners and not {"summer", "winter"}.isdisjoint(
        around.words_after(3)
    )
    return follows or precedes


@rule(
    _THE
    + label("SEASON")("name")
    + optional(optional("of") + YEAR("year") + optional("-" + label("TWO_DIGITS", "YEAR")("end"))),
    accepts={
        "the spring of 1848": "1848-SP",
        "winter 1941-42": "1942-WI",
        "the winter of 1941/42": "1942-WI",
        "In 1950 it grew all summer and fall.": "1950 1950-SU 1950-FA",
        "It closed in the autumn.": "1997-FA",
    },
    rejects=[
        "after the fall of Rome",
        "prices fall",
        "they spring and fall",
        "a hot spring",
        "the Summer Olympics",
    ],
)
def season(
    name: str, around: Around, year: str | None = None, end: str = "", part: str = ""
) -> Point | None:
    point = in_year(CalendarTime(Unit.SEASON, part=SEASON_NAMES[name]), year)
    point = replace(point, mod=PART_MODS.get(part))
    if (
        year is not None
        and name == "winter"
        and "/" in year
        and len(first := year.split("/")[0]) == 4
    ):
        return in_year(point.time, str(int(first) + 1))
    if year is not None:
        if end and (name != "winter" or not year.isdigit()):
            return None
        if name == "fall" and len(year) == 3:
            return None
        return in_year(point.time, str(int(year) + 1)) if end else point
    before = around.before()
    if _beside_season(around):
        alone = True
    elif name == "fall":
        alone = before in ("in", "during", "by", "until", "through") and ends_phrase(around)
        alone = (
            alone and around.after() not in ("of", "in", "from")
        ) or around.after() in _SEASONAL
    elif around.name_before or (around.name_after and not around.text.split()[-1].islower()):
        alone = False
    elif name == "spring":
        alone = before in _SEASON_LEADS or bool(part) or around.after() in _SEASONAL
    else:
        alone = True
    return replace(point, fragment=not alone)


_SEASON_WORDS = {
    **{f"mid{name}": (name, "MID") for name in ("summer", "winter")},
    **{f"{name}time": (name, None) for name in ("spring", "summer", "winter")},
}


@rule(
    label(*_SEASON_WORDS)("word") + optional(optional("of") + YEAR("year")),
    accepts={"by midsummer 1940": "1940-SU"},
    rejects=["A Midsummer Night's Dream"],
)
def season_in_one_word(word: str, around: Around, year: str | None = None) -> Point | None:
    name, mod = _SEASON_WORDS[word]
    if around.before() not in _SEASON_LEADS | {"at"} and year is None:
        return None
    return replace(in_year(CalendarTime(Unit.SEASON, part=SEASON_NAMES[name]), year), mod=mod)


def _part_of_year(unit: Unit, count: int, year: str | None) -> Point:
    return in_year(CalendarTime(unit, part=f"{unit.name[0]}{count}"), year)


@rule(
    optional("the")
    + optional(label("YEAR")("year"))
    + optional("fiscal" + optional("-"))
    + _NTH
    + optional("-")
    + optional("fiscal")
    + label("quarter", "half")("unit")
    + optional(optional(",|of") + optional("fiscal") + YEAR("year")),
    accepts={
        "the second quarter of 1996": "1996-Q2",
        "the latter half of 1943": "1943-H2",
        "Fourth-quarter profit rose.": "1997-Q4",
    },
    rejects=["the second half of the match", "He scored in the third quarter."],
)
def quarter_or_half(nth: str, unit: str, around: Around, year: str | None = None) -> Point | None:
    size, last = (Unit.QUARTER, 4) if unit == "quarter" else (Unit.HALF, 2)
    count = last if nth in ("last", "final", "latter") else whole(nth)
    if count > last or (nth == "last" and year is None and around.after() != "of"):
        return None
    point = _part_of_year(size, count, year)
    in_sport = not _SPORT.isdisjoint(around.words_before(20) + around.words_after(20))
    return replace(point, fragment=not year and (in_sport or last == 2 or around.after() == "of"))


@rule(
    one_of(
        label("YEAR_PART")("part")
        + optional(optional("of|-|/") + label("YEAR", "SHORT_YEAR")("year")),
        label("YEAR")("year") + optional("-") + label("YEAR_PART")("part"),
    ),
    accepts={"Q1 1995": "1995-Q1", "1995-H2": "1995-H2", "Sales rose in Q4.": "1997-Q4"},
    rejects=["the Audi Q3"],
)
def short_quarter(part: str, around: Around, year: str | None = None) -> Point:
    point = _part_of_year(Unit.QUARTER if part[0] == "q" else Unit.HALF, whole(part), year)
    return replace(point, fragment=not year and around.before() not in _SEASON_LEADS)


@rule(
    "the weekend",
    accepts={"They met over the weekend.": "1998-W09-WE"},
    rejects=["a weekend cottage"],
)
def the_weekend() -> Point:
    return Point(CalendarTime(Unit.WEEKEND))
