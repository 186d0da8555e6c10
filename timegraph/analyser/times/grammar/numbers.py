"""Numbers of several words, rewritten as figures for the levels above."""

from timegraph.analyser.automata import label, one_of, optional
from timegraph.analyser.times.rules import Around, Level, rule
from timegraph.analyser.times.words import CARDINALS, NUMBER, number, whole

_ONES, _TEENS, _TENS = label("ONES"), label("TEENS"), label("TENS")
_TENS_AND_ONES = _TENS + optional("-") + _ONES
_BELOW_100 = one_of(_TENS_AND_ONES, _TENS, _TEENS, _ONES)
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}
_FRACTIONS = {"half": 0.5, "quarter": 0.25, "1/2": 0.5, "1/4": 0.25, "3/4": 0.75}


def _total(words: str) -> int:
    return sum(CARDINALS.get(word, 0) for word in words.split())


@rule(
    _TENS_AND_ONES("words"),
    Level.NUMBERS,
    accepts={"twenty-three days": "P23D", "forty five minutes": "PT45M"},
    rejects=["twenty, three of them"],
)
def tens_and_ones(words: str) -> str:
    return str(_total(words))


@rule(
    _TENS("tens")
    + optional("-")
    + label(*"first second third fourth fifth sixth seventh eighth ninth".split())("ones"),
    Level.NUMBERS,
    accepts={"the twenty-first century": "20"},
    rejects=["twenty first-class seats"],
)
def tens_and_ordinal(tens: str, ones: str, around: Around) -> str | None:
    if around.after() == "-" and around.after(2) != "century":
        return None
    if ones == "second" and tens != "twenty":  # "a thirty-second pause"
        return None
    return f"{whole(tens) + whole(ones)}th"


@rule(
    (_BELOW_100 | NUMBER | "a")("count")
    + label(*_SCALES)("scale")
    + optional(optional("and") + _BELOW_100("rest")),
    Level.NUMBERS,
    accepts={"a hundred and ten years": "P110Y", "a dozen days": "P12D"},
    rejects=["the last hundred"],
)
def scaled(count: str, scale: str, around: Around, rest: str = "") -> str:
    total = (_total(count) or number(count)) * _SCALES[scale] + _total(rest)
    return f"{total:.0f}" if around.before() == "year" else f"{total:.1f}"  # a count is no year


@rule(
    label("seventeen", "eighteen", "nineteen", "twenty")("century")
    + one_of(_TENS_AND_ONES, _TENS, _TEENS, "oh" + optional("-") + _ONES)("rest"),
    Level.NUMBERS,
    accepts={"in nineteen eighty-four": "1984"},
    rejects=["nineteen, twenty"],
)
def spoken_year(century: str, rest: str) -> str:
    return str(100 * whole(century) + _total(rest))


@rule(
    (_TENS_AND_ONES | NUMBER)("count")
    + optional("-")
    + one_of(
        "and" + optional("-") + "a|one" + optional("-") + label("half", "quarter")("fraction"),
        label("1/2", "1/4", "3/4")("fraction"),
        "½",
    ),
    Level.NUMBERS,
    accepts={"three and a half years": "P3Y6M", "2 1/2 hours": "PT2H30M"},
    rejects=["two and a bit"],
)
def mixed_fraction(count: str, fraction: str = "half") -> str:
    return str((_total(count) or number(count)) + _FRACTIONS[fraction])
