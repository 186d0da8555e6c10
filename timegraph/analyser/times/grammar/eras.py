"""Years with an era, decades, centuries and millennia."""

import re
from dataclasses import replace

from timegraph.analyser.automata import label, optional
from timegraph.analyser.times.meanings import Point
from timegraph.analyser.times.quantities import ends_phrase, is_labelled
from timegraph.analyser.times.rules import Around, rule
from timegraph.analyser.times.words import (
    BEFORE_CHRIST,
    DECADE_NAMES,
    ERA,
    ERA_YEAR,
    ORDINAL,
    whole,
)
from timegraph.vocabulary.calendar import CalendarTime, Unit

_THE = optional("the" + optional(label("early", "mid", "late")("part") + optional("-")))
PART_MODS = {"early": "START", "mid": "MID", "late": "END"}


def in_year(time: CalendarTime, year: str | None) -> Point:
    """A time in a year as it is written: "1998", "490 bc", "'94", "1731/32", or not at all."""
    if year is None:
        return Point(time)
    digits = re.findall("[0-9]+", year.replace(",", ""))
    written, words = int(digits[0]), year.split()
    point = Point(replace(time, year=written), mod="APPROX" if len(digits) > 1 else None)
    if not BEFORE_CHRIST.isdisjoint(words):
        return replace(point, time=replace(time, year=1 - max(written, 1)))
    if len(words) > 1:
        return point
    return replace(point, lacks="century" if len(digits[0]) <= 2 else "era")


@rule(
    optional("the year") + ERA_YEAR("year"),
    accepts={"44 BC": "BC0044", "AD 79": "0079", "the year 1200 B.C.E.": "BC1200"},
    rejects=["a 30 ad campaign", "$5 ad"],
)
def year_with_era(year: str, around: Around) -> Point | None:
    advertisement = "ad" in around.text.split() and around.before() not in ("in", "from", "to")
    if is_labelled(around) or (advertisement and not ends_phrase(around)):
        return None
    return in_year(CalendarTime(Unit.YEAR), year)


@rule(
    _THE + label("DECADE")("decade") + optional(ERA("era")),
    accepts={
        "the 1920s": "192",
        "the late 470s BC": "BC047",
        "the 1800s": "18",
        "2000s": "200",
        "in the 530s": "053",
    },
    rejects=["two Boeing 720s"],
)
def decade(decade: str, around: Around, era: str = "", part: str = "") -> Point | None:
    first = whole(decade)
    if first < 1000 and not (era or around.text.lower().startswith("the")):
        return None
    unit = Unit.CENTURY if first % 100 == 0 and 1000 <= first < 2000 else Unit.DECADE
    point = in_year(CalendarTime(unit), f"{first} {era}")
    sure = first >= 1000 or era or part or around.before() in ("in", "during", "since")
    return replace(point, mod=PART_MODS.get(part), doubtful=not sure)


@rule(
    _THE + label("SHORT_DECADE", "DECADE_NAME")("decade"),
    accepts={"the sixties": "196", "the early '80s": "198"},
    rejects=["a man in his 60s", "temperatures in the low 90s", "highs in the 70s"],
)
def short_decade(decade: str, around: Around, part: str = "") -> Point | None:
    weather = not {"temperatures", "highs", "lows"}.isdisjoint(around.words_before(8))
    if weather or not (decade[0] == "'" or around.text.lower().startswith("the")):
        return None
    time = CalendarTime(Unit.DECADE, DECADE_NAMES.get(decade) or whole(decade))
    return Point(time, lacks="century", mod=PART_MODS.get(part))


def nth_span(count: int, unit: Unit, era: str) -> Point:
    """The nth century or millennium."""
    size = 100 if unit == Unit.CENTURY else 1000
    return in_year(CalendarTime(unit), f"{(count - 1) * size + size // 2:03} {era}")


@rule(
    _THE
    + ORDINAL("count")
    + optional("-")
    + label("century", "centuries", "millennium")("unit")
    + optional(ERA("era")),
    accepts={"the 5th century BC": "BC04", "nineteenth-century": "18", "the 2nd millennium": "1"},
    rejects=["20th Century Fox", "scored his second century"],
)
def century(count: str, unit: str, around: Around, era: str = "", part: str = "") -> Point | None:
    size, most = (Unit.MILLENNIUM, 9) if unit == "millennium" else (Unit.CENTURY, 30)
    in_cricket = around.before() in ("his", "her") and ends_phrase(around)
    in_a_name = around.name_after and around.text.endswith(" Century") and not ends_phrase(around)
    if in_cricket or in_a_name or not 0 < whole(count) <= most:
        return None
    return replace(nth_span(whole(count), size, era), mod=PART_MODS.get(part))
