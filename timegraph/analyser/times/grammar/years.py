"""Years that stand alone, and the numbers that only look like them."""

from dataclasses import replace

from timegraph.analyser.automata import label, optional
from timegraph.analyser.times.grammar.eras import in_year
from timegraph.analyser.times.meanings import Point
from timegraph.analyser.times.quantities import counted_noun, ends_phrase, is_labelled, is_measure
from timegraph.analyser.times.rules import Around, rule
from timegraph.analyser.times.words import FUNCTION_WORDS, MONTHS, word_set
from timegraph.vocabulary.calendar import CalendarTime, Unit

_YEAR = CalendarTime(Unit.YEAR)
_SURE = word_set("in since until till during circa c. ca. early late mid year fiscal throughout")
_DETERMINERS = word_set("the a an his her its their our 's ' this that")
_LIKELY = word_set("by from before after between through around of ( for to and or - , about")
_ESTIMATES = word_set("nearly almost some than least approximately roughly over only estimated all")
_THINGS = word_set("person animal artifact plant food object body substance quantity")


def _in_code(around: Around, year: int) -> bool:
    """Whether it is joined to figures or letters with which it makes no range of years."""
    if around.touches_before and around.before().isalnum():
        return around.before() not in ("c", "ca")
    if around.touches_after and around.after().isalnum():
        return True
    if around.touches_before and around.before() == "-":
        other = around.before(2)
        if other.isdigit():
            in_range = 0 < year - int(other[:5]) < 400 or (year < 1000 and len(other) == 3)
            return not in_range and around.before(3) not in MONTHS
        return len(other) <= 2 and other.isalpha() and other not in ("bc", "ad", "ce")
    if around.touches_after and around.after() == "-" and (other := around.after(2)).isdigit():
        if around.after(3) == "-":
            return True
        in_range = 0 < int(other[:5]) - year < 400 or (year < 1000 and len(other) == 3)
        return len(other) > 2 and not in_range
    return False


def _counts_things(noun: str) -> bool:
    from timegraph.analyser.lexicon import lemmatise, noun_class  # seldom needed, slow to load

    return noun_class(lemmatise(noun, "NNS")) in _THINGS or not noun.endswith("s")


@rule(
    optional("the year") + label("YEAR")("year"),
    accepts={
        "in 1848 workers rose": "1848",
        "the 1992 elections": "1992",
        "by 1215, the barons": "1215",
        "1997 earnings fell": "1997",
    },
    rejects=["1900 cavalry and 1997 horses", "$1999", "the 1500 metres", "room 2010", "555-1984"],
)
def year(year: str, around: Around) -> Point | None:
    if is_labelled(around) or is_measure(around) or _in_code(around, int(year)):
        return None
    point, before = in_year(_YEAR, year), around.before()
    if before in _SURE or around.stop - around.first > 1:
        return point
    noun = counted_noun(around)
    if noun and before not in _DETERMINERS:
        fronted = before in ("by", "from", "after", "before") and not around.before(2)
        if before in _ESTIMATES or (_counts_things(noun) and not fronted):
            return None
        return replace(point, doubtful=not fronted)
    if before in _ESTIMATES or before == "at":
        return replace(point, doubtful=True)
    introduced = before in _LIKELY or before in _DETERMINERS
    usual = 1700 <= int(year) <= 2060
    return replace(point, doubtful=not usual and not (introduced and int(year) % 100))


@rule(
    optional("the year") + label("THREE_DIGITS")("year"),
    accepts={"Rome fell in 476.": "0476", "In 410 the city was sacked; by 418 it": "0410 0418"},
    rejects=["in 300 villages", "it rose by 250.", "one in 500", "Boeing 747"],
)
def three_digit_year(year: str, around: Around) -> Point | None:
    before = around.before()
    if is_measure(around) or _in_code(around, int(year)) or around.after() == "of":
        return None
    point = in_year(_YEAR, year)
    if around.stop - around.first > 1:
        return point
    opening = around.before(2) in ("", ",") and before in ("in", "by")
    if counted_noun(around) and not (opening and around.name_after):
        return None
    if before in _SURE:
        ratio = around.before(2) in ("one", "1", "resulting", "resulted", "result")
        sure = opening or ends_phrase(around) or around.name_after or around.after() == "-"
        return None if ratio else replace(point, doubtful=not sure)
    if opening and (around.after() == "," or around.after() in FUNCTION_WORDS):
        return point
    likely = before in _LIKELY and (ends_phrase(around) or around.after() == "-" or opening)
    return replace(point, doubtful=True) if likely else None


@rule(
    label("SHORT_YEAR", "DUAL_YEAR")("year"),
    accepts={"back in '89": "1989", "in 1731/32": "1731"},
    rejects=["Regulation 1612/68", "a 120/80 reading"],
)
def short_or_dual_year(year: str, around: Around) -> Point | None:
    first, _, second = year.partition("/")
    if second:
        neighbours = (str(int(first) + 1), str(int(first) - 1))
        if is_labelled(around) or not any(other.endswith(second) for other in neighbours):
            return None
    elif not (around.before() in _SURE | _LIKELY | _DETERMINERS or ends_phrase(around)):
        return None
    return replace(in_year(_YEAR, year), doubtful=bool(second) and len(first) < 4)


@rule(
    ("fiscal|financial|calendar" + optional("year") | "fy") + label("YEAR", "SHORT_YEAR")("year")
    | label("FISCAL_YEAR")("year"),
    accepts={"fiscal 1999": "1999", "FY97": "1997"},
    rejects=["fiscal policy"],
)
def fiscal_year(year: str) -> Point:
    """Taken as the calendar year of that number."""
    return in_year(_YEAR, year)
