"""Times that recur."""

from dataclasses import replace

from timegraph.analyser.automata import label, one_of, optional
from timegraph.analyser.times.grammar.durations import PERIOD, length
from timegraph.analyser.times.meanings import Period, Point, Recurrence
from timegraph.analyser.times.quantities import ends_phrase
from timegraph.analyser.times.rules import Around, Level, rule
from timegraph.analyser.times.words import (
    DAY_PART_NAMES,
    FUNCTION_WORDS,
    NUMBER,
    UNIT,
    WEEKDAYS,
    labels_of,
    whole,
)
from timegraph.vocabulary.calendar import CalendarTime, Unit

_ADVERBS = {
    "hourly": (1, "hour"),
    "daily": (1, "day"),
    "nightly": (1, "day"),
    "weekly": (1, "week"),
    "fortnightly": (2, "week"),
    "biweekly": (2, "week"),
    "monthly": (1, "month"),
    "quarterly": (1, "quarter"),
    "yearly": (1, "year"),
    "annually": (1, "year"),
    "biennially": (2, "year"),
}
_TIMES = one_of(label("once", "twice", "thrice")("times"), NUMBER("times") + "times")


def _frequency(times: str) -> str | None:
    if not times:
        return None
    return f"{ {'once': 1, 'twice': 2, 'thrice': 3}.get(times) or whole(times) }X"


@rule(
    optional(_TIMES + optional("-")) + label(*_ADVERBS)("word"),
    accepts={"It is tested weekly.": "P1W", "twice daily": "P1D"},
    rejects=["the Daily Mail", "in Publishers Weekly"],
)
def frequency_adverb(word: str, around: Around, times: str = "") -> Recurrence | None:
    if around.text.istitle() and (around.before() or around.name_after):
        return None
    if word == "quarterly" and around.after().isalpha() and around.before() in ("a", "the", "its"):
        return None
    return Recurrence(length(*_ADVERBS[word]), freq=_frequency(times))


@rule(
    _TIMES + "a|an|per|each|every" + UNIT("unit"),
    accepts={"three times a week": "P1W", "once a year": "P1Y"},
    rejects=["twice a champion"],
)
def times_per_unit(times: str, unit: str) -> Recurrence:
    return Recurrence(length(1, unit), freq=_frequency(times))


@rule(
    optional(_TIMES)
    + label("every", "each", "per")("quant")
    + one_of(
        optional(label("other", "second")("other")) + UNIT("unit"),
        PERIOD("period"),
        label("@OPEN")("point"),
    ),
    Level.RELATIONS,
    accepts={
        "every other week": "P2W",
        "every four years": "P4Y",
        "each October": "XXXX-10",
        "every morning": "XXXX-XX-XXTMO",
    },
    rejects=["every second house", "40 miles per hour"],
)
def every(
    quant: str,
    around: Around,
    times: str = "",
    other: str = "",
    unit: str = "",
    period: Period | None = None,
    point: Point | None = None,
) -> Recurrence | None:
    speed = quant == "per" and unit in ("hour", "minute", "second")
    if speed or (unit == "second" and around.after().isalpha()):
        return None
    cycle = point.time if point else period.duration if period else length(1 + bool(other), unit)
    return Recurrence(cycle, None if quant == "per" else quant.upper(), _frequency(times))


@rule(
    label("WEEKDAYS")("days")
    | label("WEEKDAY")("days") + label(*(f"{name}s" for name in DAY_PART_NAMES))("parts"),
    accepts={"on Sundays": "XXXX-WXX-7", "Friday nights": "XXXX-WXX-5TNI"},
    rejects=["Sundries"],
)
def plural_weekday(days: str, parts: str = "") -> Recurrence:
    time = CalendarTime(Unit.DAY, weekday=WEEKDAYS.get(days) or WEEKDAYS[days[:-1]])
    if parts:
        time = replace(time, unit=Unit.DAY_PART, part=DAY_PART_NAMES[parts[:-1]])
    return Recurrence(time, "EVERY")


@rule(
    PERIOD("period"),
    Level.MODIFIERS,
    accepts={"It carries 700 people a week.": "P1W"},
    rejects=["It shut in 1990 for a week.", "700 people spent a week there"],
)
def rate(period: Period, around: Around) -> Recurrence | None:
    """The "a day" of "$5 a day" is each day, and not the length of anything."""
    before = around.words_before(2)
    if period.fragment or period.offset or around.stop - around.first != 2 or not before:
        return None
    figure = ["NUMBER" in labels_of(word) or word in ("million", "billion") for word in before]
    counted = figure[-1] or (figure[0] and (before[-1].endswith("s") or before[-1] == "people"))
    each = around.text.split()[0] in ("a", "an") and before[-1] not in FUNCTION_WORDS
    return Recurrence(period.duration) if counted and each and ends_phrase(around) else None
