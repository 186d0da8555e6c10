"""Words that narrow or loosen a time: TIMEX3's `mod`."""

from dataclasses import replace

from timegraph.analyser.automata import label, one_of, optional
from timegraph.analyser.times.grammar.durations import PERIOD
from timegraph.analyser.times.meanings import Period, Point, Shift
from timegraph.analyser.times.quantities import ends_phrase
from timegraph.analyser.times.rules import Around, Level, rule
from timegraph.vocabulary.calendar import Unit

_POINT = label("@POINT")("point")
_PARTS = {
    **dict.fromkeys("early beginning start outset dawn turn first opening".split(), "START"),
    **dict.fromkeys("mid middle".split(), "MID"),
    **dict.fromkeys("late end close latter second last closing later".split(), "END"),
}
_LIMITS = {
    phrase: mod
    for mod, phrases in {
        "APPROX": "about, around, roughly, approximately, some, nearly, almost, close to",
        "MORE_THAN": "more than, over, just over, well over, a little over, longer than",
        "LESS_THAN": "less than, under, just under, fewer than, a little under",
        "EQUAL_OR_MORE": "at least, no less than, not less than, no fewer than",
        "EQUAL_OR_LESS": "at most, up to, no more than, not more than, as long as",
    }.items()
    for phrase in phrases.split(", ")
}


@rule(
    one_of(
        label("early", "mid", "late")("part") + optional("-|in|on"),
        optional("the")
        + label("beginning", "start", "middle", "end", "close", "outset")("part")
        + "of",
        "the" + label("turn", "dawn")("part") + "of",
        "the"
        + label("early", "latter", "later", "first", "second", "last")("part")
        + "part|half of|in",
        "the" + label("early", "opening", "closing", "later")("part") + PERIOD("stretch") + "of",
        label("end")("part") + optional("-"),
    )
    + _POINT,
    Level.MODIFIERS,
    accepts={
        "mid-1944": "1944",
        "in the early hours of 18 March 1990": "1990-03-18",
        "It was full at end-January.": "1998-01",
        "the end of the month": "1998-03",
        "early on Monday": "1998-03-02",
    },
    rejects=["the end of the war", "the end of the day"],
)
def part_of_point(
    part: str, point: Point | Shift, around: Around, stretch: Period | None = None
) -> Point | Shift | None:
    if stretch and stretch.duration.known:
        return None
    if around.tokens.lower[around.first] == "end" and " of " not in around.text:
        nominal = around.before() in ("by", "at", "until", "since", "from") or "-" in around.text
        if not nominal or point.unit < Unit.MONTH:
            return None  # "it will end March 31"
    if point.fragment and isinstance(point, Shift) and point.unit == Unit.DAY:
        return None
    if part == "turn" and isinstance(point, Shift) and point.unit == Unit.CENTURY:
        return None  # which century turned is not said
    if point.fragment and point.unit == Unit.DAY_PART and not ends_phrase(around):
        return None  # "late night shopping"
    if isinstance(point, Point):
        point = replace(
            point,
            doubtful=point.doubtful and part not in ("early", "mid", "late", "end", "beginning"),
        )
    return replace(point, mod=_PARTS[part], fragment=False)


@rule(
    PERIOD("period") + "of" + _POINT,
    Level.MODIFIERS,
    accepts={"in the last days of June 1940": "1940-06"},
    rejects=["the first nine months of 1997"],
)
def edge_of_point(period: Period, point: Point | Shift, around: Around) -> Point | Shift | None:
    edge = around.tokens.lower[around.first : around.first + 2]
    if period.duration.known or point.unit <= period.duration.unit or edge[0] != "the":
        return None
    mod = {"first": "START", "last": "END", "final": "END"}.get(edge[1])
    return replace(point, mod=mod, fragment=False) if mod else None


@rule(
    "the rest|remainder of" + label("@SHIFT")("point"),
    Level.MODIFIERS,
    accepts={"It is shut for the rest of the year.": "1998"},
    rejects=["the rest of the day shift"],
)
def rest_of_unit(point: Shift, around: Around) -> Shift | None:
    """The rest may be most of it, so this has no `mod`."""
    return replace(point, fragment=False) if point.fragment and ends_phrase(around) else None


@rule(
    label("earlier", "later") + optional("in|on") + _POINT,
    Level.MODIFIERS,
    accepts={"earlier this year": "1998", "later in the week": "1998-W10"},
    rejects=["later than that"],
)
def earlier_or_later_in(point: Point | Shift) -> Point | Shift:
    """Earlier than now need not be early in the year, so this has no `mod`."""
    return replace(point, fragment=False)


@rule(
    label("circa", "c.", "ca.", "ca", "c", "around", "about", "approximately", "~")("word")
    + _POINT,
    Level.MODIFIERS,
    accepts={"c. 1450": "1450", "circa 500 BC": "BC0500", "around noon": "1998-03-06T12:00"},
    rejects=["they talked about yesterday"],
)
def approximate_point(word: str, point: Point | Shift) -> Point | Shift | None:
    if isinstance(point, Shift):
        return None
    if point.fragment or (word == "about" and Unit.HOUR < point.unit < Unit.YEAR):
        return None
    return replace(point, mod="APPROX", doubtful=point.doubtful and not word.startswith("c"))


@rule(
    one_of(*_LIMITS)("limit") + (PERIOD | label("@SHIFT"))("length"),
    Level.MODIFIERS,
    accepts={"more than a year": "P1Y", "nearly two years ago": "1996"},
    rejects=["over the past year", "about yesterday"],
)
def limited_length(limit: str, length: Period | Shift, around: Around) -> Period | Shift | None:
    words = around.text.lower().split()[len(limit.split()) :]
    duration = length.duration if isinstance(length, Period) else length.distance
    if length.fragment or not duration.known or (isinstance(length, Shift) and len(words) < 3):
        return None
    if limit in ("over", "under", "some", "around", "about") and (
        "the" in words or around.after() in ("period", "span")
    ):
        return None
    return replace(length, mod=_LIMITS[limit])


@rule(
    PERIOD("period") + "or" + label("so", "more", "longer", "less", "two")("word"),
    Level.MODIFIERS,
    accepts={"a week or so": "P1W"},
    rejects=["a week or a month"],
)
def loose_length(period: Period, word: str) -> Period:
    mods = {"so": "APPROX", "two": "APPROX", "less": "EQUAL_OR_LESS"}
    return replace(period, mod=mods.get(word, "EQUAL_OR_MORE"))


@rule(
    "no|not" + label("later", "earlier")("side") + "than" + _POINT,
    Level.MODIFIERS,
    accepts={"no later than 2001": "2001"},
    rejects=["no later than usual"],
)
def limited_point(side: str, point: Point | Shift) -> Point | Shift:
    return replace(point, mod="ON_OR_BEFORE" if side == "later" else "ON_OR_AFTER")


@rule(
    label("@HALF", "@QUARTER")("part") + "of" + label("@MONTH", "@DECADE", "@CENTURY")("point"),
    Level.MODIFIERS,
    accepts={"the second half of the 19th century": "18", "the first half of May 1940": "1940-05"},
    rejects=["the second half of the film"],
)
def half_of_point(part: Point | Shift, point: Point | Shift) -> Point | Shift | None:
    if isinstance(part, Shift) or part.time.year is not None:
        return None
    mods = {"H1": "START", "Q1": "START", "H2": "END", "Q4": "END"}
    return replace(point, mod=mods.get(part.time.part or "", "MID"), fragment=False)
