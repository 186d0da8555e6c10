"""The common holidays. Where countries differ, the date is that of the United States."""

from dataclasses import replace
from functools import partial

from timegraph.analyser.automata import one_of, optional
from timegraph.analyser.times.grammar.eras import in_year
from timegraph.analyser.times.meanings import Point
from timegraph.analyser.times.rules import Around, rule
from timegraph.analyser.times.words import YEAR, word_set
from timegraph.vocabulary.calendar import DAY_SECONDS, CalendarTime, Unit, day_number


def weekday_from(month: int, day: int, weekday: int, year: int) -> CalendarTime:
    """The first such weekday (1 is Monday) on or after a day."""
    first = day_number(year, month, day)
    return CalendarTime.at((first + (weekday - 1 - first) % 7) * DAY_SECONDS, Unit.DAY)


def _from_easter(days: int, year: int) -> CalendarTime:
    """The Gregorian computus: the Sunday after the ecclesiastical full moon of spring."""
    golden, century = year % 19, year // 100
    moon = (19 * golden + 15 + century - century // 4 - (8 * century + 13) // 25) % 30
    moon -= moon == 29 or (moon == 28 and golden > 10)
    full_moon = day_number(year, 3, 21) + moon
    sunday = full_moon + 7 - (full_moon + 1) % 7
    return CalendarTime.at((sunday + days) * DAY_SECONDS, Unit.DAY)


_FIXED = {
    "new year 's day": (1, 1),
    "australia day": (1, 26),
    "valentine 's day": (2, 14),
    "st. valentine 's day": (2, 14),
    "st. patrick 's day": (3, 17),
    "st patrick 's day": (3, 17),
    "april fools ' day": (4, 1),
    "april fool 's day": (4, 1),
    "anzac day": (4, 25),
    "may day": (5, 1),
    "juneteenth": (6, 19),
    "canada day": (7, 1),
    "bastille day": (7, 14),
    "halloween": (10, 31),
    "hallowe'en": (10, 31),
    "guy fawkes night": (11, 5),
    "bonfire night": (11, 5),
    "all saints ' day": (11, 1),
    "armistice day": (11, 11),
    "remembrance day": (11, 11),
    "veterans day": (11, 11),
    "christmas eve": (12, 24),
    "christmas": (12, 25),
    "christmas day": (12, 25),
    "xmas": (12, 25),
    "boxing day": (12, 26),
    "new year 's eve": (12, 31),
}
_MOVABLE = {
    "martin luther king day": partial(weekday_from, 1, 15, 1),
    "presidents ' day": partial(weekday_from, 2, 15, 1),
    "mother 's day": partial(weekday_from, 5, 8, 7),
    "memorial day": partial(weekday_from, 5, 25, 1),
    "father 's day": partial(weekday_from, 6, 15, 7),
    "labor day": partial(weekday_from, 9, 1, 1),
    "columbus day": partial(weekday_from, 10, 8, 1),
    "thanksgiving": partial(weekday_from, 11, 22, 4),
    "thanksgiving day": partial(weekday_from, 11, 22, 4),
    "shrove tuesday": partial(_from_easter, -47),
    "ash wednesday": partial(_from_easter, -46),
    "palm sunday": partial(_from_easter, -7),
    "maundy thursday": partial(_from_easter, -3),
    "good friday": partial(_from_easter, -2),
    "easter": partial(_from_easter, 0),
    "easter saturday": partial(_from_easter, -1),
    "easter day": partial(_from_easter, 0),
    "easter sunday": partial(_from_easter, 0),
    "easter monday": partial(_from_easter, 1),
    "pentecost": partial(_from_easter, 49),
}
_NAMED_AFTER = word_set(
    """island tree trees card cards carol carols present presents gift gifts egg eggs bunny lights
    costume costumes song songs agreement rising"""
)


@rule(
    one_of(*_FIXED, *_MOVABLE)("name") + optional(optional(",|of") + YEAR("year")),
    accepts={
        "Easter Monday 1916": "1916-04-24",
        "Christmas Day, 800": "0800-12-25",
        "It snowed on Thanksgiving.": "1997-11-27",
    },
    rejects=["Easter Island", "a Christmas tree"],
)
def holiday(name: str, around: Around, year: str | None = None) -> Point | None:
    if year is None and around.after() in _NAMED_AFTER:
        return None
    month, day = _FIXED.get(name, (None, None))
    point = in_year(CalendarTime(Unit.DAY, month=month, day=day), year)
    return replace(point, day_in=_MOVABLE.get(name))


@rule(
    "independence day" + optional(optional(",") + YEAR("year")),
    accepts={"on Independence Day 1976": "1976-07-04"},
    rejects=["India's Independence Day", "Mexican Independence Day"],
)
def independence_day(around: Around, year: str | None = None) -> Point | None:
    if around.name_before or around.before() in ("'s", "its", "their") or around.text[0] == "i":
        return None
    if around.first == around.sentence[0] + 1 and around.before().endswith(("an", "sh", "ese")):
        return None
    return in_year(CalendarTime(Unit.DAY, month=7, day=4), year)
