"""Times that count from the day of writing or from the story's own time."""

from dataclasses import replace

from timegraph.analyser.automata import label, one_of, optional
from timegraph.analyser.times.clauses import Tense, tense
from timegraph.analyser.times.grammar.durations import PERIOD, length, names_origin
from timegraph.analyser.times.meanings import Basis, Meaning, Period, Point, Shift, step
from timegraph.analyser.times.quantities import ends_phrase
from timegraph.analyser.times.rules import Around, Level, rule
from timegraph.analyser.times.words import FUNCTION_WORDS, UNITS, labels_of, whole, word_set
from timegraph.vocabulary.calendar import Unit

_CYCLE = label(*"day week weekend month quarter year decade century".split())("unit")
_FISCAL = optional("fiscal|financial|calendar")
_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1}
_WHICH: dict[str, tuple[int, Basis]] = {
    "last": (-1, "speech"),
    "this past": (-1, "speech"),
    "this": (0, "speech"),
    "the current": (0, "speech"),
    "the present": (0, "speech"),
    "next": (1, "speech"),
    "this coming": (1, "speech"),
    "the coming": (1, "either"),
    "the previous": (-1, "story"),
    "the preceding": (-1, "story"),
    "the prior": (-1, "story"),
    "that": (0, "story"),
    "that same": (0, "story"),
    "that very": (0, "story"),
    "the same": (0, "story"),
    "this same": (0, "story"),
    "the next": (1, "story"),
    "the very next": (1, "story"),
    "the following": (1, "story"),
    "the ensuing": (1, "story"),
    "the subsequent": (1, "story"),
}
_WHICH_ONE = one_of(*_WHICH)("which")
_SPECIFYING = word_set("of that when from following after before between")
_OWNERS = word_set("the his her its their my our your 's")


def _counted(period: Period, direction: int, basis: Basis) -> Shift:
    unit = period.duration.unit
    compares = direction < 0 and period.duration == length(1, "year")
    if unit == Unit.WEEK and basis == "story":
        unit = Unit.DAY  # a story counts its weeks from a known day
    return Shift(period.duration, direction, basis, unit, compares=compares, mod=period.mod)


def _unit(name: str) -> Unit:
    return Unit.WEEKEND if name == "weekend" else UNITS[name][1]


@rule(
    optional(optional("the") + "day" + label("before", "after")("further")) + label(*_DAYS)("day"),
    accepts={"yesterday": "1998-03-05", "the day after tomorrow": "1998-03-08"},
    rejects=["a report in USA Today"],
)
def named_day(day: str, around: Around, further: str = "") -> Shift | None:
    titled = around.before()[:1].isalpha() and around.text.istitle() and not further
    if titled and (around.name_before or around.before() in ("usa", "the")):
        return None
    return step(_DAYS[day] + {"before": -1, "after": 1, "": 0}[further], Unit.DAY, "speech")


@rule(
    _WHICH_ONE + _FISCAL + _CYCLE | "the last century",
    Level.RELATIONS,
    accepts={
        "last month": "1998-02",
        "next week": "1998-W11",
        "He won in 1960. The following year he lost.": "1960 1961",
    },
    rejects=["his last year in office", "the last day of the trial"],
)
def adjacent_unit(around: Around, which: str = "last", unit: str = "century") -> Meaning | None:
    direction, basis = _WHICH[which]
    if which in ("last", "next") and around.before() in _OWNERS and around.after() != "'s":
        return None
    if which in ("the next", "the coming") and around.before() in ("over", "for", "within"):
        return Period(length(1, unit.removesuffix("end")), direction=1)
    if unit == "day" and basis == "speech":
        if which == "last":
            return None
        basis = "speech" if around.before() == "to" else "story"
    return step(direction, _unit(unit), basis)


