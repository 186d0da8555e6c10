"""Our figures beside the best published: events, temporal awareness, MATRES and event times.

By default it scores documents that we develop on, with link models trained without them. `--test`
scores the shipped models on platinum and on the TimeBank-Dense test documents.
"""

import argparse
from dataclasses import replace

from analysis.corpora.orderings import DENSE_TEST, matres
from analysis.corpora.texts import timeml
from analysis.evaluation.awareness import score_awareness
from analysis.evaluation.entities import score_entities
from analysis.evaluation.event_time import score_event_times
from analysis.evaluation.links import development_fold, score_matres
from analysis.training.links import annotated
from timegraph.analyser.pairs import add_classified_links, sparse_links
from timegraph.analyser.pairs.linking import ORIGIN
from timegraph.analyser.pairs.model import START_ORDER, Models, shipped_models
from timegraph.analyser.pipeline import analyse, draft_of
from timegraph.vocabulary.document import Document
from timegraph.vocabulary.timeml import parse_timeml

_TEST_NOTE = """Platinum, which no model has seen; event times on the TimeBank-Dense test documents.
The link models have not seen those. The event and signal models have, but events are given."""
_DEVELOPMENT_NOTE = """A fifth of TimeBank and AQUAINT: seen by the event model, not for links.
Event times on the TimeBank-Dense training and development documents, which all models have seen."""


def _analysed(gold: Document, models: Models) -> Document:
    """As `analyse`, with the classified links of these models."""
    date = (gold.date or "")[:10]
    document = analyse(gold.text, date)
    by_rules = replace(document, links=[link for link in document.links if link.origin != ORIGIN])
    return add_classified_links(draft_of(gold.text, date)[0].parse, by_rules, models)


def _as_written(document: Document) -> Document:
    return parse_timeml(document.to_timeml().encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--test", action="store_true", help="score the test sets")
    test = parser.parse_args().test
    if test:
        corpus, models = annotated(timeml("tempeval3/platinum")), shipped_models()
    else:
        corpus, models = development_fold()
    gold = [one.document for one in corpus]
    full = [_as_written(_analysed(document, models)) for document in gold]
    sparse = [_as_written(sparse_links(document, models)) for document in full]
    pairs = list(zip(gold, full, strict=True))
    events = score_entities([(a.events, b.events) for a, b in pairs], ["event_class"])
    orders = matres("platinum") if test else matres("timebank", "aquaint")
    dense = [one for one in timeml("tempeval3/timebank") if (one.id in DENSE_TEST) == test]
    exact, bounds = score_event_times(dense)
    rows = (
        ("Event extent", "81.7", events["strict"]),
        ("Event class", "72.2", events["event_class"]),
        ("Awareness, all links", "31.0", score_awareness(pairs)),
        ("Awareness, sparse_links", "31.0", score_awareness(zip(gold, sparse, strict=True))),
        ("MATRES", "74.8", score_matres(corpus, orders, models[START_ORDER])),
        ("Event time, exact", "42.0", f"{exact.recall:.1f} ({exact.right}/{exact.gold})"),
        ("Event time, bounds only", "", f"{bounds.recall:.1f}"),
    )
    print(_TEST_NOTE if test else _DEVELOPMENT_NOTE)
    print(f"{'':26}{'best known':12}ours")
    for name, best, ours in rows:
        print(f"{name:26}{best:12}{ours}")


if __name__ == "__main__":
    main()
