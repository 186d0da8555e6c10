"""Commands that ask a store something."""

from __future__ import annotations

import os
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from timegraph.cli import options, terminal
from timegraph.errors import InputError

if TYPE_CHECKING:
    from timegraph.answers.answer import Answer
    from timegraph.graph import TimeGraph


@click.command()
@click.argument("question")
@options.doc
@click.option("--explain", is_flag=True, help="Show each step of the reasoning.")
@options.as_json
@options.with_graph
def ask(graph: TimeGraph, question: str, doc: str | None, explain: bool, as_json: bool) -> None:
    """Answer a question about time, with its evidence."""
    answer = graph.ask(question, doc)
    if as_json:
        terminal.as_json(answer.to_dict())
    elif answer.status == "answered" and answer.value is None:
        terminal.headline(answer.summary)
        terminal.table(("event", "document"), ((each.phrase, each.doc) for each in answer.events))
    else:
        _show(answer, explain)


def _show(answer: Answer, explain: bool) -> None:
    remarks = [f"confidence {answer.confidence:.2f}"] if answer.value else []
    remarks += [f"according to {answer.claimed_by}"] if answer.claimed_by else []
    terminal.headline(answer.summary, f"({', '.join(remarks)})" if remarks else "")
    for quote in answer.evidence:
        terminal.quotation(quote)
    if explain:
        terminal.say(answer.explain())
        return
    lines = [*answer.notes]
    lines += [f"Also {it.value} ({it.kind}) in {it.event.doc}." for it in answer.alternatives]
    if answer.status == "not-found":
        lines += [f'Nearest: "{event.phrase}" in {event.doc}.' for event in answer.candidates]
    for line in lines:
        terminal.say(terminal.one_line(line))


@click.command()
@click.argument("words", required=False)
@options.doc
@options.as_json
@options.with_graph
def events(graph: TimeGraph, words: str | None, doc: str | None, as_json: bool) -> None:
    """List events, or those whose phrase has the words."""
    found = graph.events(words, doc)
    if as_json:
        terminal.as_json([asdict(event) for event in found])
        return
    rows = ((each.doc, each.id, each.text, each.phrase, each.factuality) for each in found)
    terminal.table(("document", "id", "word", "phrase", "factuality"), rows)


@click.command()
@click.option("--doc", metavar="ID", required=True, help="The document.")
@options.with_graph
def links(graph: TimeGraph, doc: str) -> None:
    """List the links of a document."""
    from timegraph.answers.proofs import step

    entry = graph.store.load(graph.resolve(doc))
    terminal.table(
        ("id", "link", "origin", "confidence"),
        (
            (link.id, step(entry, link).text, link.origin, f"{link.confidence:.2f}")
            for link in entry.document.links
        ),
    )


@click.command()
@options.doc
@click.option("--from", "start", metavar="DATE", help="From this day, month or year on.")
@click.option("--to", "end", metavar="DATE", help="Up to the end of this one.")
@click.option("--matching", metavar="WORDS", help="Only events whose phrase has these words.")
@click.option("--kind", type=click.Choice(["exact", "bounded", "planned"]), help="Only this kind.")
@click.option("--html", is_flag=False, flag_value="-", metavar="[FILE]", help="Draw it as a page.")
@options.as_json
@options.with_graph
def timeline(
    graph: TimeGraph, doc: str | None, html: str | None, as_json: bool, **cut: Any
) -> None:
    """List events in calendar order."""
    placed = graph.timeline(doc).cut(**cut)
    if html:
        from timegraph.views import save

        with terminal.data() as stream:
            save(placed, stream if html == "-" else html)
        return
    if as_json:
        terminal.as_json([item.to_dict() for item in placed])
        return
    rows = ((item.date, item.kind, item.event.phrase, item.event.doc) for item in placed)
    terminal.table(("date", "kind", "event", "document"), rows)


@click.command()
@options.doc
@options.as_json
@options.with_graph
def conflicts(graph: TimeGraph, doc: str | None, as_json: bool) -> None:
    """List the links that were set aside, and why."""
    found = graph.conflicts(doc)
    if as_json:
        terminal.as_json([conflict.to_dict() for conflict in found])
    else:
        terminal.say(found.explain())


@click.command()
@click.argument("query", metavar="QUERY_OR_FILE_OR_NAME")
@click.option("--format", type=click.Choice(["table", "csv", "json"]), default="table")
@click.option("--bind", multiple=True, metavar="NAME=VALUE", help="Give a variable a value.")
@options.with_graph
def sparql(graph: TimeGraph, query: str, format: str, bind: tuple[str, ...]) -> None:
    """Run a SPARQL query.

    Give its text, its file, - for standard input, or a name from `timegraph queries`.
    """
    from timegraph.exports import result_bytes

    if not all("=" in binding for binding in bind):
        raise click.UsageError("write each --bind as NAME=VALUE")
    bindings = dict(binding.lstrip("?$").split("=", 1) for binding in bind)
    result = graph.sparql(_query_text(query), **bindings)
    if format == "table" and result.type == "ASK":
        click.echo("yes" if result.askAnswer else "no")
    elif format == "table" and result.type == "SELECT":
        terminal.table(result.vars or [], result)  # type: ignore[arg-type]
    else:
        with terminal.data() as stream:
            stream.write(result_bytes(result, "turtle" if format == "table" else format))


def _query_text(given: str) -> str:
    from timegraph.reading.decoding import MAX_FILE_BYTES, decode, read_text

    if given == "-":
        return decode(sys.stdin.buffer.read(MAX_FILE_BYTES))
    # Unlike Path.is_file, this takes a long query for no file and does not raise.
    if os.path.isfile(given) or given.endswith((".rq", ".sparql")):  # noqa: PTH113
        try:
            return read_text(Path(given))
        except (OSError, InputError) as error:
            raise InputError(f"{given}: {getattr(error, 'strerror', error)}") from error
    return given


@click.command()
@click.argument("name", required=False)
@options.db
def queries(name: str | None, db: str) -> None:
    """List the named queries, or print one. No store is used."""
    from timegraph.rdf import named_queries

    named = named_queries()
    if name is None:
        terminal.table(
            ("name", "needs", "answers"),
            ((it.name, " ".join(it.required), it.description) for it in named.values()),
        )
    elif name in named:
        click.echo(named[name].text.rstrip())
    else:
        raise InputError(f"no query is named {name!r}: choose from {', '.join(named)}")


COMMANDS = (ask, events, links, timeline, conflicts, sparql, queries)