@rule(
    _WHICH_ONE + label("@OPEN", without=["@CLOCK"])("point"),
    Level.RELATIONS,
    accepts={
        "last Friday": "1998-02-27",
        "next spring": "1999-SP",
        "last night": "1998-03-05TNI",
        "It sank on 2 May 1940. The next morning it was found.": "1940-05-02 1940-05-03TMO",
    },
    rejects=["their last night together", "prices that fall"],
)
def adjacent_point(which: str, point: Point, around: Around) -> Point | None:
    direction, basis = _WHICH[which]
    if which in ("last", "next") and around.before() in _OWNERS - {"'s"}:
        return None
    if which == "that":
        verb = point.time.part in ("FA", "SP") and around.before().endswith("s")
        opens_clause = around.before() not in FUNCTION_WORDS | {"", ",", "later", "earlier"} and (
            not ends_phrase(around) or around.after() in ("was", "is", "'s", "had", "would", "will")
        )
        if verb or (opens_clause and not point.fragment) or point.time.day:
            return None  # "prices that fall", "said that March sales rose"
    if point.unit == Unit.DAY_PART:
        return replace(point, within=step(direction, Unit.DAY, basis), fragment=False)
    return replace(point, direction=direction, basis=basis, fragment=False)


@rule(
    PERIOD("period") + optional("or so") + "ago",
    Level.RELATIONS,
    accepts={
        "two days ago": "1998-03-04",
        "a decade ago": "1988",
        "65 million years ago": "XXXX",
        "years ago": "PAST_REF",
    },
    rejects=["long ago", "two miles ago"],
)
def units_ago(period: Period) -> Shift:
    """The result is only as precise as the unit."""
    return _counted(period, -1, "speech")


@rule(
    PERIOD("period") + "from now|today" | "in" + (PERIOD("period") + "'|'s time")("only"),
    Level.RELATIONS,
    accepts={"two years from now": "2000", "in three days' time": "1998-03-09"},
    rejects=["two years from start to end"],
)
def units_from_now(period: Period) -> Shift:
    return _counted(period, 1, "speech")


@rule(
    "in" + PERIOD("only"),
    Level.MODIFIERS,
    accepts={"The shop will open in two days.": "1998-03-08"},
    rejects=["He built it in two days.", "It will be the first rise in two years."],
)
def in_units(only: Period, around: Around) -> Shift | None:
    words = around.words_before(10)
    record = any(
        word.endswith("est") or word in ("most", "worst", "once") or "ORDINAL" in labels_of(word)
        for word in words
    )
    if record or only.direction or only.offset or only.fragment or not only.duration.known:
        return None
    coming = tense(around) == Tense.FUTURE and ends_phrase(around) and around.after() != "of"
    return _counted(only, 1, "speech") if coming and around.text[:3].lower() != "the" else None


_SIDES = {
    **dict.fromkeys("later after afterwards afterward thereafter on following".split(), 1),
    **dict.fromkeys("earlier before previously prior beforehand".split(), -1),
}


@rule(
    PERIOD("period")
    + optional("or so")
    + label(*_SIDES)("side")
    + optional(label("that", "this")("it")),
    Level.RELATIONS,
    accepts={
        "It began on 3 May 1900. Twelve days later it ended.": "1900-05-03 1900-05-15",
        "He left in 1900, and she three years before.": "1900 1897",
    },
    rejects=["two years on the run", "a month earlier than planned"],
)
def units_later(period: Period, side: str, around: Around, it: str = "") -> Shift | None:
    if it and (side not in ("after", "before") or not ends_phrase(around)):
        return None
    if side in ("after", "before", "prior", "following") and not it and names_origin(around, 1):
        return None
    if around.after() == "than" or (side == "on" and around.after() != ","):
        return None
    lead = around.before(3 if around.before() == "than" else 1)
    if lead in ("for", "within", "the") and side not in ("later", "earlier"):
        return None  # "for two years afterwards" is a length
    return _counted(period, _SIDES[side], "story")


@rule(
    "the" + _CYCLE + label("before", "after", "following", "prior")("side"),
    Level.RELATIONS,
    accepts={"It opened on 3 May 1900. He had come the day before.": "1900-05-03 1900-05-02"},
    rejects=["the day after the vote"],
)
def unit_before_or_after(unit: str, side: str, around: Around) -> Shift | None:
    return None if names_origin(around, 1) else step(_SIDES[side], _unit(unit), "story")


