"""`timegraph correct`: what the user knows better than the analyser."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from timegraph.cli import options, terminal
from timegraph.errors import InputError

if TYPE_CHECKING:
    from timegraph.answers.results import EventRef
    from timegraph.corrections import Stated
    from timegraph.graph import TimeGraph
    from timegraph.store.corrections import Aspect


@click.group()
def correct() -> None:
    """State a date or a relation, or reject a link.

    An EVENT is words that match one event, or with --doc its id from `timegraph events`.
    """


@correct.command()
@click.argument("event")
@click.argument("date")
@click.option("--begin", "aspect", flag_value="begin", help="It began then.")
@click.option("--end", "aspect", flag_value="end", help="It ended then.")
@options.doc
@options.with_graph
def date(graph: TimeGraph, event: str, date: str, aspect: Aspect | None, doc: str | None) -> None:
    """State when an event happened."""
    _confirm(graph.state_date(_event(graph, event, doc), date, aspect or "when"))


@correct.command()
@click.argument("event")
@click.argument("relation")
@click.argument("other")
@options.doc
@options.with_graph
def relation(graph: TimeGraph, event: str, relation: str, other: str, doc: str | None) -> None:
    """State that an event is before, after, during... another."""
    first = _event(graph, event, doc)
    _confirm(graph.state_relation(first, relation, _event(graph, other, first.doc)))


@correct.command()
@click.argument("link")
@click.option("--doc", metavar="ID", required=True, help="The link's document.")
@options.with_graph
def reject(graph: TimeGraph, link: str, doc: str) -> None:
    """Reject a link, by its id from `timegraph links`."""
    _confirm(graph.reject_link(doc, link))


@correct.command("list")
@options.doc
@options.with_graph
def list_(graph: TimeGraph, doc: str | None) -> None:
    """List the corrections, numbered."""
    stated = graph.corrections(doc)
    rows = ((number, each.doc, each) for number, each in enumerate(stated, 1))
    terminal.table(("number", "document", "correction"), rows)


@correct.command()
@click.argument("number", type=int)
@options.doc
@options.with_graph
def undo(graph: TimeGraph, number: int, doc: str | None) -> None:
    """Take back a correction, by its number in the list."""
    stated = graph.corrections(doc)
    if not 1 <= number <= len(stated):
        raise InputError(f"there is no correction {number}: see `timegraph correct list`")
    graph.undo(stated[number - 1])
    terminal.note(f"Undone in {stated[number - 1].doc}: {stated[number - 1]}")


def _confirm(stated: Stated) -> None:
    terminal.note(f"Stated in {stated.doc}: {stated}")


def _event(graph: TimeGraph, words: str, doc: str | None) -> EventRef:
    found = [event for event in graph.events(doc=doc) if event.id == words] if doc else []
    found = found or graph.events(words, doc)
    # "the flood" also stands in the phrases of other events; the one whose own word it is wins.
    named = set(words.lower().split())
    found = [event for event in found if named & {event.text.lower(), event.lemma}] or found
    if not found:
        raise InputError(f"no event matches {words!r}: see `timegraph events`")
    if len(found) > 1:
        some = "; ".join(f"{event.id} in {event.doc}: {event.phrase}" for event in found[:4])
        raise InputError(f"{len(found)} events match {words!r}: give --doc and an id ({some})")
    return found[0]


COMMANDS = (correct,)
