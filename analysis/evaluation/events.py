"""Event recognition: the paper's Figure 1 beside ours, and with `--test` the platinum scores.

Figure 1 is 5-fold cross-validation over the documents of TimeBank 1.1. A fold's model learns from
the other four folds and from no other event labels: TempEval-3's TimeBank is the same text, and
its silver text was labelled by systems trained on it. A span counts only if it is exact.
"""

import argparse
from collections.abc import Sequence

import numpy as np

from analysis.corpora.texts import timeml
from analysis.evaluation.entities import Score, score_entities
from analysis.training.events import Example, example, parse_text, train_tagger
from analysis.training.words import all_features, profile_features
from timegraph.analyser.events import EventSpan, find_events
from timegraph.analyser.events.features import COLUMNS
from timegraph.analyser.events.model import ALL_FEATURES, BASIC, PROFILED
from timegraph.analyser.learning.hashed import Templates
from timegraph.analyser.learning.rrm import Floats
from timegraph.analyser.pipeline import analyse
from timegraph.analyser.tokens import Tokens, tokenise
from timegraph.vocabulary.document import Document, Event

FOLDS = 5


def as_events(tokens: Tokens, spans: Sequence[EventSpan]) -> list[Event]:
    return [
        Event("", "", tokens.starts[first], tokens.ends[stop - 1], tokens.slice(first, stop), name)
        for first, stop, name, _ in spans
    ]


def cross_validate(
    documents: list[Document], examples: list[Example], templates: Templates, words: Floats
) -> tuple[Score, Score]:
    """With and without typing."""
    gold, found = set(), set()
    for fold in range(FOLDS):
        others = [one for number, one in enumerate(examples) if number % FOLDS != fold]
        tagger = train_tagger(others, templates, words)
        for document, one in zip(documents[fold::FOLDS], examples[fold::FOLDS], strict=True):
            events = as_events(tokenise(document.text), tagger.find(one.view))
            found |= {(document.id, event.start, event.end, event.event_class) for event in events}
            gold |= {
                (document.id, event.start, event.end, event.event_class)
                for event in document.events
            }
    untyped = {event[:3] for event in gold} & {event[:3] for event in found}
    return Score(len(gold & found), len(found), len(gold)), Score(
        len(untyped), len(found), len(gold)
    )


def print_figure_one() -> None:
    documents = timeml("timebank-1.1")
    examples = [example(document) for document in documents]
    profiled = profile_features()
    rows = (
        ("basic", "61.3 / 78.6", Templates(COLUMNS, BASIC), np.zeros_like(profiled[:, :1])),
        ("+ word profiling", "64.0 / 80.3", Templates(COLUMNS, f"{BASIC}, {PROFILED}"), profiled),
        ("+ WordNet, static vectors", "", ALL_FEATURES, all_features()),
    )
    print(f"{'Figure 1: typed / untyped F':28}{'paper':14}ours")
    for name, paper, templates, words in rows:
        typed, untyped = cross_validate(documents, examples, templates, words)
        print(f"{name:28}{paper:14}{typed.f1:.1f} / {untyped.f1:.1f}", flush=True)


def print_platinum() -> None:
    """The classifier's own events, then those of `analyse`, whose rules add some."""
    documents = timeml("tempeval3/platinum")
    parses = [parse_text(document.text) for document in documents]
    systems = {
        "classifier": [as_events(one.tokens, find_events(one, times)) for one, times in parses],
        "analyse": [analyse(document.text, document.date).events for document in documents],
    }
    for name, events in systems.items():
        pairs = zip([document.events for document in documents], events, strict=True)
        scores = score_entities(pairs, ["event_class"])
        print(f"Platinum, {name}: extent {scores['strict']}, class {scores['event_class']}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--test", action="store_true", help="score platinum instead")
    if parser.parse_args().test:
        print_platinum()
    else:
        print_figure_one()


if __name__ == "__main__":
    main()
