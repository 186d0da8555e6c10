from itertools import pairwise, product
from math import prod

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.training.events import parse_text
from analysis.training.unlabelled import evident_events
from timegraph.analyser.events import find_events, find_signals
from timegraph.analyser.events.decoding import INSIDE, OUTSIDE, decode_spans, encode_spans
from timegraph.analyser.events.model import CLASSES


def events(text):
    parsed, timexes = parse_text(text)
    return {parsed.tokens.slice(*one[:2]): one.event_class for one in find_events(parsed, timexes)}


def signals(text):
    parsed, _ = parse_text(text)
    return [parsed.tokens.slice(*one[:2]) for one in find_signals(parsed)]


@given(st.integers(0, 10_000), st.lists(st.sampled_from(["next", "gap", "stop"]), max_size=5))
def test_decoding_finds_the_best_of_all_valid_taggings(seed, steps):
    tokens = np.cumsum([0] + [1 + (step == "gap") for step in steps])
    sentences = np.cumsum([0] + [step == "stop" for step in steps])
    chances = np.random.default_rng(seed).dirichlet([1, 1.5, 1], len(tokens)).astype(np.float32)

    def valid(tags):
        moves = zip(pairwise(tags), steps, strict=True)
        broken = (a == INSIDE and (b == OUTSIDE or step != "next") for (a, b), step in moves)
        return tags[-1] != INSIDE and not any(broken)

    taggings = filter(valid, product(range(3), repeat=len(tokens)))
    best = max(taggings, key=lambda tags: prod(chances[range(len(tags)), tags]))
    spans = [span[:2] for span in decode_spans(tokens, sentences, chances)]
    assert tuple(encode_spans(spans, tokens[-1] + 1)[tokens]) == best


@pytest.mark.parametrize(
    ("text", "word", "event_class"),
    [
        ("The ferry sank on Monday.", "sank", "OCCURRENCE"),
        ("Police said that the ferry sank.", "said", "REPORTING"),
        ("The crew tried to reach the shore.", "tried", "I_ACTION"),
        ("The owners hope to raise the wreck.", "hope", "I_STATE"),
        ("Divers began searching the bay.", "began", "ASPECTUAL"),
        ("A farmer saw the ferry capsize.", "saw", "PERCEPTION"),
        ("The port remained closed.", "remained", "STATE"),
        ("Two died in the explosion.", "explosion", "OCCURRENCE"),
        ("The siege lasted three months.", "siege", "OCCURRENCE"),
        ("UNION ENDS STRIKE", "STRIKE", "OCCURRENCE"),
    ],
)
def test_an_event_and_its_class(text, word, event_class):
    assert events(text).get(word) == event_class


def test_things_and_auxiliaries_are_not_events():
    assert list(events("The old bridge has been painted by the city.")) == ["painted"]


def test_grammar_labels_event_nouns_for_self_training():
    parsed, _ = parse_text("The siege lasted until the flood. He stood before the door.")
    assert [parsed.lemmas[token] for token in evident_events(parsed)] == ["siege", "flood"]


def test_signals_are_temporal_and_may_be_several_words():
    assert signals("She lived in Rome from 1901 to 1910.") == ["from", "to"]
    assert signals("Prior to the war he sat on a board until he fell ill.") == ["Prior to", "until"]


WORDS = "the strike ended March 3 last week fall sell - off after , . \n\n ( began Été 1990"


@given(st.lists(st.sampled_from(WORDS.split(" ")), max_size=25).map(" ".join))
def test_events_are_ordered_and_overlap_nothing(text):
    parsed, timexes = parse_text(text)
    found, tokens = find_events(parsed, timexes), parsed.tokens
    assert all(one.stop <= other.first for one, other in pairwise(found))
    assert all(one.stop <= other.first for one, other in pairwise(find_signals(parsed)))
    for event in found:
        assert event.event_class in CLASSES and 0 < event.confidence < 1
        start, end = tokens.starts[event.first], tokens.ends[event.stop - 1]
        assert not any(start < timex.end and timex.start < end for timex in timexes)
