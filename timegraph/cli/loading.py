"""Commands that read files or change which documents a store holds."""

from __future__ import annotations

from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from timegraph.cli import options, terminal
from timegraph.errors import InputError

if TYPE_CHECKING:
    from timegraph.graph import TimeGraph
    from timegraph.ingest import Summary

_NAMED = 5  # of a long list, in a message


def _checked_date(_: click.Context, __: click.Parameter, date: str | None) -> str | None:
    from timegraph.vocabulary.calendar import document_date

    return None if date is None else str(document_date(date))


_reading = options.several(
    click.option(
        "--date",
        metavar="DATE",
        callback=_checked_date,
        help="When documents that carry no date were written, such as 1998-08-09.",
    ),
    click.option(
        "--format", metavar="NAME", help="Read as text, json, csv, html... whatever the name."
    ),
    click.option("--text-column", metavar="NAME", help="The column or key that holds the text."),
    click.option("--date-column", metavar="NAME", help="The one that holds its date; '' for none."),
    click.option("--id-column", metavar="NAME", help="The one that holds its id; '' for none."),
    click.option(
        "--day-first/--month-first", default=None, help="How to read a date like 03/04/2018."
    ),
)
_working = options.several(
    click.option(
        "--workers", type=int, metavar="N", help="Processes to use.  [default: all cores]"
    ),
    click.option("--scheduler", metavar="ADDRESS", help="Analyse on this Dask cluster."),
    click.option("--progress/--no-progress", default=None, help="[default: on a terminal]"),
)


@click.command()
@click.argument("paths", nargs=-1, required=True)
@_reading
@_working
@options.db
def ingest(paths: tuple[str, ...], db: str, **settings: Any) -> int:
    """Add files and folders to the store.

    Give - for standard input. What has not changed since it was last added is skipped.
    """
    from timegraph.graph import TimeGraph

    if not any(path == "-" or (path and Path(path).expanduser().exists()) for path in paths):
        # Refused here, so that no new, empty store is made.
        raise InputError(f"{paths[0] or repr('')}: No such file or directory")
    with TimeGraph(db) as graph:
        summary = graph.ingest(paths, check=False, **settings)
    _name_some("Replaced", summary.replaced)
    return _report(summary, db)


@click.command()
@_working
@options.with_graph
def reanalyse(graph: TimeGraph, **settings: Any) -> int:
    """Analyse the stored texts again, keeping corrections."""
    summary = graph.reanalyse(check=False, **settings)
    return _report(summary, click.get_current_context().params["db"])


def _name_some(label: str, names: list[str]) -> None:
    if names:
        terminal.note(f"{label}: {', '.join(names[:_NAMED])}{', ...' * (len(names) > _NAMED)}")


def _report(summary: Summary, db: str) -> int:
    for problem in (*summary.failures, *summary.warnings()):
        terminal.complain(str(problem))
    _name_some("Skipped, as no known format", summary.skipped)
    if summary.added or summary.replaced or summary.unchanged or not summary.failures:
        terminal.note(f"{db}: {summary}")
    return 1 if summary.failures else 0


@click.command()
@click.argument("file")
@_reading
@options.db
def annotate(file: str, db: str, **settings: Any) -> None:
    """Print the TimeML of a file. No store is used."""
    from timegraph.ingest import document_of
    from timegraph.reading.files import read_paths
    from timegraph.reading.records import Options, Record

    if Path(file).is_dir():
        raise InputError(f"{file} is a folder: ingest it, then export --format timeml")
    item, *others = islice(read_paths([file], Path(file).resolve().parent, Options(**settings)), 2)
    if not isinstance(item, Record):
        raise InputError(str(item))
    if others:
        raise InputError(f"{file} holds several documents: ingest it, then export --format timeml")
    if item.syntax:
        raise InputError(f"{file} holds RDF, not text")
    with terminal.data() as stream:
        stream.write(document_of(item).to_timeml().encode())


@click.command()
@click.argument("ids", nargs=-1, required=True)
@options.with_graph
def remove(graph: TimeGraph, ids: tuple[str, ...]) -> None:
    """Remove documents, by id or by path."""
    known = dict.fromkeys(graph.resolve(id, by_name=False) for id in ids)
    for id in known:
        graph.remove(id)
        terminal.note(f"Removed {id}")


@click.command()
@click.option("--long", "-l", is_flag=True, help="With the date and size of each.")
@options.with_graph
def documents(graph: TimeGraph, long: bool) -> None:
    """List the ids of the documents."""
    if not long:
        for id in graph.documents():
            click.echo(terminal.one_line(id))
        return
    with graph.store.reading():
        terminal.table(
            ("id", "date", "words", "events"),
            (
                (id, document.date, len(document.text.split()), len(document.events))
                for id in graph.documents()
                for document in [graph.document(id)]
            ),
        )


COMMANDS = (ingest, reanalyse, annotate, remove, documents)
