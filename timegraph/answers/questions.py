"""What a question asks. The events that it names are read in `descriptions`."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Literal

from timegraph.errors import InputError
from timegraph.vocabulary.calendar import Unit

MAX_QUESTION_CHARACTERS = 1000
Kind = Literal["date", "length", "gap", "order", "first", "last", "list"]
Side = Literal["begin", "end"]


@dataclass(frozen=True, slots=True)
class Question:
    kind: Kind
    parts: tuple[str, ...]  # the words that name each event or period
    unit: Unit | None = None  # "in what year", "how many days"
    side: Side | None = None  # "since when", "until when"
    relation: str = ""  # before, after or during; "which" where the question offers a choice
    context: str = ""  # a lead-in that narrows the search: "Now that it is built, when..."
    limit_will_do: bool = False  # "by when"


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text.replace(" ", r"\ "), re.IGNORECASE | re.VERBOSE)


_UNITS = {unit.name.lower(): unit for unit in Unit} | {"date": Unit.DAY, "time": Unit.SECOND}
_UNIT = "(?:day|date|month|year|time|hour|decade|century|quarter|week|season|period|era)"
_AUXILIARY = "(?:did|does|do|was|were|is|are|has|have|had|will|would|could|can|might|may|should)"
_POLITE = _pattern(
    r"^(?:(?:please|so|and|ok|hi),? )*(?:(?:(?:can|could|would) you )?(?:please )?"
    r"(?:tell me|say|find out|show me)|do you know"
    r"|i (?:want|need|would like) to know|i wonder)?,? ?"
)
_SIDE = r"(?:\b(?P<word>since|from|as of|until|till|up to|up until|to|by|in|on|at|during) )?"
_WHICH_UNIT = _pattern(
    rf"{_SIDE}\b(?:what|which)(?:'s the| (?:is|was|were|are) the)?(?: (?P<qualifier>\w+))??"
    rf" (?P<units>{_UNIT}s?(?:,? (?:and )?{_UNIT})*)\b(?: (?:in|on) which| when| that| of| for)?"
)
_WHEN = _pattern(rf"(?:^|(?<=[,;:] ))(?:exactly )?{_SIDE}when\b(?= {_AUXILIARY}\b)")
_BARE_WHEN = _pattern(rf"^{_SIDE}when\b|{_SIDE.replace('word', 'last')}\bwhen$")
_DATE_OF = _pattern(r"^(?:give |name )?(?:the )?(?:(?P<qualifier>\w+) )?(?P<units>date|year) of\b")
_HOW_LONG = _pattern(
    r"\b(?:(?:for )?how long|how much time|(?:for )?how many (?P<units>minute|hour|day|week|month"
    r"|year|decade)s|what (?:is|was) the (?:length|duration) of)\b"
)
_BETWEEN = _pattern(r"\b(?:between (.+?) and|from (.+?) (?:to|until)) (.+)")
_OFFSET = _pattern(rf"^ (?:was it )?(?:after|before) (.+?),? ((?:{_AUXILIARY}) .+)")
_FIRST = _pattern(
    r"^(?:which|what)(?: one| event)? (?:\w+ ){1,2}?(first|earlier|earliest|last|later|latest)"
    r"\W+(.+?),? or (.+)"
)
_RELATION = r"(before|after|during|prior to|while|earlier than|later than|following|ahead of)"
_ORDER_VERB = _pattern(r"^(?:did|does|will) (.+?) (precede|predate|follow|coincide with) (.+)")
_ORDER = _pattern(rf"^({_AUXILIARY} .+?) {_RELATION}((?:,? (?:or )?(?:before|after|during))*) (.+)")
_LIST = _pattern(
    r"^(?:what|which|list)(?: else| all| the)*(?: events| things)?(?: that)?(?: (?:was|were))?"
    r"(?: (?:happened|happens|happening|occurred|took place|went on|going on|came|events))"
    rf" (?:{_RELATION}|(in|on|at|between|from|since)\b) ?(.+)"
)
_LIST_BARE = _pattern(r"^what (?:happened|occurred|took place) (?!to\b|with\b|when\b)(.+)")
_RELATIONS = {
    **dict.fromkeys(
        ("before", "prior to", "earlier than", "ahead of", "precede", "predate"), "before"
    ),
    **dict.fromkeys(("after", "later than", "following", "since", "follow"), "after"),
}
_SIDES: dict[str, Side] = {
    **dict.fromkeys(("since", "from", "as of", "start", "first", "opening"), "begin"),
    **dict.fromkeys(("until", "till", "up to", "up until", "to", "end", "last", "final"), "end"),
}


def read_question(text: str) -> Question | None:
    """None if it is not a question about time.

    >>> question = read_question("Since what YEAR has the mine been shut")
    >>> question.side, question.unit.name, question.parts
    ('begin', 'YEAR', ('has the mine been shut',))
    """
    if not isinstance(text, str):
        raise InputError(f"a question must be a string, not {type(text).__name__}")
    if len(text) > MAX_QUESTION_CHARACTERS:
        raise InputError(f"the question is over the limit of {MAX_QUESTION_CHARACTERS} characters")
    plain = " ".join(text.replace("’", "'").split()).strip(' ?!."“”')
    plain = _POLITE.sub("", re.sub(r"(?i)\bwhen's\b", "when is", plain), count=1)
    plain = re.sub(
        r"(?i)\b(?:how (?:soon|early|recently)|(?:about|around|roughly) when)\b", "when", plain
    )
    plain = re.sub(r"(?i)^what (?:is|was) (.+'s) date of (\w+)$", r"when was \1 \2", plain)
    for reader in (_list, _first, _length, _date, _order):
        question = reader(plain)
        if question is not None:
            return question if all(part.strip(" ,") for part in question.parts) else None
    return None


def _list(text: str) -> Question | None:
    if match := _LIST.match(text):
        word = (match[1] or match[2]).lower()
        return Question("list", (match[3],), relation=_RELATIONS.get(word, "during"))
    match = _LIST_BARE.match(text)
    return match and Question("list", (match[1],), relation="dated")


def _first(text: str) -> Question | None:
    match = _FIRST.match(text)
    kind: Kind = "last" if match and match[1].lower().startswith("la") else "first"
    return match and Question(kind, (match[2], match[3]))


def _length(text: str) -> Question | None:
    match = _HOW_LONG.search(text)
    if match is None:
        return None
    unit = _UNITS[match["units"].lower()] if match["units"] else None
    before, rest = text[: match.start()], text[match.end() :]
    if offset := _OFFSET.match(rest):
        return Question("gap", (offset[1], offset[2]), unit)
    between = _BETWEEN.search(rest)
    if between and _only_passing(rest[: between.start()]):
        return Question("gap", (between[1] or between[2], between[3]), unit)
    if rest.lower().startswith(" ago "):
        return Question("date", (rest[5:],))  # there is no clock to count back from
    return Question("length", (rest.strip() or before,), unit, context=before if rest else "")


def _only_passing(words: str) -> bool:
    """ "How long was it between" asks for a gap; "how long was the war between" does not."""
    passing = "was is it were are there did passed pass elapsed elapse went by lay the gap take"
    return set(words.lower().split()) <= set(passing.split())


def _date(text: str) -> Question | None:
    match = _WHEN.search(text) or _WHICH_UNIT.search(text) or _BARE_WHEN.search(text)
    if (match := match or _DATE_OF.match(text)) is None:
        return None
    found = {name: (words or "").lower() for name, words in match.groupdict().items()}
    named = [_UNITS[name] for name in re.findall(_UNIT, found.get("units", "")) if name in _UNITS]
    word = found.get("word") or found.get("last", "")
    side = _SIDES.get(word) or _SIDES.get(found.get("qualifier", ""))
    before, rest = text[: match.start()].strip(), text[match.end() :].strip()
    if re.match(r"(?i)(?:the )?(?:week|year|day)\b", rest) and text[match.end() - 3 :][:3] == " of":
        named, rest = [Unit.DAY], re.sub(r"(?i)^(?:the )?\w+ ", "", rest)  # "what day of the week"
    if before and not before.endswith((",", ";", ":")):
        before, rest = "", f"{before} {rest}".strip()
    return Question("date", (rest,), min(named, default=None), side, "", before, word == "by")


def _order(text: str) -> Question | None:
    match = _ORDER.match(text)
    if match is None:
        verb = _ORDER_VERB.match(text)
        relation = _RELATIONS.get(verb[2].lower(), "during") if verb else ""
        return verb and Question("order", (verb[1], verb[3]), relation=relation)
    relation = "which" if match[3] else _RELATIONS.get(match[2].lower(), "during")
    return Question("order", (match[1], match[4]), relation=relation)
