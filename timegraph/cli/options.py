"""Options that several commands share."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

Command = Callable[..., Any]

db = click.option(
    "--db",
    default="timegraph.tg",
    envvar="TIMEGRAPH_DB",
    metavar="PATH",
    help="The store.",
    show_default=True,
    show_envvar=True,
)
doc = click.option("--doc", metavar="ID", help="Only this document: its id, path or file name.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def several(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def with_graph(command: Command) -> Command:
    """Give a command the store that `--db` names, which must exist."""

    @db
    @wraps(command)
    def opened(db: str, **arguments: Any) -> Any:
        from timegraph.graph import TimeGraph

        with TimeGraph(db, create=False) as graph:
            return command(graph, **arguments)

    return opened
