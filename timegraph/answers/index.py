"""The words in and around each event of a document, as arrays that a question is matched with."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from timegraph.analyser import phases
from timegraph.analyser.lexicon import broader, noun_class
from timegraph.analyser.vectors import frequency_rank, word_vectors
from timegraph.answers.words import STOP_WORDS, WORD, forms, means_again, plain
from timegraph.reasoner import Dated
from timegraph.store import Entry
from timegraph.vocabulary.calendar import DAY_SECONDS
from timegraph.vocabulary.document import Event

PART_CHARACTERS = 80_000  # a book is indexed a part at a time, as questions reach its parts
FIELDS = ("word", "agent", "patient", "phrase", "near", "heads")
_ONE_HAPPENING = ("IDENTITY", "SIMULTANEOUS", "INITIATES", "TERMINATES", "CULMINATES")
_NEAR = 4  # content words on each side
_INITIALS = re.compile(r"\b[A-Z][a-z]+(?: (?:of |and |for )?[A-Z][a-z]+){1,4}")
_SHORT = re.compile(r"(?:[Tt]he|[Tt]his|[Tt]hat) (?:[a-z]+ )?[a-z]+(?:$| (?!of\b)[a-z ]*$)")
_POSSESSOR = re.compile(r"^[^,(]*(?:['’]s|s['’]) ")
_QUALIFIER = re.compile(r" (?:of|in|at|between|for|against) [^,(]*")
Integers = NDArray[np.intp]
Floats = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class EventIndex:
    """Words go by number. Word 0 matches nothing, and stands in every group so none is empty."""

    entry: Entry
    events: list[Event]
    keys: dict[str, list[int]]  # a form: the words that have it
    vectors: Floats  # of each word; zeros for names and numbers, which must match exactly
    is_name: NDArray[np.bool_]
    members: Integers  # the words of each field of each event, then of each sentence
    starts: Integers  # where each of those groups starts
    sentences: list[str]  # their content words, between spaces
    sentence_of: Integers  # by event
    paragraph_starts: Integers  # sentence numbers
    paragraph_of: Integers  # by sentence
    heading_of: Integers  # by sentence: the heading above it, or else the first sentence
    group_of: Integers  # by event: one number for all that name one happening
    traits: dict[str, Floats]  # by event: what holds of it whatever is asked


@lru_cache(maxsize=256)
def event_index(entry: Entry, part: int) -> EventIndex:
    document = entry.document
    low, high = part * PART_CHARACTERS, (part + 1) * PART_CHARACTERS
    spans = [span for span in document.sentences if low <= span[0] < high]
    spans = spans or [(low, min(high, len(document.text)))]
    events = [event for event in document.events if spans[0][0] <= event.start < spans[-1][1]]
    numbers: dict[str, int] = defaultdict(lambda: len(numbers))
    numbers[""] = 0
    sentences, places, common, capitalised = _read_sentences(document.text, spans, numbers)
    sentence_of = np.searchsorted([end for _, end in spans], [e.start for e in events], "right")

    @cache
    def numbered(text: str) -> list[int]:
        return [numbers[word] for word in map(plain, WORD.findall(text)) if word not in STOP_WORDS]

    lemmas = [plain(event.lemma or event.text) for event in events]
    groups = [
        [numbers[lemma], *numbered(event.text)] for lemma, event in zip(lemmas, events, strict=True)
    ]
    for name in FIELDS[1:4]:
        groups += [numbered(getattr(event, name)) for event in events]
    for event, sentence in zip(events, sentence_of.tolist(), strict=True):
        at = bisect_left(places[sentence], event.start)
        groups.append(sentences[sentence][max(at - _NEAR, 0) : at + _NEAR + 1])
    groups += [numbered(_head(event.agent)) + numbered(_head(event.patient)) for event in events]
    words = list(numbers)
    keys: dict[str, list[int]] = defaultdict(list)
    for number, word in enumerate(words):
        for form in forms(word):
            keys[form].append(number)
    for lemma in set(lemmas):
        for kind in broader(lemma):
            keys[f"kind of {kind}"].append(numbers[lemma])
    common.update(lemmas)
    is_name = np.array([word not in common for word in words])
    for name, other in _aliases(pair for pair in capitalised if common.isdisjoint(pair)):
        keys[name].append(numbers[other])
    groups += sentences
    return EventIndex(
        entry,
        events,
        dict(keys),
        word_vectors(word.partition(" ")[0] for word in words) * ~is_name[:, None],
        is_name,
        np.array([number for group in groups for number in (0, *group)]),
        np.array([0, *accumulate(len(group) + 1 for group in groups[:-1])]),
        [f" {' '.join(words[number] for number in sentence)} " for sentence in sentences],
        sentence_of,
        *_layout(document.text, spans),
        _groups(entry, events),
        _traits(entry, events, sentence_of + (part > 0) * len(spans)),
    )


def _head(participant: str) -> str:
    """Who it is, and not whose: the sons of "Hussein's sons", the fleet of "the fleet of Japan"."""
    return _QUALIFIER.sub("", _POSSESSOR.sub("", participant))


def _aliases(pairs: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """In a text with one Villa, who is once called Pancho Villa, "Pancho" finds every "Villa"."""
    names = sorted({pair for pair in pairs if pair[0] not in phases.ORDINALS})
    firsts, lasts = (Counter(pair[end] for pair in names) for end in (0, 1))
    for first, last in names:
        if lasts[last] == 1:
            yield first, last
        if firsts[first] == 1 and not noun_class(first):
            yield last, first


def _read_sentences(
    text: str, spans: list[tuple[int, int]], numbers: dict[str, int]
) -> tuple[list[list[int]], list[list[int]], set[str], list[tuple[str, str]]]:
    """Each sentence's words and their offsets; the words that are seen in lower case; and the
    pairs of capitalised words."""
    sentences, places, common, pairs = [], [], set(), []
    for start, end in spans:
        words, offsets = [], []
        name, name_end = "", -2
        for match in WORD.finditer(text, start, end):
            word = plain(written := match[0])
            if word not in STOP_WORDS:
                words.append(numbers[word])
                offsets.append(match.start())
                if written.islower() and written.isalpha():
                    common.add(word)
                elif written.istitle():
                    if name and word[1:] and match.start() == name_end + 1:
                        pairs.append((name, word))
                    # An initial is passed over: "John S. Mosby".
                    name, name_end = (word, match.end()) if word[1:] else (name, name_end + 3)
        for body in _INITIALS.findall(text, start, end):  # "European Union" answers to "EU"
            initials = "".join(filter(str.isupper, body)).lower()
            words += [numbers[initials]] * (initials not in STOP_WORDS)
        sentences.append(words)
        places.append(offsets)
    return sentences, places, common, pairs


def _layout(text: str, spans: list[tuple[int, int]]) -> tuple[Integers, Integers, Integers]:
    gaps = [text[end:start] for (_, end), (start, _) in zip(spans, spans[1:], strict=False)]
    opens = [True, *(gap.count("\n") > 1 or "\n " in gap for gap in gaps), True]
    headings = [
        number * (opens[number] and opens[number + 1] and text[end - 1 : end] not in '.?!"”')
        for number, (_, end) in enumerate(spans)
    ]
    return np.flatnonzero(opens[:-1]), np.cumsum(opens[:-1]) - 1, np.maximum.accumulate(headings)


def _groups(entry: Entry, events: list[Event]) -> Integers:
    numbers = {event.id: number for number, event in enumerate(events)}
    leaders = list(range(len(events)))

    def leader(number: int) -> int:
        while leaders[number] != number:
            number = leaders[number]
        return number

    for link in entry.document.links:
        if link.relation in _ONE_HAPPENING and link.source in numbers and link.target in numbers:
            leaders[leader(numbers[link.source])] = leader(numbers[link.target])
    return np.array([leader(number) for number in range(len(events))], np.intp)


_TRAITS = """
    noun reporting state opener closer succession phase planned denied hedged perfect first_sentence
    early begins ends when length begins_unit ends_unit when_unit
    begins_day ends_day day ranged only_an_end repeated year again everyday short
