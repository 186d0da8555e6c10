"""Our figures beside the best published: events, temporal awareness, MATRES and event times.

By default it scores documents that we develop on, with link models trained without them. `--test`
scores the shipped models on platinum and on the TimeBank-Dense test documents.
"""

import argparse
from collections.abc import Iterator

from analysis.corpora.orderings import DENSE_TEST, event_times, matres
from analysis.corpora.texts import timeml
from analysis.evaluation.awareness import score_awareness
from analysis.evaluation.entities import score_entities
from analysis.evaluation.event_time import score_event_times
from analysis.evaluation.events import FOLDS
from analysis.evaluation.links import development_fold, score_matres, split
from analysis.training.links import REGULARISATION, annotated, examples_for, fit, gold_documents
from analysis.training.today import by_rules
from timegraph.analyser.pairs import add_classified_links, sparse_links
from timegraph.analyser.pairs.model import START_ORDER, TODAY, Models, shipped_models
from timegraph.analyser.pairs.table import parse_of
from timegraph.analyser.pipeline import analyse
from timegraph.vocabulary.document import Document
from timegraph.vocabulary.timeml import parse_timeml

_TEST_NOTE = """Platinum, which no model has seen; event times on the TimeBank-Dense test documents.
The link models have not seen those. The event and signal models have, but events are given."""
_DEVELOPMENT_NOTE = """A fifth of TimeBank and AQUAINT: seen by the event model, not for links.
Event times on the TimeBank-Dense training and development documents: the model of the day is
cross-validated, and the other models have seen most of them."""


def _analysed(gold: Document, models: Models) -> Document:
    """As `analyse`, with the classified links of these models."""
    document = by_rules(analyse(gold.text, (gold.date or "")[:10]))
    return add_classified_links(parse_of(document), document, models)


def _dated_documents(test: bool, models: Models) -> Iterator[tuple[Document, Models]]:
    """Each document of the event-time corpus, with a model of the day that has not seen it."""
    dated = event_times()
    if test:
        yield from ((one, models) for one in timeml("tempeval3/timebank") if one.id in DENSE_TEST)
        return
    corpus = annotated(gold_documents())
    examples = {one.document.id: list(examples_for(TODAY, [one])) for one in corpus}
    for fold in range(FOLDS):
        _, tested = split([one.document for one in corpus if one.document.id in dated], fold)
        unseen = {document.id for document in tested}
        learnt = [each for id, found in examples.items() if id not in unseen for each in found]
        model = fit(learnt, len(TODAY.labels), REGULARISATION[TODAY.name])
        yield from ((document, {**models, TODAY: model}) for document in tested)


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
    exact, bounds = score_event_times(_dated_documents(test, models))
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
