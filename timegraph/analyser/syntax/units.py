"""The first level of the cascade: tokens become labelled units.

A unit is a word, a hyphenated compound or a timex, so no chunk can cut through either.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from timegraph.analyser import lexicon
from timegraph.analyser.memo import memoised
from timegraph.analyser.syntax import words
from timegraph.analyser.syntax.rules import AUTOMATON
from timegraph.analyser.tokens import Tokens
from timegraph.vocabulary.document import Timex

_ADVERBIAL = frozenset(
    """ago later earlier yesterday today tomorrow tonight now recently currently last next this
    that then once""".split()
)
_DATING = frozenset(
    "in on at by since until till during after before for around from to through and".split()
)


@dataclass(frozen=True, slots=True)
class Units:
    symbols: list[int]
    edges: list[int]  # the first token of each unit, then the number of tokens
    times: dict[int, list[Timex]]  # by unit


@memoised
def _word_symbol(tagged: tuple[str, str]) -> int:
    word, tag = tagged
    labels = {word, tag}
    if tag.startswith("VB"):
        labels.add("VERB")
        if word in words.BE or word == "'s":
            labels.add("BE")
        elif word in words.HAVE:
            labels.add("HAVE")
        elif word in words.DO:
            labels.add("DO")
    elif tag == "RB" and word.endswith("ly"):
        labels.add("MANNER")
    elif tag == "NN" and lexicon.noun_class(word) == "person":
        labels.add("TITLE")
    elif not any(map(str.isalnum, word)) and tag not in ("POS", "CC"):
        labels = {word, "CURRENCY" if word in "$£€¥#" else "NN" if word == "%" else "PUNCT"}
        labels.update(["OPENING_QUOTE"] if tag == "``" else [])
    return AUTOMATON.symbol(labels)


def find_units(
    tokens: Tokens, tags: list[str], timexes: Sequence[Timex], labels: dict[int, int]
) -> Units:
    after_labels = set(labels.values())
    by_word = list(map(_word_symbol, zip(tokens.lower, tags, strict=True)))
    units, done = Units([], [], {}), 0
    for first, stop, times in _long_units(tokens, timexes):
        units.symbols.extend(by_word[done:first])
        units.edges.extend(range(done, first + 1))
        if times:
            units.times[len(units.symbols)] = times
            timex = times[-1]
            dating = stop not in after_labels and _modifies_noun(tokens, tags, first, stop, timex)
            symbol = _time_symbol(timex.type, dating)
        else:
            word = "".join(tokens.lower[first:stop])
            symbol = _word_symbol((word, _compound_tag(tokens.lower, tags, first, stop)))
        units.symbols.append(symbol)
        done = stop
    units.symbols.extend(by_word[done:])
    units.edges.extend(range(done, len(tokens) + 1))
    return units


def _long_units(tokens: Tokens, timexes: Sequence[Timex]) -> Iterator[tuple[int, int, list[Timex]]]:
    """Timexes and compounds in order, joined where they overlap, each within one sentence."""
    starts, ends = tokens.starts, tokens.ends
    spans: list[tuple[int, int, list[Timex]]] = [
        (bisect_right(ends, timex.start), bisect_left(starts, timex.end), [timex])
        for timex in timexes
        if timex.end > timex.start
    ]
    time_firsts, time_stops = {span[0] for span in spans}, {span[1] for span in spans}
    for at in [at for at, word in enumerate(tokens.lower[:-1]) if word in ("-", "/") and at]:
        touching = ends[at - 1] == starts[at] and ends[at] == starts[at + 1]
        is_range = at in time_stops and at + 1 in time_firsts
        between_words = tokens.lower[at - 1][:1].isalnum() and tokens.lower[at + 1][:1].isalnum()
        if touching and between_words and not is_range:
            spans.append((at - 1, at + 2, []))
    joined: list[tuple[int, int, list[Timex]]] = []
    for first, stop, times in sorted(spans, key=lambda span: span[0]):
        if joined and first < joined[-1][1]:
            joined[-1][2].extend(times)
            joined[-1] = (joined[-1][0], max(stop, joined[-1][1]), joined[-1][2])
        elif stop > first:
            joined.append((first, stop, times))
    sentence_stops = [stop for _, stop in tokens.sentences]
    for first, stop, times in joined:
        yield first, min(stop, sentence_stops[bisect_right(sentence_stops, first)]), times


def _compound_tag(lower: list[str], tags: list[str], first: int, stop: int) -> str:
    last = tags[stop - 1]
    if last == "NN" and stop < len(tags) and tags[stop] == "NNP":
        return "JJ"  # "post-war Europe"
    if last == "CD" and tags[first] == "NNP":
        return "NNP"  # "DC-10"
    if last.startswith("NN") or last == "CD":
        return last
    if lower[first] in ("re", "co") and last == "JJ" and lower[stop - 1].endswith("ed"):
        return "VBN"
    before_noun = stop < len(tags) and tags[stop].startswith(("NN", "JJ"))
    if last.startswith("VB"):
        after_auxiliary = first > 0 and (lower[first - 1] in words.BE or tags[first - 1] == "TO")
        is_verb = (after_auxiliary and not before_noun) or last in ("VBD", "VBZ")
        if is_verb or lower[first] in words.VERB_PREFIXES:
            return last
    return "NN" if last in ("RP", "IN", "RB", "VB") and not before_noun else "JJ"


@cache
def _time_symbol(kind: str, dating: bool) -> int:
    """TIME can stand alone, DATING can only modify a noun, and TIMEX is either."""
    labels = ["TIMEX", kind] if kind == "DURATION" else ["TIMEX"]
    return AUTOMATON.symbol([*labels, "DATING" if dating else "TIME"])


def _modifies_noun(tokens: Tokens, tags: list[str], first: int, stop: int, timex: Timex) -> bool:
    """Tell "1989 sales rose" from "In 1989 sales rose", where no determiner shows which it is."""
    lower = tokens.lower
    following = tags[stop] if stop < len(tags) and stop not in tokens.paragraph_starts else ""
    if following == "POS":
        return True
    if not following.startswith(("NN", "JJ")):
        return False
    if stop - first > 2 and lower[stop - 2] == "-" and lower[stop - 1].isalpha():
        return True
    if lower[first] in _ADVERBIAL or lower[stop - 1] in _ADVERBIAL or following == "NNP":
        return False
    if timex.type == "SET":
        return tags[first] == "JJ"
    if timex.type == "DURATION" or lower[stop - 1].endswith("day"):
        return False
    before = lower[first - 1] if first else "."
    return before not in _DATING and before not in ("-", "said", "announced", "reported")