""".split()


def _day(dated: Dated | None) -> float:
    span = dated and dated.time.span()
    return span[0] / DAY_SECONDS if span else np.nan


def _traits(entry: Entry, events: list[Event], sentence_of: Integers) -> dict[str, Floats]:
    rows, seen = [], set()
    for event, sentence in zip(events, sentence_of.tolist(), strict=True):
        lemma, place = event.lemma, entry.reasoning.placements[event.id]
        dates = (place.begins, place.ends, place.when or place.begins or place.ends)
        rows.append(
            (
                event.pos == "NOUN",
                lemma in phases.REPORTING,
                event.event_class in ("STATE", "I_STATE") or lemma in phases.STATIVE,
                lemma in phases.OPENERS,
                lemma in phases.CLOSERS,
                lemma in phases.SUCCESSION,
                lemma in phases.BEGIN or lemma in phases.END,
                place.factuality == "planned",
                place.factuality in ("denied", "counterfactual"),
                place.factuality == "hedged",
                "PERFECTIVE" in event.aspect,
                sentence == 0,
                1 / (1 + sentence / 3),
                *(found.confidence if found else 0 for found in (*dates, place.length)),
                *(found.time.unit if found else 99 for found in dates),
                *map(_day, dates),
                place.begins != place.ends,
                bool(place.ends) and not (place.begins or place.when),
                event.eid in seen,
                dates[2] and dates[2].time.year or 0,
                means_again(lemma),
                1 / (1 + frequency_rank(lemma) / 1500),
                _SHORT.match(event.phrase) is not None,
            )
        )
        seen.add(event.eid)
    columns = np.array(rows, np.float32).reshape(len(rows), len(_TRAITS)).T
    return dict(zip(_TRAITS, columns, strict=True))