@rule(
    label("@DAY_PART")("part") + label("before", "after")("side"),
    Level.RELATIONS,
    accepts={"It opened on 3 May 1900. It rained the night before.": "1900-05-03 1900-05-02TNI"},
    rejects=["the night before the vote"],
)
def part_of_day_before(part: Point, side: str, around: Around) -> Point | None:
    if part.within or names_origin(around, 1) or around.text[:4].lower() != "the ":
        return None
    return replace(part, within=step(_SIDES[side], Unit.DAY, "story"), fragment=False)


@rule(
    "the" + _CYCLE + "that|which followed",
    Level.RELATIONS,
    accepts={"It opened in 1900 and grew in the year that followed.": "1900 1901"},
    rejects=["the year that followed the war"],
)
def unit_that_followed(unit: str, around: Around) -> Meaning | None:
    if names_origin(around, 1):
        return None
    if unit in ("decade", "century"):
        return Period(length(1, unit), direction=1)
    return step(1, _unit(unit), "story")


@rule(
    ("the" + _CYCLE)("only") + label("before", "after", "following", "prior")("side"),
    Level.RELATIONS,
    accepts={"the day after the vote": "P1D", "in the week following the vote": "P1W"},
    rejects=["the day after."],
)
def unit_from_event(unit: str, side: str, around: Around) -> Period | None:
    if unit == "weekend" or around.before() == "of":
        return None
    if around.before() in ("in", "during", "for"):  # the whole stretch, and not its far end
        return Period(length(1, unit))
    return Period(length(1, unit), offset=_SIDES[side])


@rule(
    optional("the")
    + "year -"
    + label("ago", "earlier")
    + optional(optional(label("@QUARTER")) | "quarter|period"),
    Level.RELATIONS,
    accepts={"the year-ago loss": "1997"},
    rejects=["year-round"],
)
def year_ago() -> Shift:
    return replace(step(-1, Unit.YEAR, "either"), compares=True)


@rule(
    "the" + optional(label("latest", "full", "whole", "entire", "new")("which")) + _FISCAL + _CYCLE
    | optional("the") + label("year", "month")("unit") + optional("-|'s") + label("end")("end"),
    Level.RELATIONS,
    accepts={"Sales rose during the year.": "1998", "by year-end": "1998"},
    rejects=["the day he left", "player of the year"],
)
def the_unit(unit: str, around: Around, which: str = "", end: str = "") -> Shift:
    """The one that the passage is about."""
    led = around.before() in ("during", "for", "in", "throughout") and ends_phrase(around)
    new_year = which == "new" and unit == "year" and around.after() not in ("'s", "-")
    alone = end or new_year or which == "latest" or (led and around.after() not in _SPECIFYING)
    alone = alone or (unit == "quarter" and around.after() != "of")
    if unit in ("week", "month", "year") and around.before() not in ("of", "by", "is", "was"):
        alone = alone or around.after() in ("'s", ".", ",")
    shift = step(which == "new", _unit(unit), "either")
    return replace(shift, mod="END" if end else None, fragment=not alone)


@rule(
    "mid -" + label("year", "month", "week")("unit") | label("midyear", "midweek")("unit"),
    accepts={"by mid-year": "1998"},
    rejects=["the mid-week service"],
)
def middle_of_unit(unit: str, around: Around) -> Shift | None:
    middle = replace(step(0, _unit(unit.removeprefix("mid")), "either"), mod="MID")
    return middle if ends_phrase(around) else None


@rule(
    "the" + _CYCLE + one_of("before last", "after next")("side"),
    Level.RELATIONS,
    accepts={"It shut the year before last.": "1996"},
    rejects=["the week before last Friday"],
)
def unit_but_one(unit: str, side: str, around: Around) -> Shift | None:
    count = -2 if side == "before last" else 2
    return step(count, _unit(unit), "speech") if ends_phrase(around) else None


@rule(
    "on|by" + ("the" + label("ORDINAL")("nth") + "day")("only"),
    accepts={
        "It began on 1 July 1863. On the second day it rained; on the third day it ended.": (
            "1863-07-01 1863-07-02 1863-07-03"
        )
    },
    rejects=["on the third day of the trial"],
)
def nth_day(nth: str, around: Around) -> Shift | None:
    """The story's last date is taken for the first day."""
    if around.after() in ("of", "after", "before", "-") or whole(nth) < 2:
        return None
    return replace(step(whole(nth) - 1, Unit.DAY, "story"), from_start=True)
