"""Fewer TLINKs: those that a TimeML annotator would be likely to write."""

from __future__ import annotations

from dataclasses import replace

from timegraph.analyser.pairs.guesses import judge
from timegraph.analyser.pairs.model import START_ORDER, Models, shipped_models
from timegraph.analyser.pairs.table import table_of
from timegraph.vocabulary.document import Document, Link
from timegraph.vocabulary.relations import RELATIONS

THRESHOLD = 0.27
_EQUALITY = RELATIONS["SIMULTANEOUS"].strict


def _chances(document: Document, models: Models) -> dict[tuple[str, str], dict[str, float]]:
    things, found = table_of(document), {}
    for task, pairs, chances, targets in judge(things, document, models):
        if task is not START_ORDER:
            for x, y, row in zip(pairs.x.tolist(), pairs.y.tolist(), chances.tolist(), strict=True):
                found[things.things[x].id, targets[y]] = dict(zip(task.labels, row, strict=True))
    return found


def _chance(link: Link, chances: dict[tuple[str, str], dict[str, float]]) -> float:
    relation, pair = RELATIONS.get(link.relation), (link.source, link.target)
    if relation and pair not in chances:
        relation, pair = relation.inverse(), (link.target, link.source)
    if relation is None or link.widen:
        return 0
    name = "SIMULTANEOUS" if relation.strict == _EQUALITY else relation.name
    # Two mentions of one event are mostly too far apart for the classifiers to be asked.
    return max(chances.get(pair, {}).get(name, 0), THRESHOLD * (link.relation == "IDENTITY"))


def sparse_links(document: Document, models: Models | None = None) -> Document:
    """The document with at most one TLINK a pair, likeliest first, and none that only aids dating.

    It is for comparing with annotated corpora and for tools that expect them. To answer questions,
    add the full document to a graph.
    """
    if not document.events:
        return document
    chances = _chances(document, models or shipped_models())
    rated = [(_chance(link, chances), link) for link in document.links if link.kind == "TLINK"]
    chosen: dict[frozenset[str], Link] = {}
    for chance, link in sorted(rated, key=lambda pair: -pair[0]):
        if chance >= THRESHOLD:
            chosen.setdefault(frozenset((link.source, link.target)), link)
    others = [link for link in document.links if link.kind != "TLINK"]
    return replace(document, links=[*chosen.values(), *others])
