"""Trains the event tagger on TempEval-3's gold and silver text, then on its own labels too."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import block_diag, csr_array

from analysis.corpora.texts import timeml
from analysis.training.hashed import train_hashed
from analysis.training.unlabelled import label, unlabelled_texts
from analysis.training.words import all_features
from timegraph.analyser.events import EVENTS_FILE
from timegraph.analyser.events.decoding import encode_spans
from timegraph.analyser.events.features import View, token_span, view
from timegraph.analyser.events.model import ALL_FEATURES, CLASSES, WORD_STEP, EventTagger, Scorer
from timegraph.analyser.learning.hashed import Indices, Templates
from timegraph.analyser.learning.rrm import Floats
from timegraph.analyser.syntax import parse
from timegraph.analyser.syntax.structure import Parse
from timegraph.analyser.tagger import tag
from timegraph.analyser.times import times_in
from timegraph.analyser.tokens import tokenise
from timegraph.vocabulary.document import Document, Timex

# What a label is worth beside a person's.
SILVER_WEIGHT = 0.35
OWN_WEIGHT = 0.35


@dataclass(frozen=True)
class Example:
    """A document as the event tagger sees it, with the class of each span of tokens."""

    view: View
    events: dict[tuple[int, int], str]
    weight: float


def parse_text(text: str) -> tuple[Parse, list[Timex]]:
    tokens = tokenise(text)
    timexes = times_in(tokens, None)
    return parse(tokens, tag(tokens), timexes), timexes


def example(document: Document, weight: float = 1.0) -> Example:
    parsed, timexes = parse_text(document.text)
    events = {
        token_span(parsed.tokens, event.start, event.end): event.event_class
        for event in document.events
    }
    return Example(view(parsed, timexes), events, weight)


def _train_scorer(
    examples: Sequence[Example],
    tokens: list[Indices],
    labels: list[Indices],
    count: int,
    templates: Templates,
    word_features: Floats,
    regularisation: float,
) -> Scorer:
    pairs = list(zip(examples, tokens, strict=True))
    codes = np.hstack([templates.codes(one.view.grid, chosen) for one, chosen in pairs])
    rows = np.concatenate(
        [one.view.rows[at] + one.view.groups[at] * len(word_features) for one, at in pairs]
    )
    weights = np.concatenate([np.full(len(chosen), one.weight) for one, chosen in pairs])
    table = block_diag([csr_array(word_features)] * 2, "csr")  # a verb has weights of its own
    model, word_weights = train_hashed(
        codes,
        np.concatenate(labels),
        count,
        weights,
        regularisation=regularisation,
        min_count=2,
        min_weight=0.008,
        extra=table[rows],
    )
    # The model is linear, so a word's real-valued features fold into one score a class.
    folded = np.clip(np.round(table @ word_weights / WORD_STEP), -127, 127).astype(np.int8)
    return Scorer(model, np.stack(np.split(folded, 2), axis=1))


def train_tagger(
    examples: Sequence[Example],
    templates: Templates,
    word_features: Floats,
    regularisation: tuple[float, float] = (60, 40),
) -> EventTagger:
    candidates = [one.view.candidates for one in examples]
    tags = [encode_spans(one.events, len(one.view.rows))[one.view.candidates] for one in examples]
    typed = [
        {
            stop - 1: CLASSES.index(name)
            for (_, stop), name in one.events.items()
            if one.view.groups[stop - 1] >= 0
        }
        for one in examples
    ]
    lasts = [np.array(list(found), np.intp) for found in typed]
    classes = [np.array(list(found.values()), np.intp) for found in typed]
    return EventTagger(
        _train_scorer(examples, candidates, tags, 3, templates, word_features, regularisation[0]),
        _train_scorer(
            examples, lasts, classes, len(CLASSES), templates, word_features, regularisation[1]
        ),
        templates,
    )


def main() -> None:
    gold = timeml("tempeval3/timebank") + timeml("tempeval3/aquaint")
    examples = [example(document) for document in gold]
    examples += [example(document, SILVER_WEIGHT) for document in timeml("tempeval3/silver.tar.xz")]
    words = all_features()
    teacher = train_tagger(examples, ALL_FEATURES, words)
    for parsed, timexes in map(parse_text, unlabelled_texts()):
        examples.append(Example(*label(teacher, parsed, view(parsed, timexes)), OWN_WEIGHT))
    tagger = train_tagger(examples, ALL_FEATURES, words)
    arrays = {**tagger.extents.to_arrays("extents"), **tagger.classes.to_arrays("classes")}
    np.savez(EVENTS_FILE, allow_pickle=False, **arrays)


if __name__ == "__main__":
    main()
