"""Words that point to the past, the present or the future, and to no date."""

from timegraph.analyser.automata import as_pattern, one_of, optional
from timegraph.analyser.times.meanings import Reference
from timegraph.analyser.times.quantities import ends_phrase
from timegraph.analyser.times.rules import Around, Level, rule
from timegraph.analyser.times.words import FUNCTION_WORDS


@rule(
    one_of(
        optional("right") + "now",
        "currently|current|nowadays|presently",
        "the present" + optional("day|time"),
        "present - day",
        "at" + one_of("the moment", "present")("only"),
        "to" + as_pattern("this day")("only"),
    )("words"),
    Level.RELATIONS,
    accepts={"It is now closed.": "PRESENT_REF", "It stands to this day.": "PRESENT_REF"},
    rejects=["an electric current", "the current of the river"],
)
def present(words: str, around: Around) -> Reference | None:
    flows = ends_phrase(around) or around.after() in ("account", "flows") or around.name_before
    if around.after() in ("of", "when", "that") and words == "at the moment":
        return None
    if words == "at present" and around.after() in ("rates", "levels", "prices", "-"):
        return None
    return None if words == "current" and flows else Reference(0)


@rule(
    one_of("recently", "the" + optional("recent|distant") + "past")("words"),
    Level.RELATIONS,
    accepts={"It closed recently.": "PAST_REF", "in the past": "PAST_REF"},
    rejects=["the past president", "they ran past"],
)
def past(words: str, around: Around) -> Reference | None:
    return Reference(-1) if words == "recently" or ends_phrase(around) else None


@rule(
    optional("the" + optional("near|foreseeable|distant|immediate")) + "future",
    Level.RELATIONS,
    accepts={"in the near future": "FUTURE_REF", "future wars": "FUTURE_REF"},
    rejects=["the future of the firm", "its future"],
)
def future(around: Around) -> Reference | None:
    owned = around.after() == "of" or around.before() in ("its", "their", "his", "her", "'s", "a")
    return None if owned else Reference(1)


@rule(
    "former|recent",
    Level.MODIFIERS,
    accepts={"In 1801, 1805 and 1809 the former king rebelled.": "1801 1805 1809 PAST_REF"},
    rejects=["The former king spoke today.", "In 1801, 1805 and 1809 the former was chosen."],
)
def before_the_story(around: Around) -> Reference | None:
    """Histories are tagged as in TIMEX2, where these are times. In news, TimeML leaves them."""
    return None if ends_phrase(around) else Reference(-1, "story")


@rule(
    "at" + as_pattern("the|this|that time")("only"),
    Level.MODIFIERS,
    accepts={"In 1801, 1805 and 1809 it was empty at the time.": "1801 1805 1809 PRESENT_REF"},
    rejects=["at the time of the fire"],
)
def at_the_time(around: Around) -> Reference | None:
    return None if around.after() in ("of", "when", "that") else Reference(0, "story")


@rule(
    "these days",
    accepts={"It is shut these days.": "PRESENT_REF"},
    rejects=["in these days of war"],
)
def these_days(around: Around) -> Reference | None:
    return None if around.before() in FUNCTION_WORDS - {"is", "are", "but", "and"} else Reference(0)


@rule(
    "to" + as_pattern("date")("only"),
    accepts={"It is the largest to date.": "PRESENT_REF"},
    rejects=["up to date", "hard to date", "thought to date from then"],
)
def to_date(around: Around) -> Reference | None:
    verb = around.after() in ("from", "back", "to", "the", "a") or not ends_phrase(around)
    idiom = around.before(2) in ("up", "-", "hard", "difficult", "impossible", "began", "used")
    return None if verb or idiom else Reference(0)
