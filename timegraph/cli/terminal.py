"""All that the commands print. Users' text passes through `visible` on its way to a person."""

from __future__ import annotations

import io
import json
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO, TYPE_CHECKING

import click

if TYPE_CHECKING:
    from timegraph.answers.results import Quote

# Control characters, the marks that reorder a line, and bytes of a file name that are not UTF-8.
_UNSAFE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_RICH_ROWS = 2000  # beyond this, measuring every cell takes longer than anyone waits


def use_utf8() -> None:
    """Files and pipes get UTF-8 in any locale. A terminal gets what it can show."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def visible(text: str) -> str:
    return _UNSAFE.sub("\ufffd", text.replace("\r\n", "\n"))


def one_line(value: object) -> str:
    return "" if value is None else visible(" ".join(str(value).split()))


def complain(message: str) -> None:
    click.echo(f"timegraph: {one_line(message)}", err=True)


def note(message: str) -> None:
    click.echo(one_line(message), err=True)


def say(text: str) -> None:
    for line in visible(text).split("\n"):
        indent = re.match(r"\s*(?:\d+\. |> )?", line)
        click.echo(_fitted(line, " " * len(indent[0] if indent else "")))


def headline(value: str, remark: str = "") -> None:
    click.echo(f"{click.style(one_line(value), bold=True)}  {one_line(remark)}".rstrip())


def quotation(quote: Quote) -> None:
    """The words that matter are underlined, on a terminal."""
    pieces, position = [], 0
    for start, end in quote.marks:
        start, end = max(start - quote.start, position), max(end - quote.start, position)
        pieces += [quote.text[position:start], quote.text[start:end]]
        position = end
    pieces.append(quote.text[position:])
    plain = [visible(re.sub(r"\s+", " ", piece)) for piece in pieces]
    marked = "".join(
        re.sub(r"\S+", lambda word: click.style(word[0], underline=True), piece)
        if index % 2
        else piece
        for index, piece in enumerate(plain)
    )
    lines, width = ["  >"], _width()
    for word in marked.split():
        if len(click.unstyle(f"{lines[-1]} {word}")) > width:
            lines.append("  >")
        lines[-1] += f" {word}"
    click.echo("\n".join(lines))
    click.secho(_fitted(f"    {one_line(quote.doc)}, {quote.start}-{quote.end}", "    "), dim=True)


def table(header: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    """Fitted to a terminal's width; in a pipe, a row a line with tabs between the cells."""
    cells = [[one_line(cell) for cell in row] for row in (header, *rows)]
    if not sys.stdout.isatty() or len(cells) > _RICH_ROWS:
        sys.stdout.writelines("\t".join(row) + "\n" for row in cells)
        return
    from rich.console import Console
    from rich.table import Column, Table

    shown = Table(*(Column(name, overflow="fold") for name in cells[0]), box=None, pad_edge=False)
    for row in cells[1:]:
        shown.add_row(*row)
    Console(markup=False, emoji=False, highlight=False, width=_width()).print(shown)


def as_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2))


@contextmanager
def data() -> Iterator[IO[bytes]]:
    """Standard output for a file format: exact in a pipe, harmless on a terminal."""
    if sys.stdout.isatty():
        buffer = io.BytesIO()
        yield buffer
        click.echo(visible(buffer.getvalue().decode()).rstrip("\n"))
    else:
        yield sys.stdout.buffer


def _width() -> int:
    return max(shutil.get_terminal_size().columns, 20) if sys.stdout.isatty() else sys.maxsize


def _fitted(line: str, indent: str) -> str:
    return textwrap.fill(line, _width(), subsequent_indent=indent, break_on_hyphens=False)
