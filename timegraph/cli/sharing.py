"""Commands that hand a store to other tools."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from timegraph.cli import options, terminal

if TYPE_CHECKING:
    from timegraph.graph import TimeGraph


@click.command()
@click.option(
    "--format",
    type=click.Choice(["turtle", "nquads", "json-ld", "timeml", "csv"], case_sensitive=False),
    help="csv is the timeline.  [default: by the output's name, else turtle]",
)
@click.option("--output", "-o", metavar="PATH", help="A file, or a folder for TimeML.")
@options.doc
@options.with_graph
def export(graph: TimeGraph, format: str | None, output: str | None, doc: str | None) -> None:
    """Write the store as RDF, TimeML or CSV."""
    if output in (None, "-"):
        with terminal.data() as stream:
            graph.export(stream, format, doc)
    else:
        graph.export(str(output), format, doc)


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option("--allow-host", multiple=True, metavar="NAME", help="Another name to answer to.")
@click.option(
    "--timeout",
    type=click.FloatRange(0, min_open=True),
    default=30,
    show_default=True,
    help="Seconds that a query may take.",
)
@options.with_graph
def serve(
    graph: TimeGraph, host: str, port: int, allow_host: tuple[str, ...], timeout: float
) -> None:
    """Serve SPARQL and answers over HTTP, read-only."""
    from timegraph.server import application, listen, run

    with listen(host, port) as listener:
        name = f"[{host}]" if ":" in host else host
        terminal.note(f"Serving at http://{name}:{listener.getsockname()[1]}/ (Ctrl-C stops)")
        run(application(graph, (host, *allow_host), timeout), listener)


COMMANDS = (export, serve)
