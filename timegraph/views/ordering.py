"""The order of a document's events, less every pair that follows from the others."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from itertools import product
from math import ceil, inf
from typing import TYPE_CHECKING

from timegraph.answers.proofs import Step, steps
from timegraph.answers.results import EventRef, Span, event_ref
from timegraph.mapper.network import UNREAL
from timegraph.views.diagram import Edge, Node, Style, diagram
from timegraph.views.markup import (
    Html,
    Locate,
    clipped,
    counted,
    heading,
    join,
    left_out,
    link,
    note,
    tag,
)
from timegraph.views.quotes import document_name, quotation, words_href
from timegraph.views.sampling import merit, sample, stretches
from timegraph.vocabulary.viewable import Viewable

if TYPE_CHECKING:
    from timegraph.store import Entry

Related = dict[str, frozenset[str]]
EVENTS = 25
_MOST_LINES, _MOST_STEPS, _MOST_PARTS = 4, 6, 8


@dataclass(frozen=True, slots=True)
class Precedence:
    """One group is over before another begins, with the shortest proof for a pair of members."""

    earlier: int
    later: int
    pair: tuple[EventRef, EventRef]
    steps: tuple[Step, ...]


@dataclass(frozen=True, repr=False)
class Ordering(Viewable):
    """The events of a group come before the same events, and after the same events."""

    doc: str
    groups: tuple[tuple[EventRef, ...], ...]
    precedences: tuple[Precedence, ...]
    unordered: tuple[EventRef, ...]
    total: int  # the events that happened, taken or not
    parts: tuple[Span, ...]  # of the text, if only a sample was taken

    def __repr__(self) -> str:
        groups, steps = counted(len(self.groups), "group"), counted(len(self.precedences), "step")
        return f"<Ordering of {self.doc}: {groups}, {steps}, {len(self.unordered)} unordered>"


def ordering(entry: Entry, start: int = 0, end: int | None = None, limit: int = EVENTS) -> Ordering:
    """Among events that happened, between two characters. Of too many, a sample is taken."""
    reasoning = entry.reasoning
    factuality, last = reasoning.tables.factuality, inf if end is None else end
    within = (it for it in entry.document.events if start <= it.start < last)
    real = [it for it in within if factuality[reasoning.index[it.id]] not in UNREAL]
    real.sort(key=lambda it: it.start)
    taken = sample(real, limit, lambda it: merit(reasoning.placements[it.id], it.phrase))
    events = {it.id: event_ref(entry, it.id) for it in taken}
    count = min(_MOST_PARTS, ceil(len(real) / limit)) if len(real) > limit else 0
    parts = tuple((part[0].start, part[-1].start + 1) for part in stretches(real, count))
    later = {a: frozenset(b for b in events if reasoning.before(a, b)) for a in events}
    earlier = {b: frozenset(a for a in events if b in later[a]) for b in events}
    alike = defaultdict(list)
    for id in events:
        alike[earlier[id], later[id]].append(id)
    unordered = alike.pop((frozenset(), frozenset()), [])
    groups = _in_runs(list(alike.values()), earlier, later)
    precedences = []
    for (m, first), (n, second) in product(enumerate(groups), repeat=2):
        if second[0] in later[first[0]] and later[first[0]].isdisjoint(earlier[second[0]]):
            pairs = product(first[:_MOST_LINES], second[:_MOST_LINES])
            proofs = {pair: reasoning.why(pair[0], "before", pair[1]) or [] for pair in pairs}
            a, b = min(proofs, key=lambda pair: len(proofs[pair]))
            proof = tuple(steps(entry, proofs[a, b]))
            precedences.append(Precedence(m, n, (events[a], events[b]), proof))
    return Ordering(
        entry.id,
        tuple(tuple(events[id] for id in group) for group in groups),
        tuple(precedences),
        tuple(events[id] for id in unordered),
        len(real),
        parts,
    )


def _in_runs(groups: list[list[str]], earlier: Related, later: Related) -> list[list[str]]:
    """In order of time, and each after one that leads to it if possible, so few arrows go round."""
    waiting = {group[0]: group for group in groups}
    placed: list[list[str]] = []
    while waiting:
        ready = [id for id in waiting if earlier[id].isdisjoint(waiting)]
        following = [id for id in ready if placed and placed[-1][0] in earlier[id]]
        # A run takes in its short branches first, and a new run is the longest there is.
        choose = min if following else max
        placed.append(waiting.pop(choose(following or ready, key=lambda it: len(later[it]))))
    return placed


def ordering_view(order: Ordering, locate: Locate) -> Html:
    nodes = [_node(group, locate) for group in order.groups]
    edges = [_edge(precedence, locate) for precedence in order.precedences]
    loose = ", ".join(clipped(event.text, 30) for event in order.unordered)
    return join(
        heading(join("Order of ", document_name(order.doc))),
        note(
            "Events that happened. An arrow says that one box is over before another begins; "
            "arrows that follow from others are left out."
        ),
        _sampled(order, locate),
        diagram(nodes, edges) if nodes else None,
        note(f"Not ordered against any of these: {loose}.") if loose else None,
    )


def _sampled(order: Ordering, locate: Locate) -> Html | None:
    if not order.parts:
        return None
    taken = sum(map(len, order.groups)) + len(order.unordered)
    hrefs = [locate("order", doc=order.doc, start=start, end=end) for start, end in order.parts]
    start, end = order.parts[0]
    closer = (
        join(
            join(", " if n > 1 else " ", link(href, f"part {n}")) for n, href in enumerate(hrefs, 1)
        )
        if hrefs[0]
        else tag("code", f" views.order(graph, doc, start={start}, end={end})")
    )
    advice = join("They are the most surely dated of each stretch of text. Look closer:", closer)
    return left_out(order.total, taken, "event", advice)


def _node(group: tuple[EventRef, ...], locate: Locate) -> Node:
    lines = [event.phrase for event in group]
    if len(lines) > _MOST_LINES + 1:
        lines[_MOST_LINES:] = [f"and {len(lines) - _MOST_LINES} more"]
    href = words_href(locate, group[0].doc, [(event.start, event.end) for event in group])
    return Node(tuple(lines), "event", href)


def _edge(precedence: Precedence, locate: Locate) -> Edge:
    a, b = precedence.pair
    proof = precedence.steps
    is_stated = len(proof) == 1 and {proof[0].link.source, proof[0].link.target} == {a.id, b.id}
    reasons = (
        tag("li", clipped(it.text, 300), quotation(it.quote, locate, 70) if it.quote else None)
        for it in proof[:_MOST_STEPS]
    )
    more = f", the first {_MOST_STEPS} shown" * (len(proof) > _MOST_STEPS)
    words = tag("details", tag("summary", counted(len(proof), "link"), more), tag("ul", reasons))
    sentence = f'"{clipped(a.text, 40)}" comes before "{clipped(b.text, 40)}".'
    style: Style = "asserted" if is_stated else "inferred"
    return Edge((precedence.earlier, precedence.later), "before", style, sentence, words)
