"""Proofs as pictures: the chain behind an answer or a relation, and the cycle of a conflict."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, permutations

from timegraph.answers.conflicts import Conflicts, Contradiction
from timegraph.answers.order import SEQUENCE, Order
from timegraph.answers.proofs import End, Step
from timegraph.answers.results import EventRef
from timegraph.views.diagram import Edge, Node, Style, diagram
from timegraph.views.markup import (
    Html,
    Locate,
    clipped,
    counted,
    heading,
    join,
    left_out,
    note,
    tag,
)
from timegraph.views.quotes import document_name, event_line, quotation
from timegraph.vocabulary.calendar import CalendarTime

CONFLICTS = 10
_MOST_STEPS = 30


class _Chain:
    """Gathers edges, and the nodes that they share."""

    def __init__(self, locate: Locate) -> None:
        self._locate = locate
        self._ends: list[End] = []
        self.edges: list[Edge] = []

    def event(self, event: EventRef) -> int:
        return self._place(End(event.doc, event.id, f'"{" ".join(event.text.split())}"'))

    def add(self, steps: Sequence[Step], style: Style = "asserted") -> None:
        previous = None
        for step in steps[:_MOST_STEPS]:
            link, quote, sentence = step.link, step.quote, clipped(step.text, 300)
            first, second = map(self._place, step.ends)
            ends = None if first == second else (first, second)
            source = tag("cite", clipped(f"{link.id}: {link.origin}, {link.confidence:.2f}", 50))
            quoted = quotation(quote, self._locate, 70) if quote and quote != previous else None
            words, previous = join(" ", source, quoted), quote
            self.edges.append(Edge(ends, step.relation, style, sentence, words))

    def draw(self, first: int = 0, last: int | None = None, *conclusions: Edge) -> Html:
        """Nodes go in the order of a walk along the links, so that most edges run straight."""
        pairs = [edge.ends for edge in self.edges if edge.ends and edge.style == "asserted"]

        def walk(node: int, barred: Sequence[int | None]) -> list[int]:
            found, waiting = [], [node]
            while waiting:
                if (here := waiting.pop()) not in found and here not in barred:
                    found.append(here)
                    waiting += [sum(pair) - here for pair in reversed(pairs) if here in pair]
            return found

        order = walk(first, [last]) if self._ends else []
        closing = [] if last is None else walk(last, order)[::-1]
        order += [n for n in range(len(self._ends)) if n not in order + closing] + closing
        joined = [set(edge.ends) for edge in self.edges if edge.ends]
        bridges = (self._by_calendar(*pair) for pair in pairwise(order) if set(pair) not in joined)
        edges = [*self.edges, *filter(None, bridges), *conclusions]
        return diagram(
            [_node(self._ends[n]) for n in order],
            [
                replace(it, ends=it.ends and (order.index(it.ends[0]), order.index(it.ends[1])))
                for it in edges
            ],
        )

    def _by_calendar(self, one: int, other: int) -> Edge | None:
        """No link joins two dates, yet a proof can pass from one to the other."""
        times = {n: CalendarTime.parse(self._ends[n].value or "") for n in (one, other)}
        spans = {n: span for n, time in times.items() if time and (span := time.span())}
        for x, y in permutations(spans, 2):
            is_within = spans[y][0] <= spans[x][0] and spans[x][1] <= spans[y][1]
            if is_within or spans[x][1] <= spans[y][0]:
                label = "falls within" if is_within else "comes before"
                return Edge(
                    (x, y), label, "inferred", f"In the calendar, {times[x]} {label} {times[y]}."
                )
        return None

    def _place(self, end: End) -> int:
        if end not in self._ends:
            self._ends.append(end)
        return self._ends.index(end)


def proof_view(steps: Sequence[Step], locate: Locate) -> Html:
    chain = _Chain(locate)
    chain.add(steps)
    # A proof runs from a time to an event, and a sentence names the time last.
    start = chain.edges[0].ends[1] if chain.edges[0].ends else 0
    return join(chain.draw(start), _steps_left_out(steps))


def relation_view(order: Order, locate: Locate) -> Html:
    summary, *remarks = order.explain().splitlines()
    chain = _Chain(locate)
    a, b = chain.event(order.a), chain.event(order.b)
    chain.add(order.steps)
    verdict = Edge((a, b), order.verdict or "", "inferred", clipped(f"So {summary}", 300))
    possible = "any relation" if len(order) == len(SEQUENCE) else ", ".join(order)
    sure = tag("span.muted", f"confidence {order.confidence:.2f}") if order.steps else None
    return join(
        heading(clipped(summary.rstrip(".")), sure),
        tag("ul.plain", (tag("li", event_line(event, locate)) for event in (order.a, order.b))),
        note(f"Still possible: {possible}."),
        chain.draw(a, b, *[verdict] * bool(order.verdict)) if order.steps and a != b else None,
        _steps_left_out(order.steps),
        (note(clipped(remark)) for remark in remarks[len(order.steps) :]),
    )


def conflicts_view(conflicts: Conflicts, locate: Locate, limit: int = CONFLICTS) -> Html:
    advice = "Raise the limit to see more."
    return join(
        heading(counted(len(conflicts), "conflict") if conflicts else "No conflicts"),
        left_out(len(conflicts), limit, "conflict", advice),
        (tag("div.part", contradiction_view(each, locate)) for each in conflicts[:limit]),
    )


def contradiction_view(conflict: Contradiction, locate: Locate) -> Html:
    chain = _Chain(locate)
    if conflict.step:
        chain.add([conflict.step], "rejected")
    else:
        words = quotation(conflict.quotes[0], locate, 70)
        chain.edges.append(Edge(None, "", "rejected", clipped(conflict.set_aside, 300), words))
    chain.add(conflict.against)
    against = "the links below and the calendar" if conflict.against else "the calendar"
    return join(
        tag("p", tag("b", "Set aside: "), clipped(conflict.set_aside, 300)),
        note("In ", document_name(conflict.doc), f". It cannot hold together with {against}."),
        chain.draw(*chain.edges[0].ends or ()),
        _steps_left_out(conflict.against),
    )


def _node(end: End) -> Node:
    name = end.name.replace('"', "").replace("the date of the document", "document's date")
    return Node((name,), "time" if end.value else "event")


def _steps_left_out(steps: Sequence[Step]) -> Html | None:
    return left_out(len(steps), _MOST_STEPS, "step", "explain() gives them all.")
