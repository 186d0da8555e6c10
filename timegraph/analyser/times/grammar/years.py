"""Years that stand alone, and the numbers that only look like them."""

from dataclasses import replace

from timegraph.analyser.automata import label, optional
from timegraph.analyser.times.grammar.eras import in_year
from timegraph.analyser.times.meanings import Point
from timegraph.analyser.times.quantities import counted_noun, ends_phrase, is_labelled, is_measure
from timegraph.analyser.times.rules import Around, rule
from timegraph.analyser.times.words import (
    FUNCTION_WORDS,
    MONTHS,
    TIME_PREPOSITIONS,
    labels_of,
    word_set,
)
from timegraph.vocabulary.calendar import CalendarTime, Unit

_YEAR = CalendarTime(Unit.YEAR)
_SURE = word_set("in since until till during circa c. ca. early late mid year fiscal throughout")
_DETERMINERS = word_set("the a an his her its their our 's ' this that")
_LIKELY = word_set("by from before after between through around of ( for to and or - , about")
_ESTIMATES = word_set("nearly almost some than least approximately roughly over only estimated all")
_CHANGES = word_set("rose fell increased decreased grew dropped risen fallen cut reduced up down")
_ORIGINS = word_set("born died built founded written composed dating dates date dated")
_STRETCHES = word_set("most much rest remainder course")
_DATED = word_set(
    """deed charter treaty edict decree act law census survey battle siege invasion war revolt
    rising revolution council synod fire flood earthquake plague famine election campaign"""
)
_JOINERS = word_set("and to or - —")
_ACCOUNTS = word_set("earnings results sales levels figures elections olympics games awards")


def _in_code(around: Around, year: int) -> bool:
    """Whether it is joined to figures or letters with which it makes no range of years."""
    if around.touches_before and around.before().isalnum():
        return around.before() not in ("c", "ca")
    if around.touches_after and around.after().isalnum():
        return True
    if around.touches_before and around.before() == "-":
        other = around.before(2)
        if other.isdecimal():
            in_range = 0 < year - int(other[:5]) < 400 or (year < 1000 and len(other) == 3)
            return not in_range and around.before(3) not in MONTHS
        return len(other) <= 2 and other.isalpha() and other not in ("bc", "ad", "ce")
    if around.touches_after and around.after() == "-" and (other := around.after(2)).isdecimal():
        if around.after(3) == "-":
            return True
        in_range = 0 < int(other[:5]) - year < 400 or (year < 1000 and len(other) == 3)
        return len(other) > 2 and not in_range
    return False


def _among_figures(around: Around) -> bool:
    """Whether it is one group of a telephone or card number."""
    sides = (around.before(), around.after())
    return any(
        word.isdecimal() and len(word) > 2 and "YEAR" not in labels_of(word) for word in sides
    )


def _is_dated_noun(noun: str) -> bool:
    """Whether a plural is of things that belong to a year, as earnings and elections do."""
    from timegraph.analyser.lexicon import lemmatise, noun_class  # seldom needed, slow to load

    return noun in _ACCOUNTS or noun_class(lemmatise(noun, "NNS")) in ("possession", "act", "event")


def _is_round(figures: str) -> bool:
    return int(figures) % 50 == 0


def _is_led(year: str, around: Around) -> bool:
    """Whether the two words before, or the start of a sentence, make it a year."""
    second, first = around.before(2), around.before()
    if first == "than":
        return second in ("later", "earlier")
    if first in ("about", "around", "approximately", "roughly"):
        built = second in _ORIGINS or (second == "from" and around.before(3) in _ORIGINS)
        return (built or second in ("in", "until", "since")) and ends_phrase(around)
    if first == "of":
        bare = ends_phrase(around) or around.after().endswith("ed")
        return (second in _DATED and bare) or (second in _STRETCHES and not _is_round(year))
    return not first and not _is_round(year) and around.after(2) == "to"  # "1961 promises to be"


def _starts_range_of_counts(year: str, around: Around) -> bool:
    """As in "between 1500 and 2000 men"."""
    other = around.after(2).replace(",", "")
    if around.after() not in _JOINERS or not other.isdecimal() or len(other) > 7:
        return False
    both = replace(around, stop=around.stop + 2)
    return _is_round(year) and _is_round(other) and (is_measure(both) or bool(counted_noun(both)))


@rule(
    optional("the year") + label("YEAR")("year"),
    accepts={
        "in 1848 workers rose": "1848",
        "the 1992 elections": "1992",
        "by 1215, the barons": "1215",
        "1997 earnings fell": "1997",
        "The revolt of 1588 followed floods.": "1588",
        "a wall dating from about 1200": "1200",
        "Through most of 1787 troops were idle.": "1787",
    },
    rejects=[
        "1900 cavalry and 1997 horses",
        "between 1800 and 2000 men",
        "0800 123 1999",
        "$1999",
        "the 1500 metres",
        "room 2010",
        "555-1984",
    ],
)
def year(year: str, around: Around) -> Point | None:
    if is_labelled(around) or is_measure(around) or _in_code(around, int(year)):
        return None
    point, before = in_year(_YEAR, year), around.before()
    if before in _SURE or around.stop - around.first > 1 or _is_led(year, around):
        return point
    if _starts_range_of_counts(year, around) or _among_figures(around):
        return None
    end = around.after(2) if around.after() in _JOINERS else ""
    if (
        "YEAR" in labels_of(end)
        and year < end
        and not (
            _is_round(year)
            or counted_noun(replace(around, stop=around.stop + 2))
            and before != "between"
        )
    ):
        return point
    if noun := counted_noun(around):
        fronted = before in ("by", "from", "after", "before") and around.before(2) in ("", ",")
        ends_range = before in _JOINERS and "YEAR" in labels_of(around.before(2))
        led = before in _DETERMINERS or ends_range or before in ("after", "before")
        if fronted or (led and not _is_round(year)):
            return point
        if before in _ESTIMATES or not (_is_dated_noun(noun) or around.name_after and led):
            return None
        return point if led else None if _is_round(year) else replace(point, doubtful=True)
    if before in _ESTIMATES or before == "at":
        return replace(point, doubtful=True)
    introduced = before in _LIKELY or before in _DETERMINERS
    usual = 1700 <= int(year) <= 2060
    if _is_round(year) and not _CHANGES.isdisjoint(around.words_before(5)):
        return replace(point, doubtful=True)  # "the toll rose from 1500 to 1800"
    led = before in TIME_PREPOSITIONS and ends_phrase(around)
    return replace(point, doubtful=not (usual or led or (introduced and not _is_round(year))))


@rule(
    optional("the year") + label("THREE_DIGITS")("year"),
    accepts={
        "Rome fell in 476.": "0476",
        "in a charter of 961": "0961",
        "In 410 the city was sacked; by 418 it": "0410 0418",
    },
    rejects=["in 300 villages", "it rose by 250.", "one in 500", "Boeing 747"],
)
def three_digit_year(year: str, around: Around) -> Point | None:
    before = around.before()
    if is_measure(around) or _in_code(around, int(year)) or around.after() == "of":
        return None
    point = in_year(_YEAR, year)
    if around.stop - around.first > 1:
        return point
    if _is_led(year, around) and around.before(2) not in _STRETCHES | {"census", "survey", "in"}:
        return replace(point, doubtful=_is_round(year) and before == "of" or not before)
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
