"""The reasoner's speed: closure of the gold corpus beside its peers, and growth with size.

Closure means every provable `before`, `during` and `costarts` pair of TimeBank and AQUAINT, from
documents already in memory. Ours also works out dates, lengths, proofs and conflicts. tieval
(`pip install --no-deps tieval`) ignores the calendar and gives up on a document that contradicts
itself. owlrl gets the links as transitive properties between points, and only some documents.
qualreas is not on PyPI.
"""

import argparse
import gc
import random
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from importlib.util import find_spec
from typing import Any

from analysis.corpora.texts import timeml
from timegraph.mapper import map_document
from timegraph.reasoner import closure, reason
from timegraph.vocabulary.calendar import DAY_SECONDS, CalendarTime, Unit
from timegraph.vocabulary.document import Document, Event, Link, Timex, creation_timex

Job = Callable[[Document], Any]
_OWLRL_SHARE = 16  # one document in so many


def seconds(job: Job, documents: Sequence[Document], repeats: int = 3) -> float:
    best = float("inf")
    for _ in range(repeats):
        gc.collect()
        start = time.process_time()
        for document in documents:
            job(document)
        best = min(best, time.process_time() - start)
    return best


def propagate(document: Document) -> bytes:
    return reason(map_document(document)).to_bytes()


def our_closure(document: Document) -> int:
    pairs = closure(reason(map_document(document)))
    return sum(sum(map(len, by_subject.values())) for by_subject in pairs.values())


def tieval_closure(document: Document) -> int:
    from tieval.closure import temporal_closure
    from tieval.links import TLink

    links = (link for link in document.links if link.kind == "TLINK")
    with warnings.catch_warnings(action="ignore"):
        return len(temporal_closure({TLink(it.source, it.target, it.relation) for it in links}))


def owlrl_closure(document: Document) -> int:
    from owlrl import DeductiveClosure, OWLRL_Semantics
    from rdflib import OWL, RDF, Graph, Namespace

    names, graph = Namespace("urn:closure:"), Graph()
    graph.add((names.precedes, RDF.type, OWL.TransitiveProperty))
    for link in document.links:
        ids = {"x": link.source, "y": link.target}
        own = [("xs", "<", "xe"), ("ys", "<", "ye")]
        for first, sign, second in [*link.meaning.loose, *own] if link.meaning else ():
            a, b = (names[f"{ids[point[0]]}-{point[1]}"] for point in (first, second))
            graph.add((a, names.precedes, b))
            if sign == "=":
                graph.add((b, names.precedes, a))
    DeductiveClosure(OWLRL_Semantics, improved_datatypes=False).expand(graph)
    return len(graph)


def story(intervals: int, wrong: float, seed: int = 0) -> Document:
    """Events in one long chain, a fifth of them dated, with a share of links made wrong."""
    chance = random.Random(seed)
    count = intervals * 5 // 6
    events = [Event(f"ei{n}", f"e{n}", n, n + 1, "x", factuality="happened") for n in range(count)]
    timexes = []

    def day(number: int) -> str:
        return str(CalendarTime.at((700_000 + number) * DAY_SECONDS, Unit.DAY))

    def statements(n: int) -> Iterator[tuple[str, str, str, str | None]]:
        yield "BEFORE", "t0", "tense", None
        if n % 5 == 0:
            value = day(chance.randrange(count) if chance.random() < wrong else n)
            timexes.append(Timex(f"t{n + 1}", n, n + 1, "x", "DATE", value))
            yield "IS_INCLUDED", f"t{n + 1}", "rule", None
        if n and chance.random() < wrong:
            yield "BEFORE", f"ei{chance.randrange(max(0, n - 20), n)}", "rule", None
        if n:
            yield "AFTER", f"ei{n - 1}", "rule", "P1D" if n % 50 == 1 else None

    links: list[Link] = []
    for n in range(count):
        for name, target, origin, offset in statements(n):
            sure = round(chance.uniform(0.6, 1), 2)
            given = dict[str, Any](origin=origin, offset=offset, confidence=sure)
            links.append(Link(f"l{len(links)}", "TLINK", name, f"ei{n}", target, **given))
    created = creation_timex(day(count + 1))
    return Document("x" * count, timexes, events, links=links, creation_time=created)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="*", default=[1_000, 10_000, 100_000])
    sizes = parser.parse_args().sizes
    gold = timeml("tempeval3/timebank") + timeml("tempeval3/aquaint")
    pairs = sum(map(our_closure, gold))
    print(f"{len(gold)} gold documents: {pairs:,} pairs in {seconds(our_closure, gold):.2f} s")
    print(f"  of which propagation and encoding: {seconds(propagate, gold):.2f} s")
    for name, job, documents in (
        ("tieval", tieval_closure, gold),
        ("owlrl", owlrl_closure, gold[::_OWLRL_SHARE]),
    ):
        if find_spec(name) is None:
            print(f"{name}: not installed")
            continue
        job(documents[0])
        theirs, ours = seconds(job, documents, 1), seconds(our_closure, documents)
        print(f"{name}, {len(documents)} documents: {theirs:.2f} s, {theirs / ours:.1f} times ours")
    articles = [story(24, 0.03, seed) for seed in range(300)]
    print(f"An article of 20 events: {1000 * seconds(propagate, articles) / len(articles):.2f} ms")
    for wrong in (0.0, 0.05):
        # The sizes take turns, so that a slow spell of the machine does not fall on just one.
        stories = {size: story(size, wrong) for size in sizes}
        rounds = [[seconds(propagate, [stories[n]], 1) / n for n in sizes] for _ in range(3)]
        costs = [1e6 * min(column) for column in zip(*rounds, strict=True)]
        row = ", ".join(
            f"{size:,}: {cost:.0f} µs ({cost / costs[0]:.2f})"
            for size, cost in zip(sizes, costs, strict=True)
        )
        print(f"Per interval, {wrong:.0%} of links wrong: {row}")


if __name__ == "__main__":
    main()
