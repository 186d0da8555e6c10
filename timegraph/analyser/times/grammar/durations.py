"""Lengths of time."""

from dataclasses import replace

from timegraph.analyser.automata import label, many, one_of, optional
from timegraph.analyser.times.meanings import Period
from timegraph.analyser.times.quantities import ends_phrase
from timegraph.analyser.times.rules import Around, Level, rule
from timegraph.analyser.times.words import (
    ANY_UNIT,
    FUNCTION_WORDS,
    NUMBER,
    UNIT,
    UNITS,
    labels_of,
    number,
    word_set,
)
from timegraph.vocabulary.calendar import Unit
from timegraph.vocabulary.durations import Duration

PERIOD = label("@PERIOD")
_KIND = optional(
    """more|full|straight|consecutive|successive|long|short|whole|further|additional|extra|\
business|working|trading|calendar|fiscal"""
)
_SMALLER = {
    Unit.YEAR: (12, Unit.MONTH),
    Unit.DAY: (24, Unit.HOUR),
    Unit.HOUR: (60, Unit.MINUTE),
    Unit.MINUTE: (60, Unit.SECOND),
}
_IN_YEARS = {Unit.DECADE: 10, Unit.CENTURY: 100, Unit.MILLENNIUM: 1000}
_DETERMINERS = word_set("the these those his her its their our my your both all")
_WAITING = word_set("waited spent stayed remained served rested lived worked")
_MEASURING = word_set("for in within than after over lasted took spent about nearly almost")


