"""Tell a figure that counts or names something from one that may be a date."""

from __future__ import annotations

from timegraph.analyser.times.rules import Around
from timegraph.analyser.times.words import FUNCTION_WORDS, UNITS, word_set

_MEASURES = word_set(
    """% percent per pct million billion trillion thousand hundred mln bn m km kg g mm cm ft lb lbs
    mph kph rpm hz mhz khz kw mw mb gb cc hp ml sq square cubic acres hectares miles mile feet foot
    metres meters metre meter kilometres kilometers yards inches tons tonnes ton tonne pounds
    dollars dlrs euros yen francs cents pence calories watts volts degrees ° x × points votes words
    pages times strong"""
) | frozenset(UNITS)
_LABELS = word_set(
    """$ £ € ¥ # № + = no. number extension ext room suite flight route highway model version page
    pages p pp line item code pin box unit bus resolution article section rule chapter docket order
    invoice port serial isbn issn iso rfc bill proposition ref id apartment platform gate password
    passcode postcode zip account ticket lot build firmware score scored cost costs paid totalling
    totaling totalled totaled dial call tel phone fax"""
)
_HEADING_MARKS = word_set("= #")
_STREETS = word_set("street st. avenue ave. road boulevard blvd. drive lane")
_PLURALS = word_set("people men women children police cattle sheep infantry cavalry staff aircraft")


def is_labelled(around: Around) -> bool:
    """Whether the word before makes it a price, a code or a part of one."""
    abbreviated = around.tokens.lower[max(around.first - 2, 0) : around.first]
    if abbreviated in (["ext", "."], ["tel", "."], ["ref", "."]):  # the stop ends no sentence
        return True
    if around.before() in _HEADING_MARKS and _HEADING_MARKS.issuperset(around.words_before(7)):
        return around.touches_before and around.before() == "#"
    linked = around.before() in (".", ":", "is", "was")
    return around.before(1 + linked) in _LABELS


def is_measure(around: Around) -> bool:
    """Whether a unit follows, as in "1500 metres" and "1500-metre"."""
    after = around.after(2) if around.after() == "-" else around.after()
    if after in ("quarter", "second", "year", "day") and around.after() != "-":
        return False  # "the 1988 quarter"
    address = around.name_after and not _STREETS.isdisjoint(around.words_after(3)[1:])
    return after in _MEASURES or address


def counted_noun(around: Around) -> str | None:
    """The plural that heads the words that follow, if there is one: "1800 *riflemen*"."""
    for word in around.words_after(3):
        if word in FUNCTION_WORDS or not word.isalpha():
            return None
        if word in _PLURALS or word.endswith("men") and len(word) > 5:
            return word
        if word.endswith("s") and not word.endswith(("ss", "us", "is", "ics")):
            return word
    return None


def ends_phrase(around: Around) -> bool:
    """Whether what follows cannot be a noun that the expression modifies."""
    after = around.after()
    return after in FUNCTION_WORDS or not (after[:1].isalnum() or after == "-")