def length(count: float | None, name: str) -> Duration:
    """So many of a unit as it is named. Decades are years; fractions go into the next unit."""
    size, unit = UNITS[name]
    if count is None:
        return Duration.of(None, unit)
    count *= size
    if unit in _IN_YEARS:
        count, unit = round(count * _IN_YEARS[unit], 3), Unit.YEAR
    if count % 1 and unit in _SMALLER:
        parts, smaller = _SMALLER[unit]
        if (rest := round(count % 1 * parts, 3)) % 1 == 0:
            amounts = ((count // 1, unit), (rest, smaller))
            return Duration(tuple(amount for amount in amounts if amount[0]))
    return Duration.of(count, unit)


def _is_some_day(around: Around) -> bool:
    """As in "she will one day return"."""
    hoped = not {"will", "would", "may", "might", "could", "hope"}.isdisjoint(
        around.words_before(2)
    )
    return hoped or (not around.before() and around.after() == ",")


def _is_age(around: Around) -> bool:
    after = [word for word in around.words_after(3) if word != "-"]
    return (
        after[:1] in (["old"], ["olds"]) or after[:2] == ["of", "age"] or around.before() == "aged"
    )


@rule(
    (NUMBER | "a|an|another")("count")
    + optional("-")
    + _KIND
    + ANY_UNIT("unit")
    + optional("and a" + label("half")("half"))
    + optional(optional("-") + label("long")),
    accepts={
        "an eight-year war": "P8Y",
        "a year and a half": "P1Y6M",
        "two decades": "P20Y",
        "ninety seconds": "PT90S",
    },
    rejects=[
        "a second attempt",
        "a quarter of the vote",
        "a 40-year-old man",
        "three quarters of it",
    ],
)
def counted_units(count: str, unit: str, around: Around, half: str = "") -> Period | None:
    if _is_age(around) or (around.after() == "-" and around.after(2) == "long"):
        return None
    if count in ("a", "an") and "UNITS" in labels_of(unit):
        return None
    amount = 1 if count == "another" else number(count)
    period = Period(length(amount + 0.5 * bool(half), unit))
    if count == "one" and unit == "day" and _is_some_day(around):
        return replace(period, fragment=True)
    if unit in ("second", "quarter", "quarters") or (
        unit == "minute" and count == "a" and not half
    ):
        hyphenated = "-" in around.text and unit == "second"
        measured = around.before() in _MEASURING and ends_phrase(around) and around.after() != "of"
        measured = measured and (unit != "quarter" or around.before() in ("for", "within"))
        return replace(period, fragment=not (hyphenated or measured))
    if "YEAR" in labels_of(count) and unit in ("year", "day") and "-" not in around.text:
        return None  # "the 1988 fiscal year"
    return period


@rule(
    one_of(
        label("half")("fraction") + optional("-") + optional("a|an" + optional("-")),
        optional("a") + label("half", "quarter")("fraction") + optional("-"),
        optional("a") + label("quarter")("fraction") + optional("of") + "a|an",
        "three" + optional("-") + label("quarters")("fraction") + "of a|an",
    )
    + label("hour", "day", "year", "century", "decade", "minute")("unit"),
    accepts={"half an hour": "PT30M", "a quarter of a century": "P25Y", "a half-day": "PT12H"},
    rejects=["half a loaf"],
)
def fraction_of_unit(fraction: str, unit: str) -> Period:
    return Period(length({"half": 0.5, "quarter": 0.25, "quarters": 0.75}[fraction], unit))


@rule(
    optional(
        one_of(
            optional("a") + label("couple")("couple") + optional("of"),
            optional("a") + "few",
            "several|many|some|numerous|countless",
            "dozens|hundreds|thousands|millions of",
        )("vague")
        + _KIND
    )
    + label("UNITS", without=["min"])("unit"),
    accepts={"several weeks": "PXW", "for years": "PXY", "a couple of days": "P2D"},
    rejects=["the living quarters", "opening hours", "the minutes of the meeting"],
)
def some_units(unit: str, around: Around, vague: str = "", couple: str = "") -> Period | None:
    if _is_age(around) or around.before()[:1].isdigit() or around.before() == "light":
        return None
    if couple:
        return Period(length(2, unit), mod="APPROX")
    led = around.before() in _MEASURING | {"", "take", "takes", "taken", "spend", "last", "despite"}
    bare = around.before() in FUNCTION_WORDS - _DETERMINERS or around.before().endswith("ed")
    led = led or around.words_before(2) == ["matter", "of"]
    led = led or (unit not in ("minutes", "seconds") and bare and ends_phrase(around))
    alone = (bool(vague) or led) and unit not in ("quarters", "nights")
    return Period(length(None, unit), fragment=not alone)


@rule(
    ANY_UNIT("unit") + optional("-") + "long" | label("daylong", "weeklong", "yearlong")("unit"),
    accepts={
        "the month-long siege": "P1M",
        "a decades-long feud": "PXDE",
        "a daylong visit": "P1D",
    },
    rejects=["the second long delay"],
)
def unit_long(unit: str) -> Period | None:
    unit = unit.removesuffix("long")
    count = None if "UNITS" in labels_of(unit) else 1
    return None if unit in ("second", "quarter") else Period(length(count, unit))


@rule(
    NUMBER("least") + "to|or|-" + NUMBER("most") + optional("-") + ANY_UNIT("unit"),
    accepts={"three to five years": "P5Y", "two or three days": "P3D"},
    rejects=["three to five miles"],
)
def range_of_units(least: str, most: str, unit: str, around: Around) -> Period | None:
    """The longer length, as an upper limit."""
    low, high = number(least), number(most)
    if _is_age(around) or not low < high <= 5 * low or unit in ("second", "quarter", "quarters"):
        return None
    return Period(length(high, unit), mod="EQUAL_OR_LESS")


_AMOUNT = (NUMBER | "a|an") + ANY_UNIT


@rule(
    (_AMOUNT + many(optional(",") + _AMOUNT) + optional(",") + optional("and") + _AMOUNT)("words"),
    accepts={"two years, three months and a day": "P2Y3M1D", "1 hour 5 minutes": "PT1H5M"},
    rejects=["a day and two years"],
)
def compound_length(words: str, around: Around) -> Period | None:
    parts = [word for word in words.split() if word not in (",", "and")]
    lengths = [
        length(number(count), unit) for count, unit in zip(parts[::2], parts[1::2], strict=True)
    ]
    amounts = [amount for part in lengths for amount in part.amounts]
    units = [unit for _, unit in amounts]
    rate = parts[-2] in ("a", "an") and "and" not in words  # "2 days an hour" has no sum
    if (
        rate
        or _is_age(around)
        or units != sorted(set(units), reverse=True)
        or Unit.QUARTER in units
    ):
        return None
    return Period(Duration(tuple(amounts)))


@rule(
    one_of(
        optional("the|these|those")
        + label(
            *"past last previous preceding next coming following ensuing first final latest".split()
        )("which")
        + PERIOD("period"),
        label("recent", "later", "subsequent")("which") + PERIOD("period"),
        "the" + label("past", "last", "first")("which") + UNIT("unit"),
    ),
    Level.RELATIONS,
    accepts={"the past two years": "P2Y", "in recent weeks": "PXW", "over the past decade": "P10Y"},
    rejects=["the last second goal", "the past tense"],
)
def period_from_anchor(
    which: str, around: Around, period: Period | None = None, unit: str = ""
) -> Period | None:
    if period is None:
        spanning = around.before() in ("in", "over", "for", "during", "within", "of")
        if unit in ("second", "quarter", "minute") or (which != "past" and not spanning):
            return None
        if which != "past" and (around.after() == "of" or unit in ("century", "day")):
            return None
        period = Period(length(1, unit))
    if which in ("later", "subsequent") and (period.duration.known or around.before() != "in"):
        return None
    onward = which in ("next", "coming", "following", "ensuing", "later", "subsequent")
    direction = 0 if which in ("first", "final") else 1 if onward else -1
    return replace(period, direction=direction, fragment=False)


@rule(
    optional("the") + PERIOD("period") + one_of("that|which followed", "to come", "ahead"),
    Level.RELATIONS,
    accepts={"in the years that followed": "PXY", "in the weeks ahead": "PXW"},
    rejects=["in the living quarters ahead"],
)
def period_to_come(period: Period, around: Around) -> Period | None:
    if around.before() not in ("in", "for", "over", "during") or not ends_phrase(around):
        return None
    if around.after() == "of" or period.duration.unit == Unit.QUARTER:
        return None
    return replace(period, direction=1, fragment=False)


@rule(
    label("centuries", "decades", "years", "months")("unit") + "- old",
    accepts={"a centuries-old custom": "PXCE"},
    rejects=["he is ten years-old"],
)
def units_old(unit: str, around: Around) -> Period | None:
    counted = around.before() == "-" or "NUMBER" in labels_of(around.before())
    return None if counted else Period(length(None, unit))


@rule(
    PERIOD("only") + label("after", "before", "following", "prior", "ahead")("side"),
    Level.RELATIONS,
    accepts={"three days after the battle": "P3D", "weeks before the vote": "PXW"},
    rejects=["a second after"],
)
def length_from_event(only: Period, side: str, around: Around) -> Period | None:
    """The length stands alone, and keeps its direction for the link to the event."""
    if around.before() in ("for", "within", "lasted") or not names_origin(around, 2):
        return None
    if around.before() in ("the", "of") and around.before(2) in (
        "in",
        "during",
        "over",
        "for",
        "throughout",
    ):
        return replace(only, fragment=False)  # "in the weeks before the vote" is the whole stretch
    if (
        side == "before"
        and around.after(2).endswith("ing")
        and _WAITING & {*around.words_before(3)}
    ):
        return None  # "waited two days before leaving" says how long the waiting was
    return replace(only, offset=1 if side in ("after", "following") else -1, fragment=False)


def names_origin(around: Around, distance: int) -> bool:
    """Whether the word so far after the match starts what "before" or "after" counts from."""
    word = around.after(distance)
    if word == "that":
        return False
    if word in ("to", "of"):
        return around.after(distance - 1) in ("prior", "ahead")
    return word[:1].isalnum() and word not in _NO_OBJECT or word in ('"', "``")


_NO_OBJECT = word_set("and but in on at by with when while had was were as for from")


@rule(
    "the"
    + NUMBER("count")
    + label("previous", "preceding", "following", "next", "last")("which")
    + ANY_UNIT("unit"),
    accepts={"in the three following days": "P3D"},
    rejects=["the three following items"],
)
def counted_adjacent_units(count: str, which: str, unit: str) -> Period:
    return Period(length(number(count), unit), 1 if which in ("following", "next") else -1)


@rule(
    ("the" + optional("fiscal|financial") + "year")("only") + "ended|ending",
    accepts={"the year ended 30 June 1997": "P1Y 1997-06-30"},
    rejects=["the year ended badly"],
)
def year_of_accounts(around: Around) -> Period | None:
    dated = not {"MONTH", "DAY"}.isdisjoint(labels_of(around.after(2)) | labels_of(around.after(3)))
    return Period(length(1, "year")) if dated else None


@rule(
    "over|through|throughout|across"
    + ("the" + label("years", "decades", "centuries", "months")("unit"))("only"),
    accepts={"It grew over the years.": "PXY"},
    rejects=["over the years 1950 to 1960"],
)
def over_the_years(unit: str, around: Around) -> Period | None:
    return None if around.after()[:1].isdigit() else Period(length(None, unit))
